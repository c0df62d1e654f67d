#include "dynamic/tracking.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "score/agreement.hpp"

namespace mesoscope::dynamic {
namespace {

constexpr std::size_t smallest_tracked = 3;
constexpr std::size_t steps_until_death = 3;

double jaccard(double shared, double first, double second) { return shared / (first + second - shared); }

class Tracker {
 public:
  Tracker(const History& history, double threshold) : history_(history), threshold_(threshold) {}

  Tracks track() && {
    for (std::size_t step = 0; step < history_.size(); ++step) advance(step);
    bury([&](const Front& front) { return front.step + 1 < history_.size(); });
    std::ranges::stable_sort(tracks_.events, {},
                             [](const Event& event) { return std::pair(event.step, event.kind); });
    return std::move(tracks_);
  }

 private:
  /// The latest group of one or more timelines.
  struct Front {
    std::size_t step;
    GroupId group;
    std::vector<NodeId> nodes;
    std::vector<GroupId> heirs;
  };

  void advance(std::size_t step) {
    const NodeLists members = group_members(history_[step]);
    std::vector<std::vector<const Front*>> forebears(members.size());
    std::vector<std::uint32_t> shared(members.size());
    // Only the nodes that are present at both times count, or a changing attendance would pass for deaths
    // and births.
    std::map<std::size_t, std::vector<double>> returning;
    for (Front& front : fronts_) {
      const auto [sizes, fresh] = returning.try_emplace(front.step);
      if (fresh) sizes->second = contingency(history_[step], history_[front.step]).row_sums;
      double staying = 0;
      for (const NodeId node : front.nodes) {
        if (const GroupId group = history_[step][node]; group != no_group) ++shared[group], ++staying;
      }
      for (const NodeId node : front.nodes) {
        const GroupId group = history_[step][node];
        if (group == no_group) continue;
        const double overlap = jaccard(std::exchange(shared[group], 0), sizes->second[group], staying);
        if (members[group].size() < smallest_tracked || overlap <= threshold_) continue;
        front.heirs.push_back(group);
        forebears[group].push_back(&front);
      }
      if (front.heirs.size() < 2) continue;
      std::ranges::sort(front.heirs);
      tracks_.timelines += front.heirs.size() - 1;
      Event split{
          step, EventKind::split, {front.group}, front.heirs, static_cast<std::uint32_t>(front.nodes.size()),
          0};
      for (const GroupId heir : front.heirs) split.size_after += members[heir].size();
      tracks_.events.push_back(std::move(split));
    }

    std::vector<Front> newest;
    for (GroupId group = 0; group < std::ssize(members); ++group) {
      if (members[group].size() < smallest_tracked) continue;
      describe(step, group, members[group].size(), forebears[group]);
      newest.push_back({step, group, {members[group].begin(), members[group].end()}});
    }
    std::erase_if(fronts_, [](const Front& front) { return !front.heirs.empty(); });
    bury([&](const Front& front) { return front.step + steps_until_death <= step; });
    fronts_.insert(fronts_.begin(), std::make_move_iterator(newest.begin()),
                   std::make_move_iterator(newest.end()));
  }

  void describe(std::size_t step, GroupId group, std::uint32_t size,
                const std::vector<const Front*>& forebears) {
    Event event{step, EventKind::birth, {}, {group}, 0, size};
    for (const Front* front : forebears) {
      // An older state of a group that is listed already is no second party to a merger.
      if (std::ranges::count(event.before, front->group) > 0) continue;
      event.before.push_back(front->group);
      event.size_before += front->nodes.size();
    }
    std::ranges::sort(event.before);
    if (forebears.empty()) ++tracks_.timelines;
    if (event.before.size() > 1) event.kind = EventKind::merge;
    if (event.before.size() == 1) {
      const double ratio = static_cast<double>(size) / event.size_before;
      if (forebears[0]->heirs.size() > 1 || (ratio <= 1.1 && ratio >= 0.9)) return;
      event.kind = ratio > 1 ? EventKind::growth : EventKind::shrinkage;
    }
    if (step > 0) tracks_.events.push_back(std::move(event));
  }

  void bury(const auto& is_dead) {
    for (const Front& front : fronts_) {
      if (is_dead(front))
        tracks_.events.push_back({front.step + 1,
                                  EventKind::death,
                                  {front.group},
                                  {},
                                  static_cast<std::uint32_t>(front.nodes.size()),
                                  0});
    }
    std::erase_if(fronts_, is_dead);
  }

  const History& history_;
  double threshold_;
  std::vector<Front> fronts_;  ///< Newest first.
  Tracks tracks_;
};

}  // namespace

void match_labels(History& history, bool fixed_count) {
  constexpr double least_overlap = 0.1;
  Partition latest(history.empty() ? 0 : history[0].size(), no_group);
  GroupId used = 0;
  for (Partition& groups : history) {
    groups = canonical(std::move(groups));
    Contingency table = contingency(groups, latest);
    std::erase_if(table.cells, [&](const Overlap& cell) {
      return !fixed_count &&
             jaccard(cell.amount, table.row_sums[cell.row], table.column_sums[cell.column]) < least_overlap;
    });
    std::vector<GroupId> numbers = best_matching(group_count(groups), used, table.cells);
    GroupId spare = fixed_count ? 0 : used;
    for (GroupId& number : numbers) {
      if (number != no_group) continue;
      while (spare < used && std::ranges::count(numbers, spare) > 0) ++spare;
      number = spare++;
    }
    used = std::max(used, spare);
    for (std::size_t node = 0; node < groups.size(); ++node) {
      if (groups[node] != no_group) latest[node] = groups[node] = numbers[groups[node]];
    }
  }
}

Tracks track_events(const History& history, double threshold) { return Tracker(history, threshold).track(); }

}  // namespace mesoscope::dynamic
