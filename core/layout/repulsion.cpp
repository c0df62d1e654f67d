#include "layout/repulsion.hpp"

#include <algorithm>
#include <bit>

#include "base/parallel.hpp"
#include "base/radix_sort.hpp"
#include "figure/camera.hpp"
#include "linalg/wide.hpp"

namespace mesoscope {
namespace {

constexpr std::uint32_t leaf_size = 16;
// Keeps the force finite between bodies in one place, and makes a body's force on itself nil.
constexpr float softening = 1e-3F;

/// Puts a zero before each of 16 bits.
std::uint64_t spread_bits(std::uint32_t bits) {
  bits = (bits | bits << 8) & 0x00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

float gap(float low, float high, float value) { return std::max({low - value, value - high, 0.0F}); }

}  // namespace

void Repulsion::sort_bodies(std::span<const Point> places, std::span<const float> masses) {
  const Box bounds = bounds_of(places);
  const float scale = 65535 / std::max({bounds.width(), bounds.height(), 1e-6F});
  keys_.resize(places.size());
  for (std::uint32_t body = 0; body < places.size(); ++body) {
    const auto column = static_cast<std::uint32_t>((places[body].x - bounds.left) * scale);
    const auto row = static_cast<std::uint32_t>((places[body].y - bounds.top) * scale);
    keys_[body] = spread_bits(column) << 33 | spread_bits(row) << 32 | body;
  }
  if (places.size() > leaf_size) sort_by_upper_half(keys_, spare_);
  bodies_.resize(places.size());
  std::ranges::transform(keys_, bodies_.begin(), [&](std::uint64_t key) {
    const auto body = static_cast<std::uint32_t>(key);
    return Body{places[body], masses[body]};
  });
}

void Repulsion::add_cell(std::uint32_t first, std::uint32_t last) {
  const auto index = static_cast<std::uint32_t>(cells_.size());
  cells_.emplace_back();
  const Point start = bodies_[first].place;
  Cell cell{.lump = {}, .bounds = {start.x, start.y, start.x, start.y}, .first = first, .last = last};
  const auto absorb = [&](const Body& body, const Box& bounds) {
    cell.lump = {{cell.lump.place.x + body.mass * body.place.x, cell.lump.place.y + body.mass * body.place.y},
                 cell.lump.mass + body.mass};
    cell.bounds = joined(cell.bounds, bounds);
  };
  if (last - first <= leaf_size) {
    leaves_.push_back(index);
    for (const Body& body : std::span(bodies_).subspan(first, last - first))
      absorb(body, {body.place.x, body.place.y, body.place.x, body.place.y});
  } else {
    const std::uint64_t bit = std::bit_floor(keys_[first] ^ keys_[last - 1]);
    const auto middle =
        static_cast<std::uint32_t>(std::partition_point(keys_.begin() + first, keys_.begin() + last,
                                                        [&](std::uint64_t key) { return (key & bit) == 0; }) -
                                   keys_.begin());
    for (const auto& [from, to] : {std::pair(first, middle), std::pair(middle, last)}) {
      const std::size_t child = cells_.size();
      add_cell(from, to);
      absorb(cells_[child].lump, cells_[child].bounds);
    }
  }
  cell.lump.place = {cell.lump.place.x / cell.lump.mass, cell.lump.place.y / cell.lump.mass};
  cell.next = static_cast<std::uint32_t>(cells_.size());
  cells_[index] = cell;
}

[[gnu::noinline]] void Repulsion::push_leaf(const Cell& leaf, std::vector<Body>& sources,
                                            std::span<Point> fields) const {
  sources.clear();
  for (std::uint32_t index = 0; index < cells_.size();) {
    const Cell& cell = cells_[index];
    const float x_gap = gap(leaf.bounds.left, leaf.bounds.right, cell.lump.place.x);
    const float y_gap = gap(leaf.bounds.top, leaf.bounds.bottom, cell.lump.place.y);
    const float size = std::max(cell.bounds.width(), cell.bounds.height());
    if (size * size < x_gap * x_gap + y_gap * y_gap) {
      sources.push_back(cell.lump);
      index = cell.next;
    } else if (cell.next == ++index) {
      sources.insert(sources.end(), bodies_.begin() + cell.first, bodies_.begin() + cell.last);
    }
  }
  for (std::uint32_t first = leaf.first; first < leaf.last; first += 4) {
    const std::uint32_t lanes = std::min(4U, leaf.last - first);
    FourFloats x{};
    FourFloats y{};
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      x[lane] = bodies_[first + lane].place.x;
      y[lane] = bodies_[first + lane].place.y;
    }
    FourFloats x_field{};
    FourFloats y_field{};
    for (const Body& source : sources) {
      const FourFloats x_offset = x - source.place.x;
      const FourFloats y_offset = y - source.place.y;
      const FourFloats strength = source.mass / (x_offset * x_offset + y_offset * y_offset + softening);
      x_field += strength * x_offset;
      y_field += strength * y_offset;
    }
    for (std::uint32_t lane = 0; lane < lanes; ++lane)
      fields[static_cast<std::uint32_t>(keys_[first + lane])] = {x_field[lane], y_field[lane]};
  }
}

void Repulsion::compute(std::span<const Point> places, std::span<const float> masses, std::span<Point> fields,
                        const Context& context) {
  sort_bodies(places, masses);
  cells_.clear();
  leaves_.clear();
  add_cell(0, static_cast<std::uint32_t>(places.size()));
  parallel_blocks(context, leaves_.size(), 256, [&](std::size_t begin, std::size_t end) {
    std::vector<Body> sources;
    sources.reserve(std::min<std::size_t>(places.size(), 512));
    for (std::size_t leaf = begin; leaf < end; ++leaf) push_leaf(cells_[leaves_[leaf]], sources, fields);
  });
}

}  // namespace mesoscope
