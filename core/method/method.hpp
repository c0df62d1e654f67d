#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "graph/dataset.hpp"
#include "method/parameter.hpp"
#include "method/result.hpp"

namespace mesoscope {

/// The question that a method answers. The window and the reference page list methods under these.
enum class Question {
  start,
  communities,
  evidence,
  geometry,
  overlap,
  points,
  time,
  layers,
  metadata,
  sequences,
  edges
};
[[nodiscard]] std::string_view question_text(Question question);

struct Reference {
  std::string citation;  ///< Authors, year, title and where.
  std::string doi;
};

/// Says in a sentence why a data set does not suit a method, or returns nothing if it does. The window
/// asks when data is opened, so it takes no more than one pass over the edges.
using Requirement = std::string (*)(const Dataset&);
[[nodiscard]] std::string needs_edges(const Dataset& data);
[[nodiscard]] std::string needs_no_negative_weights(const Dataset& data);

/// One entry of the catalogue. Each family lists its own in its methods.cpp.
struct Method {
  std::string id;
  std::string title;
  Question question = Question::communities;
  std::string summary;  ///< For someone who has never met it: what it finds and when to use it.
  std::vector<Reference> references;
  std::string departures;  ///< Where ours differs from the paper.
  std::vector<DataKind> inputs = {DataKind::network};
  std::vector<Requirement> requirements;
  /// Independent starts can be ranked by `Result::objective`. The catalogue then adds `restarts`.
  bool restartable = false;

  std::vector<Parameter> parameters;
  std::function<Result(const Dataset&, const Settings&, const Context&)> run;

  /// Why it cannot run on this data; empty if it can.
  [[nodiscard]] std::string misfit(const Dataset& data) const;
};

/// Completes a declaration with its parameters and its function, `Result(data, options, context)`.
template <class Options>
[[nodiscard]] Method declare(Method method, const Parameters<Options>& parameters, auto function) {
  method.parameters = parameters.list();
  method.run = [parameters, function](const Dataset& data, const Settings& settings, const Context& context) {
    return function(data, parameters.read(settings), context);
  };
  return method;
}

[[nodiscard]] std::string_view kind_name(DataKind kind);

}  // namespace mesoscope
