#include "score/agreement.hpp"

#include <algorithm>
#include <map>

#include "base/math.hpp"

namespace mesoscope {
namespace {

double entropy(std::span<const double> sums, double total) {
  double sum = 0;
  for (const double count : sums) sum -= math::x_log_x(count / total);
  return sum;
}

double mean_entropy(const Contingency& table) {
  return (entropy(table.row_sums, table.total) + entropy(table.column_sums, table.total)) / 2;
}

double mutual_information(const Contingency& table) {
  double sum = 0;
  for (const auto& [row, column, count] : table.cells) {
    sum += count / table.total *
           math::log(table.total * count / (table.row_sums[row] * table.column_sums[column]));
  }
  return std::max(sum, 0.0);
}

/// The same partition under other names. It settles every case of 0/0 in the scores.
bool identical(const Contingency& table) {
  return std::ranges::all_of(table.cells, [&](const Overlap& cell) {
    return cell.amount == table.row_sums[cell.row] && cell.amount == table.column_sums[cell.column];
  });
}

/// One cell's expected share of the mutual information, when its margins are a and b of n. The count
/// is hypergeometric; we walk out from its mode until the terms vanish, and normalise at the end.
double expected_information(double a, double b, double n) {
  double mass = 0;
  double sum = 0;
  const auto add = [&](double count, double weight) {
    mass += weight;
    if (count > 0) sum += weight * count / n * math::log(n * count / (a * b));
  };
  const auto rise = [&](double count) {
    return (a - count) * (b - count) / ((count + 1) * (n - a - b + count + 1));
  };
  const auto mode = static_cast<std::int64_t>((a + 1) * (b + 1) / (n + 2));
  double weight = 1;
  for (std::int64_t count = mode; weight > 1e-18; ++count) {
    add(static_cast<double>(count), weight);
    weight *= rise(static_cast<double>(count));
  }
  weight = 1;
  for (std::int64_t count = mode - 1;
       static_cast<double>(count) >= std::max(0.0, a + b - n) && weight > 1e-18; --count) {
    weight /= rise(static_cast<double>(count));
    add(static_cast<double>(count), weight);
  }
  return sum / mass;
}

std::map<double, double> tally(std::span<const double> sums) {
  std::map<double, double> repeats;
  for (const double sum : sums) {
    if (sum > 0) ++repeats[sum];
  }
  return repeats;
}

double pairs_among(double count) { return count * (count - 1) / 2; }

std::vector<GroupId> match_groups(const Contingency& table) {
  return best_matching(static_cast<GroupId>(table.row_sums.size()),
                       static_cast<GroupId>(table.column_sums.size()), table.cells);
}

}  // namespace

Contingency contingency(std::span<const GroupId> rows, std::span<const GroupId> columns) {
  const NodeLists members = group_members(rows);
  Contingency table{.row_sums = std::vector<double>(members.size()),
                    .column_sums = std::vector<double>(group_count(columns))};
  std::vector<std::size_t> cell_of(table.column_sums.size(), SIZE_MAX);
  for (std::size_t row = 0; row < members.size(); ++row) {
    const std::size_t row_start = table.cells.size();
    for (const NodeId node : members[row]) {
      const GroupId column = columns[node];
      if (column == no_group) continue;
      if (cell_of[column] == SIZE_MAX || cell_of[column] < row_start) {
        cell_of[column] = table.cells.size();
        table.cells.push_back({static_cast<GroupId>(row), column, 0});
      }
      ++table.cells[cell_of[column]].amount;
      ++table.row_sums[row];
      ++table.column_sums[column];
      ++table.total;
    }
  }
  return table;
}

double normalised_mutual_information(const Contingency& table) {
  return identical(table) ? 1 : mutual_information(table) / mean_entropy(table);
}

double adjusted_mutual_information(const Contingency& table) {
  if (identical(table)) return 1;
  double expected = 0;
  const auto column_sizes = tally(table.column_sums);
  for (const auto& [a, a_repeats] : tally(table.row_sums)) {
    for (const auto& [b, b_repeats] : column_sizes)
      expected += a_repeats * b_repeats * expected_information(a, b, table.total);
  }
  return (mutual_information(table) - expected) / (mean_entropy(table) - expected);
}

double adjusted_rand_index(const Contingency& table) {
  if (identical(table)) return 1;
  double together = 0;
  double in_rows = 0;
  double in_columns = 0;
  for (const Overlap& cell : table.cells) together += pairs_among(cell.amount);
  for (const double sum : table.row_sums) in_rows += pairs_among(sum);
  for (const double sum : table.column_sums) in_columns += pairs_among(sum);
  const double expected = in_rows * in_columns / pairs_among(table.total);
  return (together - expected) / ((in_rows + in_columns) / 2 - expected);
}

double misplaced_count(const Contingency& table) {
  const std::vector<GroupId> partner = match_groups(table);
  double misplaced = 0;
  for (const Overlap& cell : table.cells) misplaced += partner[cell.row] == cell.column ? 0 : cell.amount;
  return misplaced;
}

std::vector<GroupId> best_relabelling(std::span<const GroupId> groups, std::span<const GroupId> reference) {
  std::vector<GroupId> numbers = match_groups(contingency(groups, reference));
  GroupId next = group_count(reference);
  for (GroupId& number : numbers) {
    if (number == no_group) number = next++;
  }
  return numbers;
}

Partition aligned(Partition groups, std::span<const GroupId> reference) {
  const std::vector<GroupId> numbers = best_relabelling(groups, reference);
  for (GroupId& group : groups) {
    if (group != no_group) group = numbers[group];
  }
  return groups;
}

}  // namespace mesoscope
