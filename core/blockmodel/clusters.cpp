#include "blockmodel/clusters.hpp"

#include <numeric>
#include <utility>

namespace mesoscope::blockmodel {

Clusters::Clusters(const Network& network)
    : network_(network),
      labels_(network.node_count()),
      volumes_(network.node_count()),
      linked_(network.node_count()),
      ties_(network.node_count() + 1, 0) {
  std::iota(labels_.begin(), labels_.end(), 0);
  members_ = group_members(labels_);
  for (NodeId node = 0; node < network.node_count(); ++node) volumes_[node] = volume(network, node);
}

void Clusters::count_ties(GroupId cluster) {
  // Its own nodes are given a label past all others, so that they count for nothing.
  const auto own = static_cast<GroupId>(network_.node_count());
  for (const NodeId node : members_[cluster]) labels_[node] = own;
  ties_[own] = 1;
  linked_.clear();
  for (const NodeId node : members_[cluster]) {
    network_.graph.for_each_neighbour(node, [&](NodeId other, double edges) {
      const GroupId label = labels_[other];
      linked_.add_if(ties_[label] == 0, label);
      ties_[label] += static_cast<Count>(edges);
    });
  }
}

void Clusters::grow(const Partition& groups, std::span<const std::int64_t> limits, int passes, Random& random,
                    const Context& context) {
  const auto count = static_cast<GroupId>(members_.size());
  Partition homes(count), joined(count), favourites(count, count);
  std::iota(joined.begin(), joined.end(), 0);
  for (GroupId cluster = 0; cluster < count; ++cluster) homes[cluster] = groups[members_[cluster][0]];
  std::vector<std::int64_t> totals = volumes_;
  const auto join = [&](GroupId cluster, GroupId label) {
    totals[std::exchange(joined[cluster], label)] -= volumes_[cluster];
    totals[label] += volumes_[cluster];
    for (const NodeId node : members_[cluster]) labels_[node] = label;
  };

  const std::vector<std::uint32_t> order = random.permutation(count);
  for (int pass = 0; pass < passes; ++pass) {
    for (const std::uint32_t index : order) {
      if (index % 1024 == 0) context.checkpoint();
      const auto cluster = static_cast<GroupId>(index);
      const std::int64_t limit = limits[homes[cluster]];
      if (volumes_[cluster] >= limit) continue;
      count_ties(cluster);
      GroupId best = joined[cluster];
      double best_score = 0;
      Count most_ties = 0;
      for (const GroupId label : linked_) {
        const Count ties = std::exchange(ties_[label], 0);
        if (ties > most_ties) {
          most_ties = ties;
          favourites[cluster] = label;
        }
        const std::int64_t total = totals[label] + (label == joined[cluster] ? 0 : volumes_[cluster]);
        const double score = ties / static_cast<double>(limit + 2 * total);
        if (homes[label] == homes[cluster] && total <= limit && score > best_score) {
          best_score = score;
          best = label;
        }
      }
      join(cluster, best);
    }
  }

  std::vector<GroupId> open(count + 1, no_group);  // The cluster that is filling up beside each favourite.
  const NodeLists by_home = group_members(homes);
  for (const NodeId index : by_home.nodes) {
    const auto cluster = static_cast<GroupId>(index);
    const std::int64_t limit = limits[homes[cluster]];
    if (totals[joined[cluster]] > volumes_[cluster] || 2 * volumes_[cluster] > limit) continue;
    GroupId& label = open[favourites[cluster]];
    if (label != no_group && homes[label] == homes[cluster] && totals[label] + volumes_[cluster] <= limit) {
      join(cluster, label);
    } else {
      label = joined[cluster];
    }
  }

  compact(std::span(&labels_, 1));
  members_ = group_members(labels_);
  volumes_.assign(members_.size(), 0);
  for (NodeId node = 0; node < network_.node_count(); ++node)
    volumes_[labels_[node]] += volume(network_, node);
}

}  // namespace mesoscope::blockmodel
