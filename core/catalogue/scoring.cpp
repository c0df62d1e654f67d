#include "catalogue/scoring.hpp"

#include "catalogue/truth.hpp"
#include "score/modularity.hpp"

namespace mesoscope {

void check_truth(const Dataset& data, std::string_view truth) {
  if (!truth.empty()) static_cast<void>(data.attribute(truth));
}

void add_common_scores(const Dataset& data, Result& result) {
  if (!result.score("groups"))
    result.scores.insert(result.scores.begin(), {"groups", static_cast<double>(group_count(result.groups))});
  if (data.kind == DataKind::network && !result.score("modularity") && has_modularity(data.graph)) {
    result.set_score("modularity", modularity(data.graph, result.groups));
  }
  if (!result.request.truth.empty()) add_agreement(data.attribute(result.request.truth), result);
}

Result score_partition(const Dataset& data, std::vector<Partition> levels, std::string_view truth) {
  Result result{.groups = levels.at(0), .request = {.truth = std::string(truth)}};
  if (levels.size() > 1) result.levels = std::move(levels);
  add_common_scores(data, result);
  return result;
}

}  // namespace mesoscope
