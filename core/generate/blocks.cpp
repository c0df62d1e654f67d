#include "generate/blocks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "generate/generator.hpp"

namespace mesoscope {
namespace {

/// The members of each group. A matrix with a row for each group, if there is one, says how many there are.
NodeLists plant_groups(const PlantedGroups& options, const Matrix& rows, std::string_view flag,
                       const Context& context) {
  std::vector<double> sizes;
  if (options.sizes.empty()) {
    const int count = rows.empty() ? options.k : static_cast<int>(rows.rows);
    if (count > options.nodes)
      throw UsageError(
          concat("There cannot be ", count, " groups among ", counted(options.nodes, "node"), '.'));
    for (int group = 0; group < count; ++group) {
      const int size = (options.nodes + count - 1 - group) / count;
      sizes.push_back(size);
    }
  } else {
    sizes = parse_number_rows(options.sizes, "--sizes").values;
  }
  if (std::ranges::any_of(sizes, [](double size) { return size < 1 || size != std::trunc(size); }))
    throw UsageError("--sizes takes whole numbers of 1 or more.");
  if (!rows.empty() && rows.rows != sizes.size()) {
    throw UsageError(concat(flag, " needs a row for each of the ", counted(std::ssize(sizes), "group"),
                            ", but has ", rows.rows, '.'));
  }
  check_generated_size(std::accumulate(sizes.begin(), sizes.end(), 0.0), "nodes", most_generated_nodes);
  Partition groups;
  for (GroupId group = 0; group < std::ssize(sizes); ++group)
    groups.insert(groups.end(), static_cast<std::size_t>(sizes[group]), group);
  if (options.shuffle) context.random(1).shuffle(groups);
  return group_members(groups);
}

Matrix rows_if_given(const std::string& text, std::string_view flag) {
  return text.empty() ? Matrix() : parse_number_rows(text, flag);
}

/// Draws each pair with chance min(1, rate θ_i θ_j). Along nodes in falling θ the chance only falls, so
/// geometric leaps at the last chance, thinned, skip the pairs that are not drawn (Miller and Hagberg,
/// doi:10.1007/978-3-642-21286-4_10).
struct PairSampler {
  using Nodes = std::span<const NodeId>;
  const std::vector<double>& theta;
  bool directed;
  const Context& context;
  const Matrix* positions = nullptr;  ///< If given, pairs are thinned to the dot product of their rows.
  Random random = context.random();
  EdgeList edges;

  auto falling() const {
    return [this](NodeId a, NodeId b) { return theta[a] != theta[b] ? theta[a] > theta[b] : a < b; };
  }

  void from_node(NodeId node, Nodes others, double rate, bool outwards) {
    if (others.empty()) return;
    rate *= theta[node];
    double bound = std::min(1.0, rate * theta[others[0]]);
    for (std::size_t at = 0; at < others.size() && bound > 0; ++at) {
      const double leap = bound < 1 ? random.exponential() / -math::log1p(-bound) : 0;
      if (!(leap < static_cast<double>(others.size() - at))) return;
      at += static_cast<std::size_t>(leap);
      const NodeId other = others[at];
      const double next_bound = std::min(1.0, rate * theta[other]);
      const double chance = positions == nullptr ? next_bound : rate / theta[node] * dot(node, other);
      if (chance >= bound || random.uniform() * bound < chance)
        edges.add(outwards ? node : other, outwards ? other : node);
      bound = next_bound;
    }
  }
  double dot(NodeId a, NodeId b) const {
    return std::inner_product(positions->row(a).begin(), positions->row(a).end(), positions->row(b).begin(),
                              0.0);
  }
  void within(Nodes nodes, double rate) {
    for (std::size_t at = 0; at < nodes.size(); ++at)
      across(nodes.subspan(at, 1), nodes.subspan(at + 1), rate, rate);
  }
  void across(Nodes first, Nodes second, double rate, double rate_back) {
    for (const NodeId node : first) {
      context.checkpoint();
      from_node(node, second, rate, true);
      if (directed) from_node(node, second, rate_back, false);
    }
  }
  /// All pairs between the groups `begin` to `end`, by halves, so that many groups do not cost their
  /// square. It leaves the nodes of these groups as one falling run.
  void between_groups(NodeLists& members, std::size_t begin, std::size_t end, double rate) {
    if (end - begin < 2) return;
    const std::size_t middle = (begin + end) / 2;
    between_groups(members, begin, middle, rate);
    between_groups(members, middle, end, rate);
    const auto at = [&](std::size_t group) { return members.nodes.begin() + members.offsets[group]; };
    across({at(begin), at(middle)}, {at(middle), at(end)}, rate, rate);
    std::inplace_merge(at(begin), at(middle), at(end), falling());
  }
};

Dataset planted_dataset(const NodeLists& members, const EdgeList& edges, bool directed) {
  Partition groups(members.nodes.size());
  for (GroupId group = 0; group < std::ssize(members); ++group) {
    for (const NodeId node : members[group]) groups[node] = group;
  }
  Dataset data = make_dataset(make_graph(groups.size(), edges, directed));
  data.attributes.push_back(make_attribute("group", std::move(groups)));
  return data;
}

Matrix block_chances(const BlockGraphOptions& options) {
  Matrix chances = rows_if_given(options.matrix, "--matrix");
  if (chances.rows != chances.columns)
    throw UsageError("--matrix must have as many rows as columns, such as 0.6,0.2;0.2,0.6.");
  for (std::uint32_t row = 0; row < chances.rows; ++row) {
    for (std::uint32_t column = 0; column < chances.rows; ++column) {
      if (chances(row, column) > 1) throw UsageError("--matrix holds probabilities, so none can be above 1.");
      if (!options.directed && chances(row, column) != chances(column, row))
        throw UsageError("--matrix must be symmetric, unless you ask for --directed.");
    }
  }
  return chances;
}

/// An upper bound, since chances are capped at 1.
double expected_edges(const BlockGraphOptions& options, const Matrix& chances, const NodeLists& members,
                      const std::vector<double>& theta) {
  std::vector<double> sums(members.size());
  double total = 0;
  double ordered_pairs = 0;
  for (std::size_t group = 0; group < members.size(); ++group) {
    for (const NodeId node : members[group]) sums[group] += theta[node];
    if (chances.empty())
      ordered_pairs += sums[group] * (options.inside * sums[group] + 2 * options.between * total);
    total += sums[group];
  }
  for (std::size_t cell = 0; cell < chances.values.size(); ++cell)
    ordered_pairs += chances.values[cell] * sums[cell / chances.rows] * sums[cell % chances.rows];
  const auto nodes = static_cast<double>(theta.size());
  return std::min(nodes * nodes, ordered_pairs) / (options.directed ? 1 : 2);
}

Dataset draw_blocks(const BlockGraphOptions& options, const Matrix& chances, const NodeLists& members,
                    const std::vector<double>& theta, const Context& context) {
  return planted_dataset(members, draw_block_edges(options, chances, members, theta, context),
                         options.directed);
}

std::vector<double> draw_propensities(const CorrectedBlockGraphOptions& options, const NodeLists& members,
                                      Random random) {
  const Matrix ranges = rows_if_given(options.propensities, "--propensities");
  if (!ranges.empty() &&
      (ranges.columns != 2 || ranges.rows != members.size() || std::ranges::max(ranges.values) > 1e6))
    throw UsageError(
        "--propensities needs a lowest and a highest value, up to a million, for each group, such as "
        "1,1;0.8,1.5.");
  const double power = 1 - options.exponent;
  const double tail = math::pow(options.hub_ratio, power);
  std::vector<double> theta(members.nodes.size());
  for (std::size_t group = 0; group < members.size(); ++group) {
    const auto size = static_cast<double>(members[group].size());
    if (ranges.empty()) {
      double sum = 0;
      for (const NodeId node : members[group])
        sum += theta[node] = math::pow(random.uniform(tail, 1), 1 / power);
      for (const NodeId node : members[group]) theta[node] *= size / sum;
      continue;
    }
    double rank = 0;
    for (const NodeId node : members[group])
      theta[node] =
          ranges(group, 0) + (ranges(group, 1) - ranges(group, 0)) * rank++ / std::max(1.0, size - 1);
  }
  return theta;
}

Matrix draw_positions(const NodeLists& members, const Matrix& centres, double spread, Random random) {
  const std::size_t dimensions = centres.empty() ? members.size() : centres.columns;
  check_generated_size(static_cast<double>(dimensions), "dimensions", 32);
  check_generated_size(static_cast<double>(dimensions) * static_cast<double>(members.nodes.size()),
                       "coordinates");
  Matrix positions(members.nodes.size(), dimensions);
  for (std::size_t group = 0; group < members.size(); ++group) {
    for (const NodeId node : members[group]) {
      double sum = 0;  // Exponentials over their sum are uniform on the simplex.
      for (double& value : positions.row(node)) sum += value = random.exponential() + 1e-300;
      for (std::size_t axis = 0; axis < dimensions; ++axis) {
        const double centre = centres.empty() ? static_cast<double>(axis == group) : centres(group, axis);
        positions(node, axis) = (1 - spread) * centre + spread * positions(node, axis) / sum;
      }
    }
  }
  return positions;
}

}  // namespace

EdgeList draw_block_edges(const BlockGraphOptions& options, const Matrix& chances, NodeLists members,
                          const std::vector<double>& theta, const Context& context) {
  check_generated_size(expected_edges(options, chances, members, theta), "edges");
  PairSampler sampler{theta, options.directed, context};
  for (std::size_t group = 0; group < members.size(); ++group) {
    context.progress(0.5 * static_cast<double>(group) / static_cast<double>(members.size()), "Drawing edges");
    std::sort(members.nodes.begin() + members.offsets[group],
              members.nodes.begin() + members.offsets[group + 1], sampler.falling());
    sampler.within(members[group], chances.empty() ? options.inside : chances(group, group));
    for (std::size_t other = 0; !chances.empty() && other < group; ++other)
      sampler.across(members[group], members[other], chances(group, other), chances(other, group));
  }
  if (chances.empty()) sampler.between_groups(members, 0, members.size(), options.between);
  return std::move(sampler.edges);
}

Dataset erdos_renyi_graph(const RandomGraphOptions& options, const Context& context) {
  const double chance = options.probability.value_or(options.mean_degree / std::max(1, options.nodes - 1));
  if (chance > 1) {
    throw UsageError(concat("Among ", counted(options.nodes, "node"), " the mean degree can be at most ",
                            options.nodes - 1, ". Lower --mean-degree."));
  }
  return block_graph(
      {.groups = {.nodes = options.nodes, .k = 1}, .inside = chance, .directed = options.directed}, context);
}

Dataset block_graph(const BlockGraphOptions& options, const Context& context) {
  const Matrix chances = block_chances(options);
  const NodeLists members = plant_groups(options.groups, chances, "--matrix", context);
  return draw_blocks(options, chances, members, std::vector<double>(members.nodes.size(), 1), context);
}

Dataset corrected_block_graph(const CorrectedBlockGraphOptions& options, const Context& context) {
  const Matrix chances = block_chances(options.blocks);
  const NodeLists members = plant_groups(options.blocks.groups, chances, "--matrix", context);
  return draw_blocks(options.blocks, chances, members, draw_propensities(options, members, context.random(2)),
                     context);
}

Dataset dot_product_graph(const DotProductGraphOptions& options, const Context& context) {
  const Matrix centres = rows_if_given(options.centres, "--centres");
  if (!centres.empty() && std::ranges::max(centres.values) > 1)
    throw UsageError("--centres takes numbers from 0 to 1.");
  const NodeLists members = plant_groups(options.groups, centres, "--centres", context);
  const Matrix positions = draw_positions(members, centres, options.spread, context.random(2));
  // By Cauchy and Schwarz the lengths bound the dot products.
  std::vector<double> lengths(positions.rows);
  std::vector<double> sums(positions.columns);
  PairSampler sampler{lengths, false, context, &positions};
  for (NodeId node = 0; node < positions.rows; ++node) {
    lengths[node] = std::sqrt(sampler.dot(node, node));
    for (std::size_t axis = 0; axis < sums.size(); ++axis) sums[axis] += positions(node, axis);
  }
  check_generated_size(options.density * std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0) / 2,
                       "edges");
  context.progress(0, "Drawing edges");
  std::vector<NodeId> order = members.nodes;
  std::ranges::sort(order, sampler.falling());
  sampler.within(order, options.density);

  Dataset data = planted_dataset(members, sampler.edges, false);
  for (std::uint32_t axis = 0; axis < positions.columns; ++axis)
    data.attributes.push_back(column_attribute(concat('x', axis + 1), positions, axis));
  return data;
}

}  // namespace mesoscope
