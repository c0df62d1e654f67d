#include "modularity/optimise.hpp"

#include "base/text.hpp"
#include "graph/operations.hpp"
#include "modularity/null_model.hpp"
#include "modularity/search.hpp"
#include "score/modularity.hpp"

namespace mesoscope {
namespace {

std::string step_caption(int level, std::optional<NodeId> moved) {
  if (!moved) return "No move helps any more, so nodes that belong together are merged and now move as one.";
  return level == 0 ? "A node moves to the group where it gains most."
                    : "A merged set of nodes moves to the group where it gains most.";
}

/// Calls `use` with a search under the null model that the graph and the options call for.
Partition with_search(const Graph& graph, const ModularityOptions& options, const Context& context,
                      const auto& use) {
  if (!(graph.total_weight > 0)) return singletons(graph.node_count());
  Adjacency storage;
  const Adjacency& rows = base_level(graph, storage);
  ModularitySearch<ProductModel>::Observer observer;
  if (context.steps != nullptr) {
    const auto record = [&](std::string caption, const Partition& groups) {
      context.steps->push_back({std::move(caption), groups, partition_quality(graph, groups, options)});
    };
    record("Every node starts in a group of its own.", singletons(graph.node_count()));
    observer = [record](const Partition& groups, int level, std::optional<NodeId> moved) {
      record(step_caption(level, moved), groups);
    };
  }
  const auto search = [&](auto model) {
    return canonical(use(ModularitySearch(rows, std::move(model), context, observer)));
  };
  const double resolution = effective_resolution(graph, options);
  if (options.quality == Quality::cpm) {
    return search(ProductModel(std::vector<double>(graph.node_count(), 1),
                               graph.directed ? 2 * resolution : resolution));
  }
  if (graph.directed)
    return search(DirectedModel(out_strengths(graph), in_strengths(graph), resolution / graph.total_weight));
  return search(ProductModel(out_strengths(graph), resolution / (2 * graph.total_weight)));
}

}  // namespace

double effective_resolution(const Graph& graph, const ModularityOptions& options) {
  const double nodes = graph.node_count();
  const double pairs = std::max(1.0, nodes * (nodes - 1) / (graph.directed ? 1 : 2));
  return options.resolution.value_or(options.quality == Quality::cpm ? graph.total_weight / pairs : 1);
}

double partition_quality(const Graph& graph, const Partition& groups, const ModularityOptions& options) {
  return (options.quality == Quality::cpm ? constant_potts : modularity)(
      graph, groups, effective_resolution(graph, options));
}

Partition louvain(const Graph& graph, const ModularityOptions& options, const Context& context) {
  return with_search(graph, options, context,
                     [&](auto&& search) { return search.louvain(singletons(graph.node_count())); });
}

Partition leiden(const Graph& graph, const ModularityOptions& options, const Context& context) {
  return with_search(graph, options, context, [&](auto&& search) {
    Partition groups = singletons(graph.node_count());
    for (int iteration = 0; iteration < options.iterations; ++iteration) {
      context.progress(static_cast<double>(iteration) / options.iterations, "Moving nodes");
      groups = search.leiden(std::move(groups));
    }
    return groups;
  });
}

}  // namespace mesoscope
