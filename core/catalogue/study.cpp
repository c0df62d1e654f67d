#include "catalogue/study.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/catalogue.hpp"
#include "catalogue/scoring.hpp"
#include "figure/charts.hpp"
#include "score/agreement.hpp"

namespace mesoscope {
namespace {

constexpr std::size_t most_runs = 1000;

std::vector<double> sweep_values(std::string_view text) {
  const bool ranged = text.find(':') != std::string_view::npos;
  const UsageError misread(
      concat("The values of a sweep are written like 0.5,1,2 or 2:10 or 0.2:2:0.2, and number from 2 to ",
             grouped_number(most_runs), "; \"", text, "\" will not do."));
  std::vector<double> values;
  for (std::size_t at = 0, end = 0; at <= text.size(); at = end + 1) {
    end = std::min(text.find(ranged ? ':' : ',', at), text.size());
    std::string word(text.substr(at, end - at));
    std::erase(word, ' ');
    const std::optional<double> number = parse_number(word);
    if (!number) throw UsageError(misread);
    values.push_back(*number);
  }
  if (ranged) {
    const double from = values[0];
    const double step = values.size() > 2 ? values[2] : 1;
    const double steps = std::floor((values[1] - from) / step + 1e-9);
    if (values.size() > 3 || !(steps >= 1 && steps < most_runs)) throw UsageError(misread);
    values.resize(static_cast<std::size_t>(steps) + 1);
    for (std::size_t index = 0; index < values.size(); ++index)
      values[index] = std::round((from + step * static_cast<double>(index)) * 1e9) / 1e9;
  }
  if (values.size() < 2 || values.size() > most_runs) throw UsageError(misread);
  std::ranges::sort(values);
  return values;
}

double agreement(const Result& first, const Result& second) {
  return adjusted_rand_index(contingency(first.groups, second.groups));
}

/// A score of every run; empty unless all have it.
std::vector<double> scores_of(std::span<const Result> results, std::string_view name) {
  std::vector<double> scores;
  for (const Result& result : results) {
    if (!result.score(name)) return {};
    scores.push_back(*result.score(name));
  }
  return scores;
}

Table runs_table(TableColumn first, std::span<const Result> results) {
  Table table{.name = "runs", .title = "The runs", .columns = {std::move(first)}};
  for (const char* name : {"groups", "modularity", "description_length", "ami"}) {
    if (std::vector<double> scores = scores_of(results, name); !scores.empty())
      table.columns.push_back({.name = name, .numbers = std::move(scores)});
  }
  return table;
}

Result summarise_sweep(const Dataset& data, const Study& study, std::span<const Result> results) {
  const std::vector<double> values = sweep_values(study.values);
  std::vector<double> steadiness(values.size());
  for (std::size_t next = 1; next < values.size(); ++next) {
    const double alike = agreement(results[next - 1], results[next]);
    steadiness[next - 1] += next == 1 ? alike : alike / 2;
    steadiness[next] += next + 1 == values.size() ? alike : alike / 2;
  }
  // One group, or a group for each node, is steady and says nothing.
  std::vector<double> costs = scores_of(results, "description_length");
  const bool by_length = !costs.empty();
  for (std::size_t run = 0; !by_length && run < values.size(); ++run) {
    const GroupId count = group_count(results[run].groups);
    costs.push_back(count == 1 || std::cmp_equal(count, data.node_count()) ? 2 : -steadiness[run]);
  }
  const std::size_t best = std::ranges::min_element(costs) - costs.begin();

  Result result = results[best];
  result.verdict = concat(
      "Of ", values.size(), " values of ", study.over, ", ", values[best],
      by_length ? " gives the shortest description" : " gives the groups that change least at nearby values",
      ": ", counted(group_count(result.groups), "group"), '.');
  result.alternatives.clear();
  std::vector<Partition> stages;
  std::vector<std::string> stage_names;
  for (std::size_t run = 0; run < values.size(); ++run) {
    result.alternatives.push_back({concat(study.over, " = ", values[run]), results[run].groups});
    if (run % (values.size() / 13 + 1) != 0) continue;
    stages.push_back(aligned(results[run].groups, result.groups));
    stage_names.push_back(rounded_number(values[run]));
  }
  Table table = runs_table({.name = study.over, .numbers = values}, results);
  table.columns.push_back({.name = "steadiness", .numbers = steadiness});
  Figure curves{.id = "sweep",
                .title = concat("Sweep over ", study.over),
                .caption =
                    "Steadiness is the adjusted Rand index between a run and its neighbours. A plateau marks "
                    "a natural scale.",
                .columns = 2,
                .control = study.over};
  for (const TableColumn& column : std::span(table.columns).subspan(1)) {
    Panel& panel = curves.panels.emplace_back(curve_panel(
        {.label = title_from_name(study.over), .scale = study.over == "k" ? Scale::whole : Scale::linear},
        {.label = title_from_name(column.name)}, values, column.numbers));
    panel.series.push_back(marker(values[best], ""));
  }
  Panel flows = alluvial_panel(stages, std::move(stage_names));
  flows.x.label = title_from_name(study.over);
  result.figures.insert(result.figures.begin(),
                        {std::move(curves),
                         {.id = "sweep-flows",
                          .title = "Groups along the sweep",
                          .caption = "Ribbons follow the nodes from each value to the next.",
                          .panels = {std::move(flows)}}});
  result.tables.insert(result.tables.begin(), std::move(table));
  return result;
}

/// Each node's votes, once every run is relabelled to agree with the most typical one.
Result vote(std::span<const Result> results, std::size_t typical) {
  std::vector<Partition> ballots;
  for (const Result& result : results) ballots.push_back(aligned(result.groups, results[typical].groups));
  const auto tally = [&](NodeId node) {
    std::vector<Memberships::Share> votes;
    for (const Partition& ballot : ballots) {
      auto found = std::ranges::find(votes, ballot[node], &Memberships::Share::group);
      if (found == votes.end()) found = votes.insert(found, {ballot[node], 0});
      ++found->amount;
    }
    return votes;
  };
  Result result{.groups = Partition(ballots[0].size())};
  for (NodeId node = 0; node < result.groups.size(); ++node) {
    result.memberships.add_node(tally(node));
    result.groups[node] = result.memberships.groups_of(node)[0];
  }
  std::vector<GroupId> numbers = canonical_numbers(result.groups);
  numbers.resize(group_count(result.memberships.groups), no_group);
  GroupId next = group_count(numbers);
  for (GroupId& group : result.memberships.groups)
    group = numbers[group] == no_group ? numbers[group] = next++ : numbers[group];
  for (GroupId& group : result.groups) group = numbers[group];
  return result;
}

Result summarise_stability(const Dataset& data, const Study& study, std::span<const Result> results) {
  // Each run meets at most twenty others, which keeps the cost linear in the runs.
  const std::size_t partners = std::min<std::size_t>(results.size() - 1, 20);
  std::vector<double> agreements(results.size());
  std::vector<double> seeds;
  for (std::size_t run = 0; run < results.size(); ++run) {
    for (std::size_t step = 1; step <= partners; ++step) {
      agreements[run] +=
          agreement(results[run], results[(run + step) % results.size()]) / static_cast<double>(partners);
    }
    seeds.push_back(static_cast<double>(results[run].request.seed));
  }
  Result result = vote(results, std::ranges::max_element(agreements) - agreements.begin());
  result.request = results[0].request;

  Series bars{.mark = Mark::bars};
  Partition tenths(data.node_count());
  for (NodeId node = 0; node < data.node_count(); ++node)
    tenths[node] = std::min(9, static_cast<int>(10 * result.memberships.shares_of(node)[0] + 1e-9));
  bars.members = group_members(tenths);
  for (std::size_t tenth = 0; tenth < bars.members.size(); ++tenth) {
    bars.x.push_back((static_cast<double>(tenth) + 0.5) / 10);
    bars.y.push_back(static_cast<double>(bars.members[tenth].size()));
    bars.sizes.push_back(0.09);
  }
  const double settled = static_cast<double>(std::ranges::count(tenths, 9)) / data.node_count();
  result.scores = {
      {"mean_agreement", std::accumulate(agreements.begin(), agreements.end(), 0.0) / study.seeds},
      {"settled_share", settled}};
  result.verdict =
      concat("Over ", study.seeds, " seeds the consensus has ", counted(group_count(result.groups), "group"),
             ", and ", static_cast<int>(100 * settled),
             "% of the nodes are in the same one at least nine times in ten.");
  result.tables = {runs_table({.name = "seed", .numbers = seeds}, results)};
  result.tables[0].columns.push_back({.name = "agreement", .numbers = agreements});
  result.figures = {
      {.id = "stability",
       .title = "How settled the nodes are",
       .caption = "Nodes on the left change group from seed to seed.",
       .panels = {
           {.x = {.label = "Share of the seeds that put a node in its consensus group", .low = 0, .high = 1},
            .y = {.label = "Nodes", .scale = Scale::whole},
            .series = {std::move(bars)}}}}};
  add_common_scores(data, result);
  return result;
}

}  // namespace

std::vector<Request> study_requests(const Study& study) {
  std::vector<Request> requests;
  if (study.over.empty()) {
    if (study.seeds < 2 || study.seeds > most_runs)
      throw UsageError(concat("A study of stability takes from 2 to ", grouped_number(most_runs), " seeds."));
    for (std::uint32_t offset = 0; offset < study.seeds; ++offset)
      requests.emplace_back(study.base).seed += offset;
  } else {
    for (const double value : sweep_values(study.values))
      set_setting(requests.emplace_back(study.base).settings, study.over, value);
  }
  for (Request& request : requests)
    request.settings = resolve(find_method(request.method).parameters, request.settings);
  return requests;
}

Result summarise_study(const Dataset& data, const Study& study, std::span<const Result> results) {
  Result result =
      study.over.empty() ? summarise_stability(data, study, results) : summarise_sweep(data, study, results);
  result.seconds = 0;
  for (const Result& each : results) result.seconds += each.seconds;
  return result;
}

}  // namespace mesoscope
