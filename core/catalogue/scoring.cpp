#include "catalogue/scoring.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/changing_truth.hpp"
#include "dynamic/slice_labels.hpp"
#include "score/modularity.hpp"

namespace mesoscope {
namespace {

void add_description_lengths(const Dataset& data, std::span<const Partition> levels, blockmodel::Form form,
                             Result& result) {
  using namespace blockmodel;
  if (form.mixing != Mixing::general && levels.size() > 1)
    throw DataError("A planted partition has one level of groups only.");
  form.degree_corrected = true;
  const Description corrected = description_length(data, levels, form);
  form.degree_corrected = false;
  form.weights = corrected.weight_kind;
  result.set_score("description_length", corrected.total());
  result.set_score("description_length_plain", description_length(data, levels, form).total());
  if (corrected.weight_kind != WeightKind::ignore) {
    result.set_score("description_length_of_weights", corrected.weights);
    result.notes.push_back(concat("The description lengths include the weights, under the ",
                                  weight_kind_name(corrected.weight_kind), " model."));
  } else if (!counts_edges(data)) {
    result.notes.emplace_back("The description lengths leave out the weights.");
  }
  if (form.mixing == Mixing::general && mixes_sides(data, levels[0])) {
    result.notes.emplace_back(
        "Some groups mix the two sides of the network, so the description lengths treat it as one-mode.");
  }
}

}  // namespace

void check_truth(const Dataset& data, std::string_view truth) {
  if (!truth.empty() && dynamic::find_changing(data, truth) == nullptr)
    static_cast<void>(data.attribute(truth));
}

void add_common_scores(const Dataset& data, Result& result) {
  if (!result.score("groups"))
    result.scores.insert(result.scores.begin(), {"groups", static_cast<double>(group_count(result.groups))});
  if (data.kind == DataKind::network && !result.score("modularity") && has_modularity(data.graph)) {
    result.set_score("modularity", modularity(data.graph, result.groups));
  }
  if (!result.request.truth.empty()) add_truth_scores(data, result.request.truth, result);
}

Result score_partition(const Dataset& data, std::vector<Partition> levels, std::string_view truth,
                       blockmodel::Form form) {
  for (const Partition& level : levels) {
    if (level.size() != data.node_count() || std::ranges::count(level, no_group) > 0)
      throw DataError("Every node needs a group at every level.");
  }
  Result result{.groups = levels.at(0), .request = {.truth = std::string(truth)}};
  add_common_scores(data, result);
  if (data.kind == DataKind::network) add_description_lengths(data, levels, form, result);
  if (levels.size() > 1) result.levels = std::move(levels);
  return result;
}

}  // namespace mesoscope
