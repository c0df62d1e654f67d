#include "score/matching.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <utility>

namespace mesoscope {

std::vector<GroupId> best_matching(GroupId rows, GroupId columns, std::span<const Overlap> cells) {
  // Each row gets a column of its own, worth nothing, which stands for being left unmatched.
  std::vector<std::vector<Overlap>> options(rows);
  for (const Overlap& cell : cells) options[cell.row].push_back(cell);
  for (GroupId row = 0; row < rows; ++row) options[row].push_back({row, columns + row, 0});

  constexpr double unreached = std::numeric_limits<double>::infinity();
  struct Column {
    double price = 0;
    double distance = unreached;
    Overlap held = {no_group, no_group, 0};
    Overlap reached_by = {};
    bool settled = false;
  };
  std::vector<Column> state(columns + rows);
  std::vector<GroupId> column_of(rows, no_group);
  std::vector<GroupId> reached;

  for (GroupId start = 0; start < rows; ++start) {
    // Among equally near columns a free one comes first, which ends the search at once.
    using Entry = std::tuple<double, bool, GroupId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const auto offer = [&](GroupId row, double base) {
      for (const Overlap& cell : options[row]) {
        Column& column = state[cell.column];
        const double distance = base - cell.amount + column.price;
        if (column.settled || distance >= column.distance) continue;
        if (column.distance == unreached) reached.push_back(cell.column);
        column.distance = distance;
        column.reached_by = cell;
        queue.emplace(distance, column.held.row != no_group, cell.column);
      }
    };
    offer(start, 0);
    while (std::get<bool>(queue.top())) {
      Column& column = state[std::get<GroupId>(queue.top())];
      queue.pop();
      if (std::exchange(column.settled, true)) continue;
      offer(column.held.row, column.distance + column.held.amount - column.price);
    }
    auto [length, taken, end] = queue.top();
    while (end != no_group) {
      state[end].held = state[end].reached_by;
      std::swap(column_of[state[end].held.row], end);
    }
    for (const GroupId index : reached) {
      Column& column = state[index];
      if (std::exchange(column.settled, false)) column.price += length - column.distance;
      column.distance = unreached;
    }
    reached.clear();
  }
  std::ranges::replace_if(column_of, [&](GroupId column) { return column >= columns; }, no_group);
  return column_of;
}

}  // namespace mesoscope
