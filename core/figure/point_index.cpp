#include "figure/point_index.hpp"

#include <cmath>
#include <queue>

#include "figure/camera.hpp"

namespace mesoscope {
namespace {

Box quarter(const Box& box, unsigned which) {
  const Point middle = box.centre();
  const bool right = (which & 1) != 0;
  const bool lower = (which & 2) != 0;
  return {right ? middle.x : box.left, lower ? middle.y : box.top, right ? box.right : middle.x,
          lower ? box.bottom : middle.y};
}

unsigned quarter_of(const Box& box, Point place) {
  return (place.x >= box.centre().x ? 1 : 0) + (place.y >= box.centre().y ? 2 : 0);
}

}  // namespace

PointIndex::PointIndex(std::span<const Point> places, std::span<const NodeId> order)
    : bounds_(bounds_of(places)) {
  square_ = around(bounds_.centre(), std::max(bounds_.width(), bounds_.height()) / 2 + 1);
  cells_.reserve(order.size());
  for (const NodeId node : order) {
    const auto rank = static_cast<std::uint32_t>(cells_.size());
    cells_.push_back({places[node], node, {}});
    Box box = square_;
    for (std::uint32_t cell = 0, depth = 0; cell != rank; ++depth) {
      // Points in one place would form a chain, so far down they are dealt out by their ranks.
      const unsigned which = depth < 20 ? quarter_of(box, places[node]) : rank >> (2 * (depth % 16)) & 3;
      std::uint32_t& child = cells_[cell].children[which];
      if (child == 0) child = rank;
      cell = child;
      box = quarter(box, which);
    }
  }
}

std::vector<NodeId> PointIndex::within(Box area, std::size_t limit, float least_cell) const {
  struct Pending {
    std::uint32_t cell;
    Box box;
    bool operator<(const Pending& other) const { return cell > other.cell; }
  };
  std::priority_queue<Pending> queue;
  if (!cells_.empty()) queue.push({0, square_});
  std::vector<NodeId> nodes;
  while (!queue.empty() && nodes.size() < limit) {
    const Pending next = queue.top();
    queue.pop();
    const Cell& cell = cells_[next.cell];
    if (area.contains(cell.place)) nodes.push_back(cell.node);
    for (unsigned which = 0; which < 4 && next.box.width() >= least_cell; ++which) {
      const Box box = quarter(next.box, which);
      if (cell.children[which] != 0 && box.overlaps(area)) queue.push({cell.children[which], box});
    }
  }
  return nodes;
}

void PointIndex::search(std::uint32_t cell, const Box& box, Point place, float& reach,
                        std::optional<NodeId>& best) const {
  if (!box.overlaps(around(place, reach))) return;
  if (const float distance = std::sqrt(squared_distance(cells_[cell].place, place)); distance < reach) {
    reach = distance;
    best = cells_[cell].node;
  }
  if (box.width() < reach / 64) return;  // Nothing inside is noticeably nearer.
  for (unsigned turn = 0; turn < 4; ++turn) {
    const unsigned which = quarter_of(box, place) ^ turn;
    if (cells_[cell].children[which] != 0)
      search(cells_[cell].children[which], quarter(box, which), place, reach, best);
  }
}

std::optional<NodeId> PointIndex::nearest(Point place, float reach) const {
  std::optional<NodeId> best;
  if (!cells_.empty()) search(0, square_, place, reach, best);
  return best;
}

}  // namespace mesoscope
