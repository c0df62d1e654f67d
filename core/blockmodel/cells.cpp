#include "blockmodel/cells.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

constexpr std::size_t most_ranges = 256;
constexpr std::size_t most_layers = 500;
constexpr GroupId most_bins = 64;
constexpr double infinity = std::numeric_limits<double>::infinity();

/// A range for each distinct value, or if they are too many, for about equal shares of the values.
std::vector<std::pair<double, double>> ranges_of(std::vector<double> values, std::size_t most) {
  std::ranges::sort(values);
  std::size_t distinct = 0;
  for (std::size_t at = 0; at < values.size(); ++at)
    distinct += at == 0 || values[at] != values[at - 1] ? 1 : 0;
  const std::size_t least_size = distinct <= most ? 1 : (values.size() + most - 1) / most;
  std::vector<std::pair<double, double>> ranges;
  for (std::size_t first = 0; first < values.size();) {
    const double last = values[std::min(first + least_size, values.size()) - 1];
    ranges.emplace_back(values[first], last);
    first = std::ranges::upper_bound(values, last) - values.begin();
  }
  return ranges;
}

}  // namespace

Cells::Cells(const Dataset& data, SliceBy by) : by_(by), collapsed_(read(data)) {}

Network Cells::read(const Dataset& data) {
  const Events& events = data.events;
  if (by_ == SliceBy::layer && !data.has_layers())
    throw DataError("This network has no layers to slice it by.");
  if (by_ == SliceBy::time && !data.has_time()) throw DataError("This network has no times to slice it by.");
  const EdgeList rows = events.edges.size() > 0 ? events.edges : edges_of(data.graph);
  EdgeList edges;
  std::vector<double> values;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Count count = data.multigraph && by_ != SliceBy::weight ? parallel_edges(rows.weight(row)) : 1;
    if (count == 0) continue;
    edges.add(rows.sources[row], rows.targets[row], count);
    values.push_back(by_ == SliceBy::layer  ? events.layers[row]
                     : by_ == SliceBy::time ? events.times[row]
                                            : rows.weight(row));
  }
  if (values.empty()) throw DataError("The weights count parallel edges, and all of them are zero.");
  Network network(make_graph(data.node_count(), edges, data.graph.directed), data.sides);
  ranges_ = ranges_of(values, ordered() ? most_ranges : SIZE_MAX);
  if (ranges_.size() > most_layers)
    throw DataError(concat("The layered model takes at most ", most_layers, " layers, and this network has ",
                           grouped_number(std::ssize(ranges_)), '.'));
  sizes_.resize(ranges_.size());
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    const auto cell = static_cast<GroupId>(
        std::ranges::lower_bound(ranges_, values[edge], {}, &std::pair<double, double>::second) -
        ranges_.begin());
    ties_.push_back({edges.sources[edge], edges.targets[edge], cell, static_cast<Count>(edges.weight(edge))});
    sizes_[cell] += ties_.back().count;
  }
  std::sort(ties_.begin(), ties_.end());
  return network;
}

std::vector<LayerEdges> Cells::edges(const Partition& layers) const {
  std::vector<LayerEdges> lists(group_count(layers), {.directed = collapsed_.directed()});
  for (const Tie& tie : ties_) lists[layers[tie.cell]].edges.add(tie.source, tie.target, tie.count);
  return lists;
}

double Cells::log_orders(const Partition& layers) const {
  const LogFactorial log_factorial;
  std::vector<Count> totals(count(), 0), parallel(count(), 0);
  double sum = 0;
  for (std::size_t first = 0, at = 0; at < ties_.size(); ++at) {
    const Tie& tie = ties_[at];
    for (; ties_[first].source != tie.source || ties_[first].target != tie.target; ++first)
      parallel[layers[ties_[first].cell]] = 0;
    sum -= log_factorial.rise(parallel[layers[tie.cell]], tie.count);
    parallel[layers[tie.cell]] += tie.count;
    totals[layers[tie.cell]] += tie.count;
  }
  for (const Count total : totals) sum += log_factorial(total);
  return sum;
}

// All cells apart and all together are the two plain hypotheses, and cost nothing to name.
double Cells::naming_length(const Partition& layers) const {
  const LogFactorial log_factorial;
  const GroupId used = group_count(layers);
  if (used == 1 || used == count()) return 0;
  return ordered() ? math::log(count()) + log_factorial.choose(count() - 1, used - 1)
                   : partition_length(layers) - log_factorial(used);
}

double Cells::length(const Partition& layers) const {
  return naming_length(layers) + log_orders(layers) - log_orders(even_layers(count()));
}

Partition Cells::even_layers(GroupId layers) const {
  Partition numbers(count());
  for (GroupId cell = 0; cell < count(); ++cell) numbers[cell] = cell * std::min(layers, count()) / count();
  return numbers;
}

/// The edges of each cell by pair of groups, and the cost of a layer that is put together from cells.
class Cells::Tallies {
 public:
  struct Entry {
    std::uint32_t pair;
    Count edges;
  };
  std::vector<std::vector<Entry>> of_cell;

  Tallies(const Cells& cells, const Partition& groups)
      : of_cell(cells.count()), pairs_(pair_count(group_count(groups), cells.collapsed_.directed())) {
    const Graph blocks = quotient(cells.collapsed_.graph, groups);
    for (const Tie& tie : cells.ties_) {
      NodeId row = groups[tie.source], column = groups[tie.target];
      if (!blocks.directed && row > column) std::swap(row, column);
      const NodeId* place = std::to_address(std::ranges::lower_bound(blocks.out.row(row), column));
      of_cell[tie.cell].push_back(
          {static_cast<std::uint32_t>(place - blocks.out.neighbours.data()), tie.count});
    }
    edges_.resize(blocks.out.neighbours.size());
    for (GroupId cell = 0; cell < cells.count(); ++cell) tidy(cell);
  }

  /// Adds up the entries of a cell that are for one pair.
  void tidy(GroupId cell) {
    clear();
    add(cell);
    of_cell[cell].clear();
    for (const std::uint32_t pair : used_) of_cell[cell].push_back({pair, edges_[pair]});
  }
  void clear() {
    for (const std::uint32_t pair : used_) edges_[pair] = 0;
    used_.clear();
    total_ = 0;
    symmetries_ = 0;
  }
  /// Returns the cost of the layer so far, but for what is the same under all choices of layers.
  double add(GroupId cell) {
    for (const auto [pair, edges] : of_cell[cell]) {
      if (edges_[pair] == 0) used_.push_back(pair);
      symmetries_ += log_factorial_.rise(edges_[pair], edges);
      edges_[pair] += edges;
      total_ += edges;
    }
    return log_factorial_.rise(pairs_ - 1, total_) - symmetries_;
  }

 private:
  std::int64_t pairs_;
  std::vector<Count> edges_;
  std::vector<std::uint32_t> used_;
  Count total_ = 0;
  double symmetries_ = 0;
  LogFactorial log_factorial_;
};

Partition Cells::best_runs(Tallies& tallies, std::optional<int> wanted, const Context& context) const {
  const GroupId most = std::min(wanted.value_or(most_bins), count());
  Matrix best(most + 1, count() + 1, infinity);  // Of so many runs over so many first cells.
  Matrix last_start(most + 1, count() + 1);
  best(0, 0) = 0;
  for (GroupId start = 0; start < count(); ++start) {
    context.checkpoint();
    tallies.clear();
    for (GroupId end = start + 1; end <= count(); ++end) {
      const double cost = tallies.add(end - 1);
      for (GroupId runs = 1; runs <= most; ++runs) {
        if (best(runs - 1, start) + cost >= best(runs, end)) continue;
        best(runs, end) = best(runs - 1, start) + cost;
        last_start(runs, end) = start;
      }
    }
  }
  GroupId runs = most;
  const auto total = [&](GroupId number) {
    return best(number, count()) + naming_length(even_layers(number));
  };
  for (GroupId fewer = most - 1; !wanted && fewer > 0; --fewer)
    runs = total(fewer) <= total(runs) ? fewer : runs;
  Partition layers(count());
  for (GroupId end = count(); runs > 0; --runs) {
    const auto start = static_cast<GroupId>(last_start(runs, end));
    std::fill(layers.begin() + start, layers.begin() + end, runs - 1);
    end = start;
  }
  return layers;
}

Partition Cells::best_sets(Tallies& tallies, std::optional<int> wanted, const Context& context) const {
  std::vector<GroupId> open = even_layers(count());  // The first cell of each set, which holds all its edges.
  Partition leaders = open, best = open;
  Matrix costs(count(), count());  // Of two sets together, and on the diagonal of one alone.
  const auto price = [&](GroupId one, GroupId until) {
    context.checkpoint();
    for (const GroupId other : open) {
      if (other > until) break;
      tallies.clear();
      const double alone = tallies.add(one);
      costs(one, other) = costs(other, one) = one == other ? alone : tallies.add(other);
    }
  };
  for (const GroupId cell : open) price(cell, cell);
  double change = 0, best_change = 0;
  while (std::ssize(open) > wanted.value_or(1)) {
    std::tuple<double, GroupId, GroupId> merge = {infinity, 0, 0};
    for (std::size_t second = 1; second < open.size(); ++second) {
      for (const GroupId kept : std::span(open).first(second)) {
        const GroupId gone = open[second];
        merge = std::min(merge, {costs(kept, gone) - costs(kept, kept) - costs(gone, gone), kept, gone});
      }
    }
    const auto [cost, kept, gone] = merge;
    std::ranges::copy(tallies.of_cell[gone], std::back_inserter(tallies.of_cell[kept]));
    tallies.tidy(kept);
    std::erase(open, gone);
    std::ranges::replace(leaders, gone, kept);
    price(kept, count());
    change += cost;
    Partition layers = leaders;
    compact(std::span(&layers, 1));
    if (const double total = change + naming_length(layers); wanted || total <= best_change) {
      best_change = total;
      best = std::move(layers);
    }
  }
  return best;
}

Partition Cells::best_layers(const Partition& groups, std::optional<int> wanted,
                             const Context& context) const {
  Tallies tallies(*this, groups);
  return ordered() ? best_runs(tallies, wanted, context) : best_sets(tallies, wanted, context);
}

}  // namespace mesoscope::blockmodel
