#include "blockmodel/markov.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "blockmodel/shares.hpp"
#include "blockmodel/verdict.hpp"

namespace mesoscope::blockmodel {
namespace {

/// Gives the commonest of the nodes from `first` to `end` a group each. Merging then finds which are alike.
void single_out(const Network& network, NodeId first, NodeId end, Partition& groups) {
  std::vector<NodeId> nodes(end - first);
  std::iota(nodes.begin(), nodes.end(), first);
  std::erase_if(nodes, [&](NodeId node) { return network.ends(node) < 8; });
  std::ranges::stable_sort(nodes, std::greater(), [&](NodeId node) { return network.ends(node); });
  const double room = (group_limit(network) - group_count(groups)) / 2.0;
  nodes.resize(std::min(nodes.size(), static_cast<std::size_t>(std::min(std::sqrt(network.edges()), room))));
  GroupId next = group_count(groups);
  for (const NodeId node : nodes) groups[node] = next++;
}

/// Each memory starts in the group that it had when it was one token shorter.
Partition start_from(const Network& network, NodeId alphabet, const Partition& before,
                     const Partition& shorter, int order) {
  Partition groups(network.node_count());
  for (NodeId node = 0; node < groups.size(); ++node) {
    // With no memory, all that tokens can have in common is how often they come.
    groups[node] =
        order == 0
            ? node < alphabet
                  ? 1 + static_cast<GroupId>(std::bit_width(static_cast<std::uint32_t>(network.ends(node))))
                  : 0
            : before[node < alphabet ? node : alphabet + shorter[node - alphabet]];
  }
  if (order == 1) single_out(network, 0, alphabet, groups);
  if (order > 0) single_out(network, alphabet, network.node_count(), groups);
  compact(std::span(&groups, 1));
  return groups;
}

/// The sequence with each token marked by its epoch. `pairs` gets the token and the epoch of each new one.
TokenPaths annotated(TokenPaths tokens, const Partition& epochs,
                     std::vector<std::pair<NodeId, GroupId>>& pairs) {
  std::vector<NodeId>& steps = tokens.paths.nodes;
  const Partition marked = intersection({steps.begin(), steps.end()}, epochs);
  pairs.resize(tokens.alphabet = group_count(marked));
  for (std::size_t step = 0; step < steps.size(); ++step)
    pairs[marked[step]] = {std::exchange(steps[step], marked[step]), epochs[step]};
  return tokens;
}

/// The annotation of each step, from the data or by cutting it into equal parts.
Attribute epochs_of(const Sequence& sequence, std::optional<int> parts) {
  Attribute epochs = parts ? Attribute{.codes = Partition(sequence.paths.nodes.size())} : sequence.epochs;
  for (int part = 0; part < parts.value_or(0); ++part) epochs.values.push_back(concat("part ", part + 1));
  for (std::uint64_t step = 0; parts && step < epochs.codes.size(); ++step)
    epochs.codes[step] = static_cast<GroupId>(step * *parts / epochs.codes.size());
  if (std::ranges::count(epochs.codes, no_group) > 0) {
    std::ranges::replace(epochs.codes, no_group, static_cast<GroupId>(epochs.values.size()));
    epochs.values.push_back("none");
  }
  return epochs;
}

}  // namespace

ChainFit fit_chain(const TokenPaths& tokens, const OrderOptions& options, double effort,
                   const Context& context) {
  const int last = options.order.value_or(options.max_order);
  Memories memories(tokens);
  ChainFit best{.memories = memories};
  Partition before;
  for (int order = 0; order <= last; ++order) {
    const Context stage = context.part(order * order / ((last + 1.0) * (last + 1)),
                                       (order + 1.0) * (order + 1) / ((last + 1) * (last + 1)));
    stage.progress(0, concat("Fitting order ", order));
    const Partition shorter = order > 0 ? memories.lengthen(tokens) : Partition();
    const bool hopeless = !options.order && order > 0 && tokens.waits.empty() &&
                          least_length(tokens, memories) >= best.chosen().length;
    // The order after the best is fitted all the same, to show how the description lengthens again.
    if (hopeless && order > best.memories.order + 1) break;
    auto model = std::make_unique<MarkovModel>(tokens, memories);
    Fit fit = search_flat(*model, {.effort = effort}, stage,
                          start_from(model->network(), tokens.alphabet, before, shorter, order))
                  .best;
    // Where the order before has little to pass on, a pattern may show only now.
    if (!hopeless && (order == 1 || (order > 1 && fit.groups() < 20))) {
      Fit fresh = search_flat(*model, {.effort = effort}, stage.part(1, 1)).best;
      if (fresh.length < fit.length) fit = std::move(fresh);
    }
    before = std::move(fit.levels[0]);
    const Partition of_tokens(before.begin(), before.begin() + tokens.alphabet);
    const std::vector<GroupId> numbers = numbers_led_by(of_tokens, group_count(before));
    for (GroupId& group : before) group = numbers[group];
    const GroupId token_groups = group_count(std::span(before).first(tokens.alphabet));
    best.orders.push_back({token_groups, group_count(before) - token_groups, fit.length});
    if (order == 0 || options.order || fit.length < best.chosen().length - 1e-6) {
      best.memories = memories;
      best.model = std::move(model);
      best.groups = before;
    } else if (order >= 3) {
      break;
    }
  }
  return best;
}

std::string memory_text(const ChainFit& fit) {
  const int order = fit.memories.order;
  if (order == 0) {
    return fit.orders.size() == 1 ? "is taken to be independent of those before"
                                  : "is independent of those before, as far as the evidence shows";
  }
  const double evidence = fit.orders[0].length - fit.chosen().length;
  return concat(evidence > 0 ? "depends on " : "is taken to depend on ",
                order == 1 ? "the one before" : concat("the last ", order),
                evidence > 0 ? ", and the evidence against no memory is "
                             : ", but the evidence is for no memory, and it is ",
                evidence_text(std::abs(evidence)));
}

Result infer_chain(const Dataset& data, const MarkovOptions& options, const Context& context) {
  if (data.sequence.paths.nodes.empty()) throw DataError("The sequence has no tokens.");
  TokenPaths tokens{data.node_count(), data.sequence.paths,
                    options.waits ? data.sequence.waits : std::vector<double>()};
  const Attribute epochs = epochs_of(data.sequence, options.parts);
  const bool has_epochs = epochs.values.size() > 1;
  ChainFit fit = fit_chain(tokens, options.orders, options.effort, context.part(0, has_epochs ? 0.4 : 1));
  Result result{.groups = {fit.groups.begin(), fit.groups.begin() + tokens.alphabet}};
  std::vector<std::pair<NodeId, GroupId>> pairs;
  std::string on_epochs;
  if (has_epochs) {
    TokenPaths marked = annotated(tokens, epochs.codes, pairs);
    ChainFit other = fit_chain(marked, options.orders, options.effort, context.part(0.4, 1));
    const double evidence = fit.chosen().length - other.chosen().length;
    result.scores = {{"description_length_stationary", fit.chosen().length},
                     {"description_length_annotated", other.chosen().length}};
    on_epochs =
        concat(evidence > 0 ? " The chain differs between the " : " One chain serves for all ",
               epochs.values.size(), " epochs, and the evidence is ", evidence_text(std::abs(evidence)), '.');
    if (evidence > 0) {
      tokens = std::move(marked);
      fit = std::move(other);
      const Shares shares(data.node_count(), std::span(fit.groups).first(pairs.size()), [&](NodeId token) {
        return std::pair(pairs[token].first, fit.model->network().ends(token));
      });
      for (GroupId& group : std::span(fit.groups).first(pairs.size())) group = shares.numbers[group];
      result.groups = shares.main;
      result.memberships = shares.memberships;
    } else {
      pairs.clear();
    }
  }
  const auto name_of = [&](NodeId token) {
    return pairs.empty()
               ? std::string(data.label(token))
               : concat(data.label(pairs[token].first), " [", epochs.values[pairs[token].second], ']');
  };
  result.scores.insert(result.scores.begin(), {"groups", static_cast<double>(fit.chosen().token_groups)});
  report_chain(tokens, fit, options.orders, 0, name_of, result);
  result.verdict = concat(
      "Each token ", memory_text(fit), "; the tokens form ", counted(fit.chosen().token_groups, "group"),
      fit.memories.order > 0 ? concat(" and the memories ", fit.chosen().memory_groups) : "", '.', on_epochs);
  if (!options.waits && !data.sequence.waits.empty())
    result.notes.emplace_back("The waiting times were left out, as you asked.");
  return result;
}

}  // namespace mesoscope::blockmodel
