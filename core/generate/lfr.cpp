#include "generate/lfr.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "generate/generator.hpp"

namespace mesoscope {
namespace {

constexpr int most_tries = 200;

/// Whole numbers from `low` to `high`, with chance in proportion to value^-exponent.
class PowerLaw {
 public:
  PowerLaw(std::uint32_t low, std::uint32_t high, double exponent) : low_(low) {
    double sum = 0;
    for (std::uint32_t value = low; value <= high; ++value)
      sums_.push_back(sum += math::pow(value, -exponent));
  }
  std::uint32_t draw(Random& random) const {
    return low_ + (std::upper_bound(sums_.begin(), sums_.end() - 1, random.uniform() * sums_.back()) -
                   sums_.begin());
  }

 private:
  std::uint32_t low_;
  std::vector<double> sums_;
};

/// The smallest degree at which the power law has the mean nearest to the one asked for.
std::uint32_t lowest_degree(const LfrOptions& options) {
  double mass = 0, moment = 0, best_gap = INFINITY;
  std::uint32_t best = 1;
  for (int degree = options.max_degree; degree >= 1; --degree) {
    const double weight = math::pow(degree, -options.degree_exponent);
    mass += weight;
    moment += weight * degree;
    if (const double gap = std::abs(moment / mass - options.mean_degree); gap < best_gap) {
      best_gap = gap;
      best = degree;
    }
  }
  return best;
}

std::vector<std::uint32_t> draw_sizes(const LfrOptions& options, std::uint32_t least_degree,
                                      std::uint32_t total, Random& random) {
  const int high =
      std::min(options.nodes,
               options.max_size.value_or(std::max({3, options.max_degree, options.min_size.value_or(0)})));
  const int low = options.min_size.value_or(std::min(high, std::max<int>(3, static_cast<int>(least_degree))));
  if (low > high) throw UsageError("--min-size cannot be above --max-size or the number of nodes.");
  const PowerLaw law(low, high, options.size_exponent);
  std::vector<std::uint32_t> sizes;
  for (std::uint32_t size = 0; (size = law.draw(random)) <= total; total -= size) sizes.push_back(size);
  *std::ranges::min_element(sizes) += total;
  std::ranges::sort(sizes, std::greater());
  return sizes;
}

/// One node's place in one group. A node's seats stand together.
struct Seat {
  NodeId node;
  std::uint32_t degree;
  GroupId group = no_group;
};

struct Seating {
  std::vector<Seat> seats;
  std::vector<std::uint32_t> offsets = {0};

  std::span<const Seat> of(NodeId node) const {
    return {seats.data() + offsets[node], seats.data() + offsets[node + 1]};
  }
  bool sits_in(NodeId node, GroupId group) const {
    return std::ranges::count(of(node), group, &Seat::group) > 0;
  }
  bool together(NodeId a, NodeId b) const {
    return std::ranges::any_of(of(a), [&](const Seat& seat) { return sits_in(b, seat.group); });
  }

  /// Largest degree first, each into a free place of a group that is larger than its degree.
  bool place(std::span<const std::uint32_t> order, std::span<const std::uint32_t> sizes, Random& random) {
    for (Seat& seat : seats) seat.group = no_group;
    std::vector<GroupId> free;
    GroupId opened = 0;
    for (std::uint32_t placed = 0; placed < order.size(); ++placed) {
      Seat& seat = seats[order[placed]];
      for (; opened < std::ssize(sizes) && sizes[opened] > seat.degree; ++opened)
        free.insert(free.end(), sizes[opened], opened);
      for (int tries = 0; seat.group == no_group; ++tries) {
        if (free.empty() || tries == 10 * most_tries) return false;
        std::swap(free.back(), free[random.below(free.size())]);
        if (!sits_in(seat.node, free.back())) {
          seat.group = free.back();
        } else if (tries > 10) {  // The last places may all be in groups that the node is in already.
          Seat& other = seats[order[random.below(placed)]];
          if (sizes[free.back()] > other.degree && !sits_in(other.node, free.back()) &&
              !sits_in(seat.node, other.group))
            seat.group = std::exchange(other.group, free.back());
        }
      }
      free.pop_back();
    }
    return true;
  }
};

/// Returns how many groups had to be merged away before every node had room for its edges.
std::size_t seat_everyone(Seating& seating, std::vector<std::uint32_t>& sizes, Random& random,
                          const Context& context) {
  std::vector<std::uint32_t> order = random.permutation(seating.seats.size());
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::uint32_t seat) { return seating.seats[seat].degree; });
  std::size_t merged = 0;
  while (sizes.size() < 2 || !seating.place(order, sizes, random)) {
    context.checkpoint();
    if (sizes.size() < 3) {
      throw UsageError(
          "The groups have no room for the nodes' edges. Add nodes, or lower --max-degree, "
          "--max-size or --memberships.");
    }
    // In growing batches, so that a poor start costs few attempts.
    for (std::size_t batch = std::min(1 + merged / 4, sizes.size() / 2); batch > 0; --batch, ++merged) {
      const std::uint32_t size = sizes.back() + sizes[sizes.size() - 2];
      sizes.resize(sizes.size() - 2);
      sizes.insert(std::ranges::upper_bound(sizes, size, std::greater()), size);
    }
  }
  return merged;
}

/// Pairs the stubs of a pool at random. A loop, a repeat or a pair that `allowed` refuses swaps ends with a
/// good edge of the pool, and is dropped if none will do.
struct Wiring {
  Random& random;
  const Context& context;
  EdgeList edges;
  ankerl::unordered_dense::set<std::uint64_t> present;

  static std::uint64_t key(NodeId a, NodeId b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
  }
  void add(NodeId a, NodeId b) {
    present.insert(key(a, b));
    edges.add(a, b);
  }
  void wire(std::vector<NodeId>& stubs, const auto& allowed) {
    const auto good = [&](NodeId a, NodeId b) {
      return a != b && allowed(a, b) && !present.contains(key(a, b));
    };
    random.shuffle(stubs);
    const std::size_t first = edges.size();
    std::vector<std::pair<NodeId, NodeId>> bad;
    for (std::size_t at = 1; at < stubs.size(); at += 2) {
      context.checkpoint();
      if (good(stubs[at - 1], stubs[at])) {
        add(stubs[at - 1], stubs[at]);
      } else {
        bad.emplace_back(stubs[at - 1], stubs[at]);
      }
    }
    for (auto [a, b] : bad) {
      context.checkpoint();
      for (int tries = 0; tries < most_tries && edges.size() > first; ++tries, std::swap(a, b)) {
        const std::size_t edge = first + random.below(edges.size() - first);
        const NodeId c = edges.sources[edge], d = edges.targets[edge];
        if (!good(a, c) || !good(b, d) || key(a, c) == key(b, d)) continue;
        present.erase(key(c, d));
        present.insert(key(a, c));
        edges.targets[edge] = a;
        add(b, d);
        break;
      }
    }
  }
};

EdgeList draw_edges(const Seating& seating, std::size_t group_total, std::vector<NodeId> outer_stubs,
                    Random& random, const Context& context) {
  std::vector<std::vector<NodeId>> inner_stubs(group_total);
  for (const Seat& seat : seating.seats)
    inner_stubs[seat.group].insert(inner_stubs[seat.group].end(), seat.degree, seat.node);
  Wiring wiring{random, context};
  for (std::size_t group = 0; group < group_total; ++group) {
    context.progress(0.6 * static_cast<double>(group) / static_cast<double>(group_total), "Drawing edges");
    std::vector<NodeId> stubs = std::move(inner_stubs[group]);
    if (stubs.size() % 2 == 1) {  // The odd stub goes outside, if any edges do.
      std::swap(stubs.back(), stubs[random.below(stubs.size())]);
      if (!outer_stubs.empty()) outer_stubs.push_back(stubs.back());
      stubs.pop_back();
    }
    wiring.wire(stubs, [](NodeId, NodeId) { return true; });
  }
  wiring.present = {};  // No edge between groups can repeat one inside a group.
  wiring.wire(outer_stubs, [&](NodeId a, NodeId b) { return !seating.together(a, b); });
  return std::move(wiring.edges);
}

void record_truth(const Seating& seating, Dataset& data) {
  const NodeId count = data.node_count();
  const bool overlap = seating.seats.size() > count;
  Partition first(count), codes(count);
  NameIndex lists;
  double mixing = 0;
  for (NodeId node = 0; node < count; ++node) {
    first[node] = seating.of(node)[0].group;
    const auto outside = std::ranges::count_if(data.graph.out.row(node),
                                               [&](NodeId other) { return !seating.together(node, other); });
    mixing += static_cast<double>(outside) / std::max(1U, data.graph.degree(node)) / count;
    if (!overlap) continue;
    std::string list;
    for (const Seat& seat : seating.of(node)) list += concat(list.empty() ? "" : ";", seat.group);
    codes[node] = static_cast<GroupId>(lists.intern(list));
  }
  data.attributes.push_back(make_attribute("group", std::move(first)));
  if (overlap) data.attributes.push_back(make_attribute("groups", lists.names(), std::move(codes)));
  data.notes.push_back(concat("The mean degree came out at ", 2.0 * data.graph.edge_count / count,
                              " and the mixing at ", rounded_number(mixing, 3), '.'));
}

}  // namespace

Dataset lfr_graph(const LfrOptions& options, const Context& context) {
  if (options.max_degree >= options.nodes)
    throw UsageError("--max-degree must be below the number of nodes.");
  if (options.mean_degree > options.max_degree)
    throw UsageError("--mean-degree cannot be above --max-degree.");
  if (options.overlapping_nodes > options.nodes)
    throw UsageError("--overlapping-nodes cannot be above the number of nodes.");
  check_generated_size(options.nodes * options.mean_degree / 2, "edges");
  check_generated_size(options.nodes + options.overlapping_nodes * (options.memberships - 1.0),
                       "memberships");
  Random random = context.random();
  const std::uint32_t least_degree = lowest_degree(options);
  const PowerLaw law(least_degree, options.max_degree, options.degree_exponent);
  std::vector<std::uint32_t> degrees(options.nodes);
  for (std::uint32_t& degree : degrees) degree = law.draw(random);
  check_generated_size(std::accumulate(degrees.begin(), degrees.end(), 0.0) / 2, "edges");

  const std::vector<std::uint32_t> ranks = random.permutation(options.nodes);
  Seating seating;
  std::vector<NodeId> outer_stubs;
  for (NodeId node = 0; node < degrees.size(); ++node) {
    const auto inner = std::min(
        degrees[node], static_cast<std::uint32_t>((1 - options.mixing) * degrees[node] + random.uniform()));
    outer_stubs.insert(outer_stubs.end(), degrees[node] - inner, node);
    const std::uint32_t count =
        std::cmp_less(ranks[node], options.overlapping_nodes) ? options.memberships : 1;
    for (std::uint32_t seat = 0; seat < count; ++seat)
      seating.seats.push_back({node, (inner + count - 1 - seat) / count});
    seating.offsets.push_back(seating.seats.size());
  }
  std::vector<std::uint32_t> sizes = draw_sizes(options, least_degree, seating.seats.size(), random);
  const std::size_t merged = seat_everyone(seating, sizes, random, context);

  Dataset data = make_dataset(
      make_graph(options.nodes, draw_edges(seating, sizes.size(), std::move(outer_stubs), random, context)));
  record_truth(seating, data);
  if (merged > 0) {
    data.notes.push_back(concat("Small groups were merged ",
                                counted(static_cast<std::int64_t>(merged), "time"),
                                " to make room for the edges of the best connected nodes."));
  }
  return data;
}

}  // namespace mesoscope
