#include "catalogue/truth.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "figure/charts.hpp"
#include "method/disagreement.hpp"
#include "score/agreement.hpp"
#include "score/overlap.hpp"

namespace mesoscope {
namespace {

Figure confusion_figure(const Attribute& truth, const Partition& groups, const Contingency& table) {
  constexpr GroupId most_shown = 60;
  const GroupId rows = std::min<GroupId>(most_shown, static_cast<GroupId>(truth.values.size()));
  // The columns follow their best partners among the rows, so that agreement is a diagonal.
  const std::vector<GroupId> partner = best_relabelling(groups, truth.codes);
  std::vector<GroupId> shown(partner.size());
  std::iota(shown.begin(), shown.end(), 0);
  std::ranges::sort(shown, {}, [&](GroupId group) { return partner[group]; });
  shown.resize(std::min<std::size_t>(shown.size(), most_shown));

  Matrix counts(rows, shown.size());
  for (const Overlap& cell : table.cells) {
    const auto column = std::ranges::find(shown, cell.column);
    if (cell.row < rows && column != shown.end()) counts(cell.row, column - shown.begin()) = cell.amount;
  }
  Axis known{.label = truth.name};
  Axis found{.label = "Group found"};
  for (GroupId row = 0; row < rows; ++row) known.categories.emplace_back(truth.values[row]);
  for (const GroupId group : shown) found.categories.push_back(std::to_string(group));
  Panel panel = heat_map_panel(std::move(counts), "Nodes", std::move(found), std::move(known));
  const bool cut = shown.size() < partner.size() || std::cmp_less(rows, truth.values.size());
  panel.series[0].column_groups = std::move(shown);
  return {.id = "confusion-matrix",
          .title = "Confusion matrix",
          .caption =
              concat("Nodes by known label and by group found. Perfect agreement fills the diagonal alone.",
                     cut ? " Only the first 60 of each are shown." : ""),
          .panels = {std::move(panel)}};
}

}  // namespace

void add_agreement(const Attribute& truth, Result& result) {
  const Contingency table = contingency(truth.codes, result.groups);
  if (table.total == 0) throw DataError(concat("No node has a value in the column \"", truth.name, "\"."));
  const double errors = misplaced_count(table);
  result.set_score("nmi", normalised_mutual_information(table));
  result.set_score("ami", adjusted_mutual_information(table));
  result.set_score("ari", adjusted_rand_index(table));
  result.set_score("errors", errors);
  result.set_score("error_rate", errors / table.total);
  if (!result.memberships.empty() || truth.values.characters.find(';') != std::string::npos) {
    const CoverAgreement overlap = overlapping_nmi(
        cover_of(truth), result.memberships.empty() ? cover_of(result.groups) : result.memberships);
    result.set_score("overlapping_nmi", overlap.nmi);
    result.set_score("overlapping_nmi_lfk", overlap.lfk_nmi);
  }
  if (const auto unknown = std::ranges::count(truth.codes, no_group); unknown > 0) {
    result.notes.push_back(concat("Agreement with \"", truth.name, "\" leaves out ", counted(unknown, "node"),
                                  " with no value there."));
  }
  result.figures.push_back(confusion_figure(truth, result.groups, table));
  add_disagreement(truth, result);
}

Colouring result_colouring(const Result& result) {
  return {.groups = result.groups, .memberships = result.memberships};
}

Colouring attribute_colouring(const Attribute& attribute) {
  Colouring colouring{.title = attribute.name, .groups = attribute.codes};
  if (!attribute.numeric() || attribute.values.size() <= 20) {
    for (std::uint32_t value = 0; value < attribute.values.size(); ++value)
      colouring.names.emplace_back(attribute.values[value]);
    return colouring;
  }
  constexpr std::size_t bins = 8;
  const std::vector<double>& numbers = attribute.numbers;
  const auto bin_start = [&](std::size_t bin) { return (bin * numbers.size() + bins - 1) / bins; };
  for (std::size_t bin = 0; bin < bins; ++bin) {
    colouring.names.push_back(concat(numbers[bin_start(bin)], " to ", numbers[bin_start(bin + 1) - 1]));
    colouring.colours.push_back(ramp_colour(0.15 + 0.75 * static_cast<double>(bin) / (bins - 1)));
  }
  for (GroupId& group : colouring.groups) {
    if (group != no_group) group = static_cast<GroupId>(group * bins / numbers.size());
  }
  return colouring;
}

Colouring difference_colouring(const Partition& groups, const Partition& reference) {
  Colouring colouring{.title = "Agreement",
                      .groups = aligned(groups, reference),
                      .colours = {rgb(0x8fb8d8), rgb(0xd55e00)},
                      .names = {"Same", "Different"}};
  for (std::size_t node = 0; node < groups.size(); ++node) {
    GroupId& group = colouring.groups[node];
    group = group == no_group || reference[node] == no_group ? no_group
                                                             : static_cast<GroupId>(group != reference[node]);
  }
  return colouring;
}

}  // namespace mesoscope
