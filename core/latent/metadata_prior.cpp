#include "latent/metadata_prior.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <ranges>
#include <utility>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "blockmodel/inference.hpp"
#include "blockmodel/verdict.hpp"
#include "figure/charts.hpp"
#include "latent/beliefs.hpp"
#include "latent/priors.hpp"
#include "latent/simple_graph.hpp"
#include "linalg/dense.hpp"
#include "method/disagreement.hpp"
#include "spectral/embed.hpp"

namespace mesoscope::latent {
namespace {

/// A sweep's time grows with the square of the groups.
constexpr int most_chosen_groups = 24;
constexpr std::size_t most_categories = 20;
constexpr double least_evidence = std::numbers::ln10;

/// A column of names has a text of its own for nearly every node.
bool may_be_metadata(const Attribute& attribute) {
  return attribute.name != "label" && attribute.values.size() > 1 &&
         (attribute.numeric() ||
          attribute.values.size() <= std::max<std::size_t>(2, attribute.codes.size() / 2));
}

const Attribute& chosen_column(const Dataset& data, const std::string& name) {
  if (!name.empty()) return data.attribute(name);
  const Attribute* named = data.find_attribute("metadata");
  return named != nullptr ? *named : *std::ranges::find_if(data.attributes, may_be_metadata);
}

/// The block model's groups for the ties alone. It also says how many there are, unless `k` does.
Partition network_groups(const Dataset& plain, std::optional<int> k, const Context& context) {
  const auto fit = [&](std::optional<int> count) {
    return fit_model(plain, blockmodel::Structure::flat, {.search = {.k = count}}, context)
        .outcome.best.levels[0];
  };
  const Partition groups = fit(k);
  const int wanted = std::clamp(group_count(groups), 2, most_chosen_groups);
  return k || wanted == group_count(groups) ? groups : fit(wanted);
}

Partition spectral_groups(const Dataset& plain, GroupId k, const Context& context) {
  const auto tied = static_cast<GroupId>(std::ranges::count_if(
      std::views::iota(0U, plain.node_count()), [&](NodeId node) { return plain.graph.degree(node) > 0; }));
  return laplacian_embedding_groups(plain, {.groups = {.count = {.k = std::min(k, tied), .starts = 10}}},
                                    context)
      .groups;
}

Partition likeliest(const Matrix& chances) {
  Partition groups;
  for (NodeId node = 0; node < chances.rows; ++node)
    groups.push_back(
        static_cast<GroupId>(std::ranges::max_element(chances.row(node)) - chances.row(node).begin()));
  return groups;
}

struct Trial {
  Matrix chances, couplings, priors;
  double evidence = 0;  ///< The gain in likelihood, less the price of the priors.
  double prior_gain = 0;
  bool settled = false;
};

Trial refine(const Graph& graph, const Partition& start, GroupId k, Priors priors, int sweeps,
             const Context& context) {
  Matrix chances(start.size(), k, 0.1 / k);
  for (NodeId node = 0; node < start.size(); ++node) chances(node, start[node]) += 0.9;
  Beliefs beliefs(graph, {identity_matrix(k), Matrix(priors.kind_count(), k), priors.kinds()},
                  std::move(chances));
  for (int done = 0; done < sweeps && !beliefs.settled(); ++done) {
    context.progress(static_cast<double>(done) / sweeps, "Passing messages");
    beliefs.model().priors = priors.fit(beliefs.counts());
    beliefs.sweep(context);
  }
  return {beliefs.chances(),      beliefs.model().couplings,
          beliefs.model().priors, beliefs.gain() - priors.price(),
          priors.gain(),          beliefs.settled()};
}

/// The groups that the metadata alone would suggest: runs of its values, with about as many nodes in each.
Partition metadata_groups(const Priors& priors, GroupId k, Random random) {
  const NodeLists members = group_members(priors.kinds());
  Partition groups(priors.kinds().size());
  for (std::size_t kind = 0; kind < members.size(); ++kind) {
    const double share = k / static_cast<double>(groups.size());
    for (const NodeId node : members[kind]) {
      const bool divided = priors.kind_count() <= k;
      const double place = members.offsets[kind] +
                           static_cast<double>(members[kind].size()) * (divided ? random.uniform() : 0.5);
      groups[node] = static_cast<GroupId>(priors.kind_count() == k + 1 ? kind % k : place * share);
    }
  }
  return groups;
}

/// Fills in the groups and the chances, and returns the number that each state has been given.
std::vector<GroupId> add_groups(const Matrix& chances, Result& result) {
  result.groups = likeliest(chances);
  const std::vector<GroupId> numbers =
      blockmodel::numbers_led_by(result.groups, static_cast<GroupId>(chances.columns));
  for (NodeId node = 0; node < chances.rows; ++node) {
    std::vector<Memberships::Share> shares;
    for (GroupId state = 0; std::cmp_less(state, chances.columns); ++state) {
      if (chances(node, state) >= 0.01 || state == result.groups[node])
        shares.push_back({numbers[state], chances(node, state)});
    }
    result.memberships.add_node(std::move(shares));
    result.groups[node] = numbers[result.groups[node]];
  }
  return numbers;
}

void add_priors(const Attribute& attribute, const Priors& priors, const Matrix& chances,
                std::span<const GroupId> numbers, Result& result) {
  const std::size_t kinds = priors.kind_count() - 1;
  Table table{"priors", "The chance of each group, given the metadata alone", {{attribute.name}}};
  table.columns[0].numbers = priors.numbers();
  for (std::size_t kind = 0; kind < kinds && !priors.ordered(); ++kind)
    table.columns[0].texts.emplace_back(attribute.values[kind]);
  table.columns.resize(1 + numbers.size());
  Matrix cells(std::min<std::size_t>(kinds, 60), numbers.size());
  Panel panel{.x = {.label = attribute.name}, .y = {.label = "Chance of each group", .low = 0, .high = 1}};
  for (std::size_t state = 0; state < numbers.size(); ++state) {
    TableColumn& column = table.columns[1 + numbers[state]] = {concat("group_", numbers[state])};
    for (std::size_t kind = 0; kind < kinds; ++kind) {
      column.numbers.push_back(chances(kind, state));
      if (kind < cells.rows) cells(kind, numbers[state]) = std::round(100 * chances(kind, state)) / 100;
    }
    panel.series.push_back({.mark = Mark::line,
                            .tint = Tint::group,
                            .x = priors.numbers(),
                            .y = column.numbers,
                            .groups = std::vector(kinds, numbers[state])});
  }
  if (!priors.ordered()) {
    const auto names = table.columns[0].texts.begin();
    Axis rows{.label = attribute.name, .reversed = true, .categories = {names, names + cells.rows}};
    panel = block_matrix_panel(std::move(cells), "Chance");
    panel.series[0].groups.clear();
    panel.equal_scales = false;
    panel.y = std::move(rows);
  }
  result.figures.push_back({.id = "priors",
                            .title = "What the metadata says of the groups",
                            .caption =
                                "The chance of each group for a node of which only the metadata is known. "
                                "If it is the same for all values, the metadata says nothing.",
                            .panels = {std::move(panel)}});
  result.tables.push_back(std::move(table));
}

Figure couplings_figure(const Matrix& couplings, std::span<const GroupId> numbers) {
  Matrix cells = couplings;
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    for (std::size_t column = 0; column < numbers.size(); ++column)
      cells(numbers[row], numbers[column]) = couplings(row, column);
  }
  return {.id = "block-matrix",
          .title = "Ties between the groups",
          .caption = "How many times more ties each pair of groups has than their degrees alone would give.",
          .panels = {block_matrix_panel(std::move(cells), "Times chance")}};
}

}  // namespace

Result infer_with_metadata(const Dataset& data, const MetadataOptions& options, const Context& context) {
  const Attribute& attribute = chosen_column(data, options.metadata);
  if (attribute.values.empty())
    throw DataError(concat("No node has a value in the column \"", attribute.name, "\"."));
  const bool ordered = options.ordered.value_or(attribute.numbers.size() > most_categories);
  if (ordered && !attribute.numeric())
    throw DataError(
        concat("The column \"", attribute.name, "\" holds more than numbers, so it has no order."));
  Result result;
  result.notes.push_back(concat("The metadata is \"", attribute.name, "\", taken as ",
                                ordered ? "ordered numbers." : "categories."));
  const Dataset plain = make_dataset(simple_graph(data, result.notes));
  const Partition start = network_groups(plain, options.k, context.part(0, 0.2));
  const GroupId k = group_count(start);
  if (!options.k) {
    result.notes.push_back(
        concat("Likelihood cannot choose the number of groups, so that of the block model was taken, kept "
               "between 2 and ",
               most_chosen_groups, '.'));
  }

  const Priors priors = ordered ? Priors(attribute, options.degree) : Priors(attribute);
  const Priors blind(make_attribute("", Partition(start.size(), 0)));
  const auto better_of = [&](const Partition& first, const Partition& second, const Priors& used,
                             const Context& stage) {
    std::array<Trial, 2> trials;
    parallel_for(stage, trials.size(), [&](std::size_t index) {
      trials[index] = refine(plain.graph, index == 0 ? first : second, k, used, options.sweeps,
                             index == 0 ? stage.part(0, 0.5) : stage.part(0.5, 1));
    });
    return std::move(trials[trials[1].evidence > trials[0].evidence ? 1 : 0]);
  };
  // Groups too faint to shorten the description may still show in the eigenvectors, or in the metadata.
  const Partition spectral = k == 1 ? start : spectral_groups(plain, k, context.part(0.2, 0.3));
  const Trial without = better_of(start, spectral, blind, context.part(0.3, 0.65));
  const Partition unaided = likeliest(without.chances);
  const Trial with =
      better_of(unaided, metadata_groups(priors, k, context.random(1)), priors, context.part(0.65, 1));

  // The metadata must not take the credit for sweeps that merely went on from where the others stopped.
  const double evidence = std::min(with.evidence - without.evidence, with.prior_gain - without.prior_gain);
  const bool helps = evidence > least_evidence;
  const Trial& best = helps ? with : without;
  const std::vector<GroupId> numbers = add_groups(best.chances, result);
  result.objective = -best.evidence;
  result.scores = {{"log_likelihood_ratio", best.evidence},
                   {"log10_odds_of_metadata", evidence / std::numbers::ln10}};
  const std::string found = counted(group_count(result.groups), "group");
  result.verdict = helps ? concat("The metadata \"", attribute.name, "\" helps to find the ", found,
                                  ", and the evidence is ", blockmodel::evidence_text(evidence), '.')
                         : concat("There is no evidence that the metadata \"", attribute.name,
                                  "\" tells of the groups, so the ties alone gave the ", found, '.');
  if (!best.settled) result.notes.emplace_back("The messages had not settled when the sweeps ran out.");
  if (helps) {
    add_priors(attribute, priors, with.priors, numbers, result);
    result.alternatives.push_back({"Without the metadata", canonical(unaided)});
  }
  if (!ordered) add_disagreement(attribute, result);
  result.figures.push_back(couplings_figure(best.couplings, numbers));
  return result;
}

std::string needs_metadata(const Dataset& data) {
  return std::ranges::any_of(data.attributes, may_be_metadata)
             ? ""
             : "It needs a table of the nodes with a column of categories or numbers.";
}

}  // namespace mesoscope::latent
