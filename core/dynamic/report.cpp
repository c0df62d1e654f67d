#include "dynamic/report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "dynamic/figures.hpp"
#include "dynamic/tracking.hpp"
#include "score/modularity.hpp"

namespace mesoscope::dynamic {
namespace {

/// A node's groups where it is present, in the order of time.
std::vector<GroupId> path_of(const History& history, NodeId node) {
  std::vector<GroupId> path;
  for (const Partition& groups : history) {
    if (groups[node] != no_group) path.push_back(groups[node]);
  }
  return path;
}

/// The group in which each node spends the most snapshots. Those that are never present share a last one.
Partition main_groups(const History& history, GroupId count) {
  Partition groups(history[0].size(), count);
  std::vector<std::uint32_t> visits(count + 1);
  for (NodeId node = 0; node < groups.size(); ++node) {
    const std::vector<GroupId> path = path_of(history, node);
    for (const GroupId group : path) {
      if (++visits[group] > visits[groups[node]]) groups[node] = group;
    }
    for (const GroupId group : path) visits[group] = 0;
  }
  return groups;
}

std::string joined(std::span<const GroupId> groups, std::string_view between) {
  std::string text;
  for (const GroupId group : groups) text += concat(text.empty() ? "" : between, group);
  return text;
}

Table switch_table(const History& history) {
  constexpr std::size_t most_rows = 1000;
  constexpr std::size_t longest_path = 20;
  const auto stays_of = [&](NodeId node) {
    std::vector<GroupId> stays = path_of(history, node);
    stays.erase(std::ranges::unique(stays).begin(), stays.end());
    return stays;
  };
  std::vector<std::pair<std::int64_t, NodeId>> ranked;
  for (NodeId node = 0; node < history[0].size(); ++node) {
    if (const auto stays = std::ssize(stays_of(node)); stays > 1) ranked.emplace_back(1 - stays, node);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), most_rows));
  Table table{"switchers", "Nodes that switch most", {{"node"}, {"switches"}, {"groups"}}};
  for (const auto& [negated, node] : ranked) {
    const std::vector<GroupId> stays = stays_of(node);
    table.columns[0].nodes.push_back(node);
    table.columns[1].numbers.push_back(static_cast<double>(-negated));
    table.columns[2].texts.push_back(
        joined(std::span(stays).first(std::min(stays.size(), longest_path)), " > ") +
        (stays.size() > longest_path ? " ..." : ""));
  }
  return table;
}

Table event_table(const Timeline& timeline, const std::vector<Event>& events) {
  constexpr std::array kinds = {"birth", "death", "merge", "split", "growth", "shrinkage"};
  Table table{"events",
              "Events",
              {{"time"}, {"event"}, {"groups_before"}, {"groups_after"}, {"size_before"}, {"size_after"}}};
  for (const Event& event : events) {
    table.columns[0].texts.push_back(timeline.slices[event.step].name);
    table.columns[1].texts.emplace_back(kinds.at(static_cast<std::size_t>(event.kind)));
    table.columns[2].texts.push_back(joined(event.before, " + "));
    table.columns[3].texts.push_back(joined(event.after, " + "));
    table.columns[4].numbers.push_back(event.size_before);
    table.columns[5].numbers.push_back(event.size_after);
  }
  return table;
}

std::string event_sentence(const std::vector<Event>& events) {
  constexpr std::array nouns = {"birth", "death", "merger", "split"};
  std::vector<std::string> parts;
  for (std::size_t kind = 0; kind < nouns.size(); ++kind) {
    const auto count = std::ranges::count(events, static_cast<EventKind>(kind), &Event::kind);
    if (count > 0) parts.push_back(counted(count, nouns[kind]));
  }
  return parts.empty() ? "" : concat(" Tracking shows ", listed(parts), '.');
}

/// A row a snapshot, and the scores and the verdict that sum them up.
void add_snapshot_table(const Timeline& timeline, const History& history, Result& result) {
  const bool layered = timeline.slices[0].layer != no_group;
  Table table{"snapshots",
              "Snapshots",
              {{layered ? "layer" : "time"}, {"nodes"}, {"edges"}, {"groups"}, {"modularity"}, {"switched"}}};
  Partition latest(timeline.node_count, no_group);
  double all_switches = 0;
  double all_returns = 0;
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    double switches = 0;
    double returns = 0;
    for (const NodeId node : timeline[step].nodes) {
      const GroupId before = std::exchange(latest[node], history[step][node]);
      returns += before != no_group ? 1 : 0;
      switches += before != no_group && before != latest[node] ? 1 : 0;
    }
    all_switches += switches;
    all_returns += returns;
    Partition groups = canonical(history[step]);
    std::ranges::replace(groups, no_group, 0);  // An absent node has no edges, so its group changes nothing.
    const Graph& graph = timeline[step].graph;
    const std::array<double, 5> row = {static_cast<double>(timeline[step].nodes.size()),
                                       static_cast<double>(graph.edge_count),
                                       static_cast<double>(group_count(groups)), modularity(graph, groups),
                                       switches / std::max(1.0, returns)};
    table.columns[0].texts.push_back(timeline.slices[step].name);
    for (std::size_t column = 0; column < row.size(); ++column)
      table.columns[column + 1].numbers.push_back(row[column]);
  }
  const std::vector<double>& modularities = table.columns[4].numbers;
  const auto steps = static_cast<double>(timeline.size());
  const double rate = all_switches / std::max(1.0, all_returns);
  result.set_score("snapshots", steps);
  result.set_score("mean_modularity", std::accumulate(modularities.begin(), modularities.end(), 0.0) / steps);
  result.set_score("switch_rate", rate);

  const auto [fewest, most] = std::ranges::minmax(table.columns[3].numbers);
  const std::string_view noun = layered ? "layer" : "snapshot";
  const std::string count =
      concat(fewest < most ? concat(fewest, " to ") : "", counted(std::llround(most), "group"));
  result.verdict = timeline.size() == 1
                       ? concat("There is only one ", noun, ", and it has ", count, '.')
                       : concat("Each of the ", counted(std::ssize(timeline), noun), " has ", count, ", and ",
                                rate > 0 ? concat(rounded_number(100 * rate, 2), "% of the nodes switch")
                                         : "no node switches",
                                " from one to the next.");
  result.tables.push_back(std::move(table));
}

}  // namespace

Parameters<TimeOptions> time_parameters() {
  return Parameters<TimeOptions>()
      .include(&TimeOptions::windows, window_parameters())
      .advanced()
      .add("match_threshold", &TimeOptions::match_threshold, between(0, 1),
           "For the list of events: a group continues an earlier one if they share more than this part of "
           "their nodes. It does not change the groups.");
}

std::vector<GroupId> number_by_size(History& history) {
  Partition all;
  for (const Partition& groups : history)
    std::ranges::copy_if(groups, std::back_inserter(all), [](GroupId group) { return group != no_group; });
  std::vector<GroupId> numbers = canonical_numbers(all);
  for (Partition& groups : history) {
    for (GroupId& group : groups) group = group == no_group ? group : numbers[group];
  }
  return numbers;
}

Result report(const Dataset& data, const Timeline& timeline, History history, const TimeOptions& options) {
  number_by_size(history);
  const GroupId count = total_group_count(history);
  Result result{.groups = main_groups(history, count),
                .scores = {{"groups", static_cast<double>(count)}},
                .notes = timeline.notes};
  if (const auto never = std::ranges::count(result.groups, count); never > 0)
    result.notes.push_back(
        concat("Group ", count, " only holds the ", counted(never, "node"), " with no tie at any time."));
  add_snapshot_table(timeline, history, result);
  if (timeline.size() > 1) {
    result.figures = {alluvial_figure(timeline, history),
                      membership_figure(data, timeline, history, result.groups),
                      score_figure(timeline, result.tables[0])};
    if (timeline.ordered) {
      const std::vector<Event> events = track_events(history, options.match_threshold).events;
      result.verdict += event_sentence(events);
      result.tables.push_back(event_table(timeline, events));
    }
    result.tables.push_back(switch_table(history));
  }
  if (timeline.slices[0].from) result.figures.push_back(activity_figure(data.events, timeline.slices));
  result.slices = timeline.slices;
  for (std::size_t step = 0; step < history.size(); ++step)
    result.slices[step].groups = std::move(history[step]);
  return result;
}

}  // namespace mesoscope::dynamic
