#pragma once

#include "blockmodel/posterior.hpp"
#include "blockmodel/search.hpp"
#include "method/result.hpp"

/// The parts of a result that all block models share.
namespace mesoscope::blockmodel {

/// The verdict on the groups, with their scores, tables and figures. `none` describes the data with no
/// groups.
[[nodiscard]] Result report_groups(const Network& network, const Levels& levels, const Description& found,
                                   const Description& none);
/// Each node's chances of being in each group, the number of groups and the trace.
void add_uncertainty(const Posterior& posterior, const Context& context, Result& result);

struct Rival {
  std::string name;
  GroupId groups;
  double length;
};
/// A table and a figure of models that describe the same data, which go before all others.
void add_rivals(std::span<const Rival> rivals, Result& result);
/// For a model that knows nothing of times and layers.
void note_pooling(const Dataset& data, std::vector<std::string>& notes);
/// For a model that takes each tie as one edge, or as several if weights count them. `weighted` says whether
/// its ties have any.
void note_unused_weights(const Dataset& data, bool weighted, Result& result);

}  // namespace mesoscope::blockmodel
