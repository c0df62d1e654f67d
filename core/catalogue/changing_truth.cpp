#include "catalogue/changing_truth.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/truth.hpp"
#include "dynamic/figures.hpp"
#include "dynamic/slice_labels.hpp"
#include "score/agreement.hpp"

namespace mesoscope {
namespace {

/// A slice for each time or layer at which there are labels, all with the same groups.
std::vector<Slice> labelled_slices(const Dataset& data, const SlicedAttribute& labels,
                                   const Partition& groups) {
  Dataset rows{.node_ids = data.node_ids};
  rows.events = {.times = labels.times,
                 .dated = data.events.dated,
                 .layers = labels.layers,
                 .layer_names = data.events.layer_names};
  std::vector<Slice> slices = dynamic::cut_windows(rows).slices;
  for (Slice& slice : slices) slice.groups = groups;
  return slices;
}

}  // namespace

void add_truth_scores(const Dataset& data, std::string_view truth, Result& result) {
  const SlicedAttribute* changing = dynamic::find_changing(data, truth);
  if (changing == nullptr) add_agreement(data.attribute(truth), result);
  if (changing == nullptr && result.slices.empty()) return;

  const std::vector<Slice> slices =
      result.slices.empty() ? labelled_slices(data, *changing, result.groups) : result.slices;
  const std::vector<Partition> known = dynamic::labels_by_slice(data, truth, slices);
  Table table{"agreement",
              "Agreement in each snapshot",
              {{slices[0].layer == no_group ? "time" : "layer"}, {"nmi"}, {"ami"}, {"ari"}, {"error_rate"}}};
  std::vector<Slice> scored;
  Partition all_known, all_found;
  double errors = 0;
  for (std::size_t step = 0; step < slices.size(); ++step) {
    const Contingency counts = contingency(known[step], slices[step].groups);
    if (counts.total == 0) continue;
    const double misplaced = misplaced_count(counts);
    errors += misplaced;
    scored.push_back({.name = slices[step].name, .layer = slices[step].layer});
    table.columns[0].texts.push_back(slices[step].name);
    table.columns[1].numbers.push_back(normalised_mutual_information(counts));
    table.columns[2].numbers.push_back(adjusted_mutual_information(counts));
    table.columns[3].numbers.push_back(adjusted_rand_index(counts));
    table.columns[4].numbers.push_back(misplaced / counts.total);
    all_known.insert(all_known.end(), known[step].begin(), known[step].end());
    all_found.insert(all_found.end(), slices[step].groups.begin(), slices[step].groups.end());
  }
  if (scored.empty())
    throw DataError(
        concat("No node has a value in the column \"", truth, "\" at a time when it is present."));

  for (const TableColumn& column : std::span(table.columns).subspan(1)) {
    const double mean = std::accumulate(column.numbers.begin(), column.numbers.end(), 0.0) /
                        static_cast<double>(scored.size());
    if (column.name == "nmi") result.set_score("mean_nmi", mean);
    if (changing != nullptr) result.set_score(column.name, mean);
  }
  if (changing != nullptr) {
    result.set_score("errors", errors);
    result.set_score("pooled_nmi", normalised_mutual_information(contingency(all_known, all_found)));
    result.notes.push_back(concat("Agreement with \"", truth, "\" is the mean over ",
                                  counted(std::ssize(scored), "snapshot"), '.'));
  }
  Panel panel = dynamic::over_time_panel(scored, "NMI", table.columns[1].numbers);
  panel.y.low = 0, panel.y.high = 1;
  result.figures.push_back(
      {.id = "agreement-over-time",
       .title = "Agreement with the known groups",
       .caption =
           "The normalised mutual information in each snapshot. At 1 the groups found are the known ones.",
       .panels = {std::move(panel)}});
  result.tables.push_back(std::move(table));
}

}  // namespace mesoscope
