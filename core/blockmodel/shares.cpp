#include "blockmodel/shares.hpp"

#include <algorithm>

#include "blockmodel/network.hpp"

namespace mesoscope::blockmodel {

Shares::Shares(NodeId node_count, std::span<const GroupId> groups,
               const std::function<std::pair<NodeId, double>(NodeId)>& part)
    : main(node_count, no_group) {
  using Share = Memberships::Share;
  std::vector<std::vector<Share>> lists(node_count);
  for (NodeId index = 0; index < groups.size(); ++index) {
    const auto [node, amount] = part(index);
    auto share = std::ranges::find(lists[node], groups[index], &Share::group);
    if (share == lists[node].end()) share = lists[node].insert(share, {groups[index], 0});
    share->amount += amount;
  }
  for (NodeId node = 0; node < node_count; ++node) {
    if (!lists[node].empty()) main[node] = std::ranges::max(lists[node], {}, &Share::amount).group;
  }
  const GroupId count = group_count(groups);
  numbers = numbers_led_by(main, count);
  for (NodeId node = 0; node < node_count; ++node) {
    for (Share& share : lists[node]) share.group = numbers[share.group];
    main[node] = lists[node].empty() ? count : numbers[main[node]];
    if (lists[node].empty()) lists[node] = {{count, 1}};
    memberships.add_node(std::move(lists[node]));
  }
}

std::int64_t Shares::shared_nodes() const {
  std::int64_t count = 0;
  for (NodeId node = 0; node < main.size(); ++node) count += memberships.groups_of(node).size() > 1 ? 1 : 0;
  return count;
}

}  // namespace mesoscope::blockmodel
