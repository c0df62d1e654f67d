#include "blockmodel/markov_model.hpp"

#include <algorithm>

#include "base/math.hpp"
#include "graph/operations.hpp"

namespace mesoscope::blockmodel {
namespace {

constexpr std::uint8_t token_type = 0, memory_type = 1;
using Waits = MarkovModel::Waits;

/// Exponential waits whose rate is integrated out. The prior is worth one wait of the mean length.
double waits_length(Waits waits, const LogFactorial& log_factorial) {
  return (waits.count + 1) * math::log1p(std::max(0.0, waits.sum)) - log_factorial(waits.count);
}

Network steps_network(const TokenPaths& tokens, const Memories& memories) {
  EdgeList steps{.sources = tokens.paths.nodes};
  steps.targets.reserve(steps.size());
  for (const GroupId memory : memories.of_step) steps.targets.push_back(tokens.alphabet + memory);
  std::vector<std::uint8_t> types(tokens.alphabet, token_type);
  types.resize(tokens.alphabet + group_count(memories.of_step), memory_type);
  Graph graph = make_graph(types.size(), steps);
  graph.out.neighbours.shrink_to_fit();
  graph.out.weights.shrink_to_fit();
  return Network(std::move(graph), std::move(types));
}

/// The choice of a token within its group, and of the token group that follows a memory group.
class FrequenciesTerm final : public Term {
 public:
  explicit FrequenciesTerm(const Blocks& blocks) : blocks_(blocks) {}

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    const GroupId token_groups = blocks_.count_without(move, token_type);
    for (std::size_t at = 0; at < targets.size(); ++at) {
      const GroupId to = targets[at];
      const Count steps = blocks_.out_degrees[to] - (to == move.from ? move.out_degree : 0);

      if (blocks_.types[to] == memory_type) {
        costs[at] += log_factorial_.rise(token_groups - 1 + steps, move.out_degree);
        continue;
      }
      const Count size = blocks_.size_without(move, to);
      costs[at] += log_factorial_.rise(size + move.size - 1, steps + move.out_degree) -
                   (size > 0 ? log_factorial_.rise(size - 1, steps) : 0);
      for (GroupId group = 0; size == 0 && token_groups > 0 && group < blocks_.capacity(); ++group) {
        if (blocks_.types[group] == memory_type)
          costs[at] += math::log1p(static_cast<double>(blocks_.out_degrees[group]) / token_groups);
      }
    }
  }

 private:
  const Blocks& blocks_;
  LogFactorial log_factorial_;
};

class WaitsTerm final : public Term {
 public:
  WaitsTerm(std::span<const Waits> of_node, std::vector<Waits> of_group)
      : of_node_(of_node), of_group_(std::move(of_group)) {}

  void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) override {
    const Waits moved = sum(move);
    for (std::size_t at = 0; at < targets.size() && moved.count > 0; ++at) {
      const Waits now = of_group_[targets[at]];
      const Count sign = targets[at] == move.from ? -1 : 1;
      costs[at] +=
          sign * (waits_length(plus(now, moved, sign), log_factorial_) - waits_length(now, log_factorial_));
    }
  }

  void apply(const Move& move, GroupId to) override {
    const Waits moved = sum(move);
    of_group_[move.from] = plus(of_group_[move.from], moved, -1);
    of_group_[to] = plus(of_group_[to], moved, 1);
  }

  static Waits plus(Waits waits, Waits more, Count sign) {
    return {waits.count + sign * more.count, waits.sum + sign * more.sum};
  }

 private:
  Waits sum(const Move& move) const {
    Waits total;
    for (const NodeId node : move.nodes) total = plus(total, of_node_[node], 1);
    return total;
  }

  std::span<const Waits> of_node_;
  std::vector<Waits> of_group_;
  LogFactorial log_factorial_;
};

}  // namespace

Partition Memories::lengthen(const TokenPaths& tokens) {
  ++order;
  const NodeLists& paths = tokens.paths;
  Partition earlier(of_step.size(), static_cast<GroupId>(tokens.alphabet));
  for (std::size_t path = 0; path < paths.size(); ++path) {
    for (std::uint32_t step = paths.offsets[path] + order; step < paths.offsets[path + 1]; ++step)
      earlier[step] = static_cast<GroupId>(paths.nodes[step - order]);
  }
  Partition longer = intersection(of_step, earlier);
  Partition shorter(group_count(longer));
  for (std::size_t step = 0; step < longer.size(); ++step) shorter[longer[step]] = of_step[step];
  of_step = std::move(longer);
  return shorter;
}

double least_length(const TokenPaths& tokens, const Memories& memories) {
  std::vector<bool> seen(group_count(memories.of_step));
  std::vector<Count> firsts(tokens.alphabet, 0);
  for (std::size_t step = 0; step < memories.of_step.size(); ++step) {
    if (!seen[memories.of_step[step]]) ++firsts[tokens.paths.nodes[step]];
    seen[memories.of_step[step]] = true;
  }
  const LogFactorial log_factorial;
  double length = log_factorial(std::ssize(seen));
  for (const Count count : firsts) length -= log_factorial(count);
  return length;
}

MarkovModel::MarkovModel(const TokenPaths& tokens, const Memories& memories)
    : Model(steps_network(tokens, memories)) {
  if (memories.order > 1) {
    network_.kin = [first = tokens.alphabet, end = network_.node_count()](NodeId node, Random& random) {
      const std::uint64_t bits = random.next();
      const std::uint32_t reach = 2U << (bits & 7);
      const NodeId other = node + static_cast<NodeId>((bits >> 32) * (2 * reach + 1) >> 32) - reach;
      return node >= first && other >= first && other < end ? other : node;
    };
  }
  if (tokens.waits.empty()) return;
  const NodeLists& paths = tokens.paths;
  const auto for_each_wait = [&](const auto& visit) {
    for (std::size_t path = 0; path < paths.size(); ++path) {
      for (std::uint32_t step = paths.offsets[path] + 1; step < paths.offsets[path + 1]; ++step) visit(step);
    }
  };
  const auto count = static_cast<double>(paths.nodes.size() - paths.size());
  for_each_wait([&](std::uint32_t step) { mean_wait_ += tokens.waits[step] / count; });
  if (mean_wait_ == 0) return;
  waits_.resize(network_.node_count());
  for_each_wait([&](std::uint32_t step) {
    Waits& waits = waits_[tokens.alphabet + memories.of_step[step]];
    waits = WaitsTerm::plus(waits, {1, tokens.waits[step] / mean_wait_}, 1);
  });
}

std::vector<Waits> MarkovModel::waits(const Partition& groups, GroupId capacity) const {
  std::vector<Waits> sums(waits_.empty() ? 0 : capacity);
  for (NodeId node = 0; node < waits_.size(); ++node)
    sums[groups[node]] = WaitsTerm::plus(sums[groups[node]], waits_[node], 1);
  return sums;
}

ChainDescription MarkovModel::describe(const Partition& groups) const {
  const LogFactorial log_factorial;
  const Graph blocks = quotient(network_.graph, groups);
  const std::vector<double> steps = out_strengths(blocks);
  const NodeLists members = group_members(groups);
  ChainDescription description{.steps = -log_symmetries(blocks),
                               .groups = partition_length(groups, network_.types)};
  const auto holds_tokens = [&](std::size_t group) {
    return network_.types[members[group][0]] == token_type;
  };
  GroupId token_groups = 0;
  for (std::size_t group = 0; group < members.size(); ++group) token_groups += holds_tokens(group) ? 1 : 0;
  for (std::size_t group = 0; group < members.size(); ++group) {
    const std::int64_t choices = holds_tokens(group) ? std::ssize(members[group]) : token_groups;
    description.steps += log_factorial.rise(choices - 1, static_cast<Count>(steps[group]));
  }
  for (NodeId token = 0; network_.types[token] == token_type; ++token)
    description.steps -= log_factorial(network_.out_degrees[token]);
  for (const Waits& group : waits(groups, group_count(groups)))
    description.waits += waits_length(group, log_factorial) + group.count * math::log(mean_wait_);
  return description;
}

Terms MarkovModel::terms(const Blocks& blocks, const Levels& levels) const {
  Terms terms;
  terms.push_back(pairs_term(blocks));
  terms.push_back(partition_term(blocks));
  terms.push_back(std::make_unique<FrequenciesTerm>(blocks));
  if (!waits_.empty())
    terms.push_back(std::make_unique<WaitsTerm>(waits_, waits(levels[0], blocks.capacity())));
  return terms;
}

}  // namespace mesoscope::blockmodel
