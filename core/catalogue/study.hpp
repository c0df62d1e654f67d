#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/dataset.hpp"
#include "method/result.hpp"

/// Many runs of one method, summed up as one result. The runs are independent, so threads, workers or
/// machines can share them out.
namespace mesoscope {

struct Study {
  Request base;
  std::string over;    ///< The parameter to sweep. If empty, it is a study of stability over seeds.
  std::string values;  ///< Of a sweep: "0.5,1,2", or "2:10", or "0.2:2:0.2" for from, to and step.
  std::uint32_t seeds = 20;
  MESOSCOPE_FIELDS(base, over, values, seeds)
};

/// @throws UsageError
[[nodiscard]] std::vector<Request> study_requests(const Study& study);

/// From the results of `study_requests`, in order. A sweep gives the run with the shortest description
/// if there are any, or else the one that changes least towards its neighbours; all its runs are
/// alternatives. A study of stability gives each node's commonest group once the runs are aligned.
[[nodiscard]] Result summarise_study(const Dataset& data, const Study& study,
                                     std::span<const Result> results);

}  // namespace mesoscope
