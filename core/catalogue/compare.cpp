#include "catalogue/compare.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "blockmodel/description.hpp"
#include "catalogue/catalogue.hpp"
#include "figure/charts.hpp"
#include "score/agreement.hpp"

namespace mesoscope {
namespace {

struct Described {
  double length;
  std::string model;
};

/// Under whichever degree-corrected model suits the groups best. All describe the same data, weights
/// included.
Described shortest_description(const Dataset& data, std::vector<Partition> levels) {
  using namespace blockmodel;
  if (mixes_sides(data, levels[0]))
    levels = {intersection(levels[0], {data.sides.begin(), data.sides.end()})};
  const Description flat = description_length(data, std::span(levels).first(1));
  Described best{flat.total(), "flat"};
  const auto offer = [&](std::span<const Partition> given, Mixing mixing, const char* name) {
    const double length =
        description_length(data, given, {.mixing = mixing, .weights = flat.weight_kind}).total();
    if (length < best.length - 1e-6) best = {length, name};
  };
  if (levels.size() > 1) offer(levels, Mixing::general, "nested");
  if (!data.two_mode()) offer(std::span(levels).first(1), Mixing::planted, "planted");
  return best;
}

/// The methods' ids, numbered where one comes more than once.
std::vector<std::string> names_of(std::span<const Result> results) {
  const auto method = [](const Result& result) { return result.request.method; };
  std::vector<std::string> names;
  for (std::size_t at = 0; at < results.size(); ++at) {
    const std::string id = method(results[at]);
    const auto earlier = std::ranges::count(results.first(at), id, method);
    names.push_back(concat(id.empty() ? "given" : id, earlier > 0 ? concat(" (", earlier + 1, ')') : ""));
  }
  return names;
}

void add_agreement(std::span<const Result> results, const std::vector<std::string>& names,
                   Result& comparison) {
  Matrix agreement(results.size(), results.size(), 1);
  for (std::size_t row = 0; row < results.size(); ++row) {
    for (std::size_t column = 0; column < row; ++column) {
      agreement(row, column) = agreement(column, row) =
          adjusted_mutual_information(contingency(results[row].groups, results[column].groups));
    }
  }
  Table table{"agreement", "Agreement between methods (AMI)", {{.name = "method", .texts = names}}};
  for (std::size_t row = 0; row < results.size(); ++row)
    table.columns.push_back(
        {.name = names[row], .numbers = {agreement.row(row).begin(), agreement.row(row).end()}});
  comparison.tables.push_back(std::move(table));
  comparison.figures.push_back(
      {.id = "agreement",
       .title = "Agreement between methods",
       .caption =
           "Adjusted mutual information: 1 for the same groups, and 0 for no more agreement than chance.",
       .panels = {
           heat_map_panel(std::move(agreement), "AMI", {.categories = names}, {.categories = names})}});
}

/// Adds their columns, figure and verdict, and returns the result that has the shortest.
std::size_t add_lengths(const Dataset& data, std::span<const Result> results,
                        const std::vector<std::string>& names, Result& comparison) {
  const double none = shortest_description(data, {Partition(data.node_count(), 0)}).length;
  TableColumn lengths{"description_length"}, models{"described_as"};
  std::vector<double> savings;
  for (const Result& result : results) {
    const auto [length, model] = shortest_description(
        data, result.levels.empty() ? std::vector<Partition>{result.groups} : result.levels);
    lengths.numbers.push_back(length);
    models.texts.push_back(model);
    savings.push_back(none - length);
  }
  const std::size_t best = std::ranges::max_element(savings) - savings.begin();
  comparison.verdict =
      savings[best] > 1e-6
          ? concat("The shortest description comes from ", names[best], ", with ",
                   counted(group_count(results[best].groups), "group"), '.')
          : "No method found groups that describe the network more briefly than no groups do.";
  comparison.scores = {{"description_length", lengths.numbers[best]},
                       {"description_length_without_groups", none}};
  comparison.tables[0].columns.insert(comparison.tables[0].columns.end(), {lengths, models});
  comparison.figures.push_back(
      {.id = "description-saved",
       .title = "Description saved by each method's groups",
       .caption = "Higher is better. Below zero, the network is described more briefly with no groups.",
       .panels = {bar_panel(names, savings, "Nats saved")}});
  comparison.notes.emplace_back(
      "Each description length is that of the method's groups under the degree-corrected block model that "
      "suits them best, so it can differ from what the method reports.");
  if (data.two_mode())
    comparison.notes.emplace_back(
        "For its description length, a group that mixes the two sides counts as two.");
  return best;
}

}  // namespace

std::vector<std::string> methods_to_compare(const Dataset& data) {
  const std::vector<std::string> wanted = {"leiden",   "louvain", "sbm", "nested-sbm", "planted-partition",
                                           "spectral", "kmeans",  "gmm", "markov-sbm"};
  std::vector<std::string> ids;
  for (const Method& method : methods()) {
    if (std::ranges::count(wanted, method.id) > 0 && method.misfit(data).empty()) ids.push_back(method.id);
  }
  if (ids.empty()) ids.emplace_back("auto");
  return ids;
}

Result compare_results(const Dataset& data, std::span<const Result> results) {
  if (results.empty()) throw UsageError("There is nothing to compare.");
  const std::vector<std::string> names = names_of(results);
  Result comparison{
      .verdict = "There is no one measure of fit for this kind of data; see how far the methods agree.",
      .tables = {{"methods", "Methods compared", {{.name = "method", .texts = names}}}}};
  const auto add_scores = [&](std::initializer_list<const char*> scores) {
    for (const char* score : scores) {
      TableColumn column{score};
      for (const Result& result : results) {
        if (const auto value = result.score(score)) column.numbers.push_back(*value);
      }
      if (column.size() == results.size()) comparison.tables[0].columns.push_back(std::move(column));
    }
  };
  add_scores({"groups", "modularity"});
  const std::size_t best = data.kind == DataKind::network ? add_lengths(data, results, names, comparison) : 0;
  TableColumn& seconds = comparison.tables[0].columns.emplace_back(TableColumn{"seconds"});
  for (const Result& result : results) seconds.numbers.push_back(result.seconds);
  add_scores({"nmi", "ami", "ari"});
  add_agreement(results, names, comparison);

  comparison.groups = canonical(results[best].groups);
  for (std::size_t at = 0; at < results.size(); ++at) {
    if (at != best) comparison.alternatives.push_back({names[at], results[at].groups});
    if (!results[at].memberships.empty() || !results[at].slices.empty())
      comparison.notes.push_back(concat("For ", names[at], ", each node counts in its main group alone."));
  }
  return comparison;
}

}  // namespace mesoscope
