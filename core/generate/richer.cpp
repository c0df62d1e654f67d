#include "generate/richer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "graph/builder.hpp"

namespace mesoscope {
namespace {

struct Communities {
  int nodes = 300;
  int k = 4;
  double mean_degree = 12;
  double mixing = 0.1;
};

/// Runs of nodes of equal length.
Partition even_groups(int nodes, int k) {
  if (k > nodes)
    throw UsageError(concat("There cannot be ", k, " groups among ", counted(nodes, "node"), '.'));
  Partition groups(nodes);
  for (std::int64_t node = 0; node < nodes; ++node) groups[node] = static_cast<GroupId>(node * k / nodes);
  return groups;
}

NodeId any_of(std::span<const NodeId> nodes, Random& random) { return nodes[random.below(nodes.size())]; }

/// Each edge starts at a random seat, which is a node in a group, and ends at a seat in the `partner` of that
/// group; or, for a share `mixing` of them, at any seat. Loops and repeats are dropped.
EdgeList draw_edges(const Communities& options, std::span<const NodeId> seated, const Partition& seats,
                    const std::function<GroupId(GroupId)>& partner, Random& random, const Context& context) {
  const NodeLists members = group_members(seats);
  const double count = std::round(options.mean_degree * static_cast<double>(seats.size()) / 2);
  check_generated_size(count, "edges");
  std::vector<std::pair<NodeId, NodeId>> pairs;
  for (auto left = static_cast<std::int64_t>(count); left > 0; --left) {
    if (left % 65'536 == 0) context.checkpoint();
    const NodeId seat = random.below(seats.size());
    const auto group = static_cast<std::size_t>(partner(seats[seat]));
    const bool strays = random.chance(options.mixing) || group >= members.size() || members[group].empty();
    const NodeId other = strays ? random.below(seats.size()) : any_of(members[group], random);
    const NodeId source = seated.empty() ? seat : seated[seat],
                 target = seated.empty() ? other : seated[other];
    if (source != target) pairs.emplace_back(std::minmax(source, target));
  }
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  EdgeList edges;
  for (const auto& [source, target] : pairs) edges.add(source, target);
  return edges;
}

Dataset with_groups(const EdgeList& edges, Partition groups, bool directed = false) {
  Dataset data = make_dataset(make_graph(groups.size(), edges, directed));
  data.attributes.push_back(make_attribute("group", std::move(groups)));
  return data;
}

Attribute text_attribute(std::string name, std::span<const std::string> texts) {
  NameIndex values;
  Partition codes;
  for (const std::string& text : texts) codes.push_back(static_cast<GroupId>(values.intern(text)));
  return make_attribute(std::move(name), values.names(), std::move(codes));
}

GroupId another_group(GroupId group, int k, Random& random) {
  return k == 1 ? group : static_cast<GroupId>((group + 1 + random.below(k - 1)) % k);
}

struct OverlapOptions {
  Communities communities = {.nodes = 400, .k = 8, .mixing = 0.02};
  double overlap = 0.3;
};

Dataset overlapping_graph(const OverlapOptions& options, const Context& context) {
  const Communities& base = options.communities;
  Random random = context.random();
  const Partition groups = even_groups(base.nodes, base.k);
  Partition seats = groups;
  std::vector<NodeId> seated(base.nodes);
  std::iota(seated.begin(), seated.end(), 0);
  std::vector<std::string> lists;
  for (NodeId node = 0; node < groups.size(); ++node) {
    lists.push_back(concat(groups[node]));
    if (base.k == 1 || !random.chance(options.overlap)) continue;
    seats.push_back(another_group(groups[node], base.k, random));
    seated.push_back(node);
    lists.back() += concat(';', seats.back());
  }
  Dataset data = with_groups(draw_edges(base, seated, seats, std::identity(), random, context), groups);
  data.attributes.push_back(text_attribute("groups", lists));
  return data;
}

struct LayeredOptions {
  Communities communities = {.mean_degree = 6};
  int layers = 4;
  int patterns = 2;
  double moving = 0;
  bool timed = false;
};

Dataset layered_graph(const LayeredOptions& options, const Context& context) {
  const Communities& base = options.communities;
  if (options.patterns > std::min(options.layers, base.k + 1))
    throw UsageError("There can be at most as many patterns as layers, and at most one more than groups.");
  check_generated_size(static_cast<double>(options.layers) * base.nodes * std::max(1.0, base.mean_degree / 2),
                       "edges");
  Random random = context.random();
  const Partition first = even_groups(base.nodes, base.k);
  Partition groups = first, history;
  Events events;
  SlicedAttribute truth;
  for (GroupId layer = 0; layer < options.layers; ++layer) {
    const int pattern = layer * options.patterns / options.layers;
    for (NodeId node = 0; node < groups.size() && options.moving > 0; ++node) {
      if (layer > 0 && random.chance(options.moving))
        groups[node] = another_group(groups[node], base.k, random);
      history.push_back(groups[node]);
      truth.nodes.push_back(node);
      options.timed ? truth.times.push_back(layer) : truth.layers.push_back(layer);
    }
    // The first pattern is communities; each other pairs the groups off in its own way.
    const auto partner = [&](GroupId group) {
      return pattern == 0 ? group : (pattern + base.k - group) % base.k;
    };
    const EdgeList edges = draw_edges(base, {}, groups, partner, random, context);
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      events.edges.add(edges.sources[edge], edges.targets[edge]);
      options.timed ? events.times.push_back(layer + random.below(10'000) / 1e4)
                    : events.layers.push_back(layer);
    }
    if (!options.timed) events.layer_names.push_back(concat(layer + 1));
  }
  sort_events(events, false);
  Dataset data = with_groups(events.edges, first);
  data.events = std::move(events);
  truth.labels = make_attribute("current_group", std::move(history));
  if (options.moving > 0) data.sliced_attributes.push_back(std::move(truth));
  return data;
}

struct AnnotatedOptions {
  Communities communities;
  int tags = 10;
  int tags_each = 5;
  double alignment = 1;
};

Dataset annotated_graph(const AnnotatedOptions& options, const Context& context) {
  const Communities& base = options.communities;
  check_generated_size(static_cast<double>(base.nodes) * options.tags_each, "tags");
  Random random = context.random();
  const Partition groups = even_groups(base.nodes, base.k);
  Dataset data = with_groups(draw_edges(base, {}, groups, std::identity(), random, context), groups);
  std::vector<std::string> lists;
  for (const GroupId group : groups) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> tags;
    for (int draw = 0; draw < options.tags_each; ++draw) {
      const std::uint32_t kind = random.chance(options.alignment) ? group : random.below(base.k);
      tags.emplace_back(kind, random.below(options.tags));
    }
    std::ranges::sort(tags);
    tags.erase(std::ranges::unique(tags).begin(), tags.end());
    std::string& list = lists.emplace_back();
    for (const auto& [kind, tag] : tags) list += concat(list.empty() ? "t" : ";t", kind, '-', tag);
  }
  data.attributes.push_back(text_attribute("tags", lists));
  return data;
}

struct MetadataOptions {
  Communities communities = {.nodes = 400, .k = 2, .mean_degree = 8, .mixing = 0.5};
  double alignment = 0.6;
  bool ordered = false;
};

Dataset metadata_graph(const MetadataOptions& options, const Context& context) {
  const Communities& base = options.communities;
  Random random = context.random();
  const Partition groups = even_groups(base.nodes, base.k);
  Dataset data = with_groups(draw_edges(base, {}, groups, std::identity(), random, context), groups);
  Matrix values(base.nodes, 1);
  for (NodeId node = 0; node < values.rows; ++node) {
    values(node, 0) = random.chance(options.alignment) ? groups[node] : random.below(base.k);
    if (options.ordered) values(node, 0) += random.uniform();
  }
  data.attributes.push_back(column_attribute("metadata", values, 0));
  return data;
}

struct ChainOptions {
  int k = 3;
  int length = 20'000;
  int order = 2;
  double noise = 0.2;
  double slowdown = 1;
};

/// The next group is one more than the sum of the last few, so that no shorter memory says anything of it.
/// The wait depends on the last group. `visit` returns the group to remember.
void walk(const ChainOptions& options, Random& random, const Context& context,
          const std::function<GroupId(GroupId, double wait)>& visit) {
  Partition past(options.order + 1, 0);
  for (int step = 0; step < options.length; ++step) {
    if (step % 65'536 == 0) context.checkpoint();
    const double wait = random.exponential() * (past.back() == 0 ? options.slowdown : 1);
    past.erase(past.begin());
    const bool strays = options.order == 0 || random.chance(options.noise);
    past.push_back(static_cast<GroupId>(strays ? random.below(options.k)
                                               : std::accumulate(past.begin(), past.end(), 1) % options.k));
    past.back() = visit(past.back(), wait);
  }
}

struct SequenceOptions {
  int tokens = 12;
  ChainOptions chain;
};

Dataset markov_sequence(const SequenceOptions& options, const Context& context) {
  Random random = context.random();
  const Partition groups = even_groups(options.tokens, options.chain.k);
  const NodeLists members = group_members(groups);
  std::vector<NodeId> tokens;
  Sequence sequence;
  EdgeList steps;
  walk(options.chain, random, context, [&](GroupId group, double wait) {
    tokens.push_back(any_of(members[group], random));
    if (tokens.size() > 1) steps.add(tokens[tokens.size() - 2], tokens.back());
    if (options.chain.slowdown != 1) sequence.waits.push_back(wait);
    return group;
  });
  sequence.paths.push_back(tokens);
  Dataset data = with_groups(steps, groups, true);
  data.kind = DataKind::sequence;
  data.multigraph = true;
  data.sequence = std::move(sequence);
  return data;
}

struct StreamOptions {
  int nodes = 150;
  double mixing = 0.05;
  ChainOptions chain = {.length = 5000, .order = 1};
};

Dataset event_stream(const StreamOptions& options, const Context& context) {
  if (options.nodes < 2 * options.chain.k) throw UsageError("Each group needs at least two nodes.");
  Random random = context.random();
  const Partition groups = even_groups(options.nodes, options.chain.k);
  const NodeLists members = group_members(groups);
  Events events;
  double time = 0;
  walk(options.chain, random, context, [&](GroupId group, double wait) {
    const NodeId source = any_of(members[group], random);
    NodeId target = source;
    while (target == source)
      target = random.chance(options.mixing) ? random.below(options.nodes) : any_of(members[group], random);
    events.edges.add(source, target);
    events.times.push_back(time += wait);
    return std::min(group, groups[target]);
  });
  sort_events(events, false);
  Dataset data = with_groups(events.edges, groups);
  data.events = std::move(events);
  return data;
}

constexpr Range node_range = between(1, most_generated_nodes);
constexpr Range share_range = between(0, 1);
constexpr const char* mixing_help = "The share of the edges that end anywhere, whatever the groups.";

Parameters<Communities> community_parameters() {
  return Parameters<Communities>()
      .add("nodes", &Communities::nodes, node_range, "The number of nodes.")
      .add("k", &Communities::k, between(1, 100'000), "The number of groups, all of one size.")
      .add("mean_degree", &Communities::mean_degree, between(0, 1e6),
           "The edges drawn for a node, in each of its groups or layers. Repeats are dropped.")
      .add("mixing", &Communities::mixing, share_range, mixing_help);
}

Parameters<ChainOptions> chain_parameters() {
  return Parameters<ChainOptions>()
      .add("k", &ChainOptions::k, between(1, 100'000), "The number of groups, all of one size.")
      .add("length", &ChainOptions::length, between(1, 2e7), "The number of steps.")
      .add("order", &ChainOptions::order, between(0, 12), "How many steps back the next group depends on.")
      .add("noise", &ChainOptions::noise, share_range, "The share of the steps that go to a random group.")
      .add("slowdown", &ChainOptions::slowdown, between(1e-6, 1e6),
           "How many times longer the wait is after a step in the first group.");
}

}  // namespace

std::vector<Generator> richer_generators() {
  return {
      declare_generator({.id = "overlapping-sbm",
                         .title = "Overlapping groups",
                         .summary = "Communities in which some nodes belong to two, and have ties in both."},
                        Parameters<OverlapOptions>()
                            .include(&OverlapOptions::communities, community_parameters())
                            .add("overlap", &OverlapOptions::overlap, share_range,
                                 "The share of the nodes that have a second group."),
                        overlapping_graph),
      declare_generator(
          {.id = "layered-sbm",
           .title = "Layers",
           .summary =
               "Several layers of ties among the same groups, with the same pattern or with different ones."},
          Parameters<LayeredOptions>()
              .include(&LayeredOptions::communities, community_parameters())
              .add("layers", &LayeredOptions::layers, between(1, 500), "The number of layers.")
              .add("patterns", &LayeredOptions::patterns, between(1, 500),
                   "How many patterns of ties there are, each over a run of layers. With 1 the layers do not "
                   "matter.")
              .add("moving", &LayeredOptions::moving, share_range,
                   "The share of the nodes that change group from each layer to the next.")
              .add("timed", &LayeredOptions::timed,
                   "Give each edge a time in place of its layer: the first layer lasts from 0 to 1, and so "
                   "on."),
          layered_graph),
      declare_generator(
          {.id = "annotated-sbm",
           .title = "Tagged nodes",
           .summary = "Communities whose nodes carry tags, which follow the groups as closely as you like."},
          Parameters<AnnotatedOptions>()
              .include(&AnnotatedOptions::communities, community_parameters())
              .add("tags", &AnnotatedOptions::tags, between(1, 1e6), "The tags that belong to each group.")
              .add("tags_each", &AnnotatedOptions::tags_each, between(1, 1000),
                   "The tags drawn for each node.")
              .add("alignment", &AnnotatedOptions::alignment, share_range,
                   "The share of a node's tags that are drawn from its own group's. At 0 they are random."),
          annotated_graph),
      declare_generator(
          {.id = "metadata-prior",
           .title = "Faint groups with metadata",
           .summary = "Communities that are hard to see, and an attribute that hints at them."},
          Parameters<MetadataOptions>()
              .include(&MetadataOptions::communities, community_parameters())
              .add("alignment", &MetadataOptions::alignment, share_range,
                   "The share of the nodes whose metadata follows their group. That of the rest is random.")
              .add("ordered", &MetadataOptions::ordered, "Make the metadata real numbers, not categories."),
          metadata_graph),
      declare_generator(
          {.id = "markov-sbm",
           .title = "Sequence with memory",
           .summary = "A sequence of tokens in groups, in which the last few groups decide the next."},
          Parameters<SequenceOptions>()
              .add("alphabet", &SequenceOptions::tokens, node_range, "The number of different tokens.")
              .include(&SequenceOptions::chain, chain_parameters()),
          markov_sequence),
      declare_generator(
          {.id = "temporal-sbm",
           .title = "Stream of events",
           .summary =
               "Events within communities, in which the last few events decide the community of the next."},
          Parameters<StreamOptions>()
              .add("nodes", &StreamOptions::nodes, node_range, "The number of nodes.")
              .add("mixing", &StreamOptions::mixing, share_range, mixing_help)
              .include(&StreamOptions::chain, chain_parameters()),
          event_stream),
  };
}

}  // namespace mesoscope
