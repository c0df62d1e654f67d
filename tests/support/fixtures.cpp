#include "support/fixtures.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace mesoscope::fixtures {

std::string file_bytes(const std::string& path) {
  const std::ifstream stream(path, std::ios::binary);
  if (!stream) throw std::runtime_error("Cannot read " + path);
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return bytes.str();
}

Dataset sample(const std::string& name, const ReadOptions& options) {
  const std::string stem = "assets/samples/" + name;
  const std::vector<InputFile> files = {{name, file_bytes(stem + ".edges.csv")},
                                        {name, file_bytes(stem + ".nodes.csv"), true}};
  return read_dataset(files, options);
}

Dataset from_text(std::string text, const ReadOptions& options) {
  const InputFile file{"text", std::move(text)};
  return read_dataset({&file, 1}, options);
}

Graph graph_of(NodeId node_count, std::initializer_list<Edge> edges, bool directed) {
  EdgeList list;
  for (const Edge& edge : edges) list.add(edge.source, edge.target, edge.weight);
  return make_graph(node_count, list, directed);
}

Dataset planted(NodeId node_count, GroupId groups, double inside, double between, std::uint64_t seed,
                bool directed) {
  Random random(seed);
  Partition truth(node_count);
  for (NodeId node = 0; node < node_count; ++node) truth[node] = static_cast<GroupId>(node) % groups;
  EdgeList edges;
  for (NodeId source = 0; source < node_count; ++source) {
    for (NodeId target = directed ? 0 : source; target < node_count; ++target) {
      if (source != target && random.chance(truth[source] == truth[target] ? inside : between))
        edges.add(source, target);
    }
  }
  Dataset data = make_dataset(make_graph(node_count, edges, directed));
  data.attributes.push_back(make_attribute("planted", truth));
  return data;
}

Graph random_graph(Random& random, NodeId most_nodes, bool directed, bool weighted) {
  const NodeId node_count = 2 + random.below(most_nodes - 1);
  EdgeList edges;
  for (std::uint32_t left = 1 + random.below(3 * node_count); left > 0; --left) {
    const NodeId source = random.below(node_count);
    const NodeId target = random.below(node_count);
    edges.add(source, target, weighted ? 0.1 + random.exponential() : 1);
  }
  return make_graph(node_count, edges, directed);
}

Partition random_partition(Random& random, NodeId node_count, GroupId most_groups) {
  Partition groups(node_count);
  const std::uint32_t count = 1 + random.below(most_groups);
  for (GroupId& group : groups) group = static_cast<GroupId>(random.below(count));
  return canonical(groups);
}

void for_each_partition(NodeId node_count, const std::function<void(const Partition&)>& visit) {
  Partition groups;
  const std::function<void()> extend = [&] {
    if (groups.size() == node_count) return visit(groups);
    for (GroupId group = group_count(groups); group >= 0; --group) {
      groups.push_back(group);
      extend();
      groups.pop_back();
    }
  };
  extend();
}

}  // namespace mesoscope::fixtures
