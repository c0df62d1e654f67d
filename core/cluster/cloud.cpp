#include "cluster/cloud.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "linalg/dense.hpp"
#include "linalg/kernels.hpp"
#include "linalg/wide.hpp"

namespace mesoscope {
namespace {

/// A tile holds this many points, one axis after another.
constexpr std::size_t tile_width = 8 * vectors_abreast;
constexpr std::size_t widest_tile = 16;
constexpr float rounding = 0x1p-24F;
/// Covers what underflows.
constexpr float tiny = 1e-30F;

std::size_t place_in_tiles(std::size_t point, std::size_t dimensions) {
  return (point - point % tile_width) * dimensions + point % tile_width;
}

/// Writes the squared distances from `height` of the rows to the points of a tile.
template <std::size_t height>
[[gnu::always_inline]] inline void measure_tile(const float* tile, const float* rows, std::size_t dimensions,
                                                float* out, std::size_t out_step) {
  Floats sums[height][vectors_abreast] = {};
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    for (std::size_t part = 0; part < vectors_abreast; ++part) {
      for (std::size_t row = 0; row < height; ++row) {
        const Floats gaps = wide(tile + axis * tile_width + 8 * part) - rows[row * dimensions + axis];
        sums[row][part] += gaps * gaps;
      }
    }
  }
  for (std::size_t row = 0; row < height; ++row) {
    for (std::size_t part = 0; part < vectors_abreast; ++part)
      wide(out + row * out_step + 8 * part) = sums[row][part];
  }
}

MESOSCOPE_WIDE void measure_tiles(const float* tiles, std::size_t count, std::size_t dimensions,
                                  const float* rows, std::size_t height, float* out) {
  for (std::size_t first = 0; first < count; first += tile_width) {
    const float* tile = tiles + first * dimensions;
    std::size_t row = 0;
    for (; row + 4 <= height; row += 4)
      measure_tile<4>(tile, rows + row * dimensions, dimensions, out + row * count + first, count);
    for (; row < height; ++row)
      measure_tile<1>(tile, rows + row * dimensions, dimensions, out + row * count + first, count);
  }
}

/// For eight points, the two least of their squared distances so far, less their own squared lengths.
struct Race {
  Floats least, second;
  Integers leader;
};

/// Enters `height` centres, from the one numbered `first`, in the races of a tile.
template <std::size_t height>
[[gnu::always_inline]] inline void enter_centres(const float* tile, std::size_t dimensions,
                                                 const float* centres, std::size_t first, Race* races) {
  const std::size_t step = dimensions + 1;
  centres += first * step;
  Floats sums[height][vectors_abreast];
  for (std::size_t row = 0; row < height; ++row) {
    for (std::size_t part = 0; part < vectors_abreast; ++part)
      sums[row][part] = centres[row * step] - Floats{};
  }
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    for (std::size_t part = 0; part < vectors_abreast; ++part) {
      for (std::size_t row = 0; row < height; ++row)
        sums[row][part] += wide(tile + axis * tile_width + 8 * part) * centres[row * step + axis + 1];
    }
  }
  for (std::size_t part = 0; part < vectors_abreast; ++part) {
    Race& race = races[part];
    for (std::size_t row = 0; row < height; ++row) {
      const Floats sum = sums[row][part];
      const Floats loser = race.least > sum ? race.least : sum;
      race.leader = race.least > sum ? static_cast<std::int32_t>(first + row) + Integers{} : race.leader;
      race.second = loser < race.second ? loser : race.second;
      race.least = sum < race.least ? sum : race.least;
    }
  }
}

/// Writes for whole tiles, and `no_group` where rounding could have decided. Returns whether it ever could.
MESOSCOPE_WIDE bool race_tiles(const float* tiles, const float* squares, std::size_t count,
                               std::size_t dimensions, const float* centres, std::size_t k, GroupId* nearest,
                               float* leads) {
  // A sum is off by at most (d + 3) u (|c|² + 2 |x| |c|) (Higham, doi:10.1137/1.9780898718027, section 3.1),
  // and |c| is at most |x| plus the distance.
  const float error_rate = 6 * static_cast<float>(dimensions + 4) * rounding;
  Integers signs{};
  std::array<float, TiledCloud::block> near_squares, far_squares;
  for (std::size_t first = 0; first < count; first += tile_width) {
    Race races[vectors_abreast];
    for (Race& race : races) race = {Floats{} + INFINITY, Floats{} + INFINITY, Integers{}};
    std::size_t centre = 0;
    for (; centre + 4 <= k; centre += 4)
      enter_centres<4>(tiles + first * dimensions, dimensions, centres, centre, races);
    for (; centre + 2 <= k; centre += 2)
      enter_centres<2>(tiles + first * dimensions, dimensions, centres, centre, races);
    if (centre < k) enter_centres<1>(tiles + first * dimensions, dimensions, centres, centre, races);
    for (std::size_t part = 0; part < vectors_abreast; ++part) {
      const std::size_t at = first + 8 * part;
      const Floats own = wide(squares + at), error = error_rate * own + tiny;
      const Floats near = (races[part].least + own) * (1 + error_rate) + error;
      const Floats far = (races[part].second + own) * (1 - error_rate) - error;
      signs |= wide(nearest + at) = near < far ? races[part].leader : no_group + Integers{};
      wide(&near_squares[at]) = near < far ? near : Floats{};
      wide(&far_squares[at]) = near < far ? far : Floats{};
    }
  }
  for (std::size_t at = 0; at < count && leads != nullptr; ++at)
    leads[at] = std::sqrt(far_squares[at]) - std::sqrt(near_squares[at]);
  std::int32_t sign = 0;
  for (std::size_t lane = 0; lane < 8; ++lane) sign |= signs[lane];
  return sign < 0;
}

}  // namespace

Cloud::Cloud(Matrix original) : points(std::move(original)), origin(centre_columns(points)) {
  variance = dot(points.values.data(), points.values.data(), points.values.size()) /
             std::max<double>(1, static_cast<double>(points.values.size()));
}

Matrix Cloud::put_back(Matrix centres, double sign) const {
  for (std::size_t row = 0; row < centres.rows; ++row)
    add_multiple(centres.row(row).data(), sign, origin.data(), origin.size());
  return centres;
}

TiledCloud::TiledCloud(Matrix original)
    : Cloud(std::move(original)),
      unit_(variance > 0 ? std::sqrt(variance) : 1),
      tiles_(padded(points.rows, widest_tile) * points.columns),
      squares_(padded(points.rows, widest_tile)) {
  const double scale = 1 / unit_;
  const std::size_t dimensions = points.columns;
  for (std::size_t first = 0; first < points.rows; first += tile_width) {
    const std::size_t count = std::min(tile_width, points.rows - first);
    float* __restrict squares = &squares_[first];
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
      float* __restrict lanes = &tiles_[first * dimensions + axis * tile_width];
      for (std::size_t lane = 0; lane < count; ++lane)
        lanes[lane] = static_cast<float>(scale * points(first + lane, axis));
      for (std::size_t lane = 0; lane < tile_width; ++lane) squares[lane] += lanes[lane] * lanes[lane];
    }
  }
}

void TiledCloud::squared_distances(std::span<const std::uint32_t> from, float* out) const {
  const std::size_t dimensions = points.columns;
  std::vector<float> rows(from.size() * dimensions);
  for (std::size_t row = 0; row < from.size(); ++row) {
    for (std::size_t axis = 0; axis < dimensions; ++axis)
      rows[row * dimensions + axis] = tiles_[place_in_tiles(from[row], dimensions) + axis * tile_width];
  }
  measure_tiles(tiles_.data(), padded_count(), dimensions, rows.data(), from.size(), out);
}

float TiledCloud::with_doubt(std::uint32_t point, float square) const {
  // Rounding moves each point by a share of its length, and then spoils the sum by a share of itself. It may
  // have lowered the one square and raised the other.
  const float reach = std::sqrt(square + tiny) + 8 * rounding * std::sqrt(squares_[point]);
  return reach * reach * (1 + 4 * static_cast<float>(points.columns + 8) * rounding);
}

TiledCloud::Centres TiledCloud::prepare(const Matrix& centres) const {
  Centres prepared{centres, std::vector<float>(centres.rows * (centres.columns + 1))};
  float* entry = prepared.rows.data();
  const double scale = 1 / unit_;
  for (std::size_t centre = 0; centre < centres.rows; ++centre) {
    const double* row = centres.row(centre).data();
    *entry++ = static_cast<float>(dot(row, row, centres.columns) * scale * scale);
    for (std::size_t axis = 0; axis < centres.columns; ++axis)
      *entry++ = static_cast<float>(-2 * scale * row[axis]);
  }
  return prepared;
}

void TiledCloud::find_nearest(const Centres& centres, std::size_t begin, GroupId* nearest,
                              float* leads) const {
  const std::size_t count = std::min(block, points.rows - begin);
  if (!race_tiles(&tiles_[begin * points.columns], &squares_[begin], count, points.columns,
                  centres.rows.data(), centres.exact.rows, nearest, leads))
    return;
  for (std::size_t at = 0; at < count; ++at) {
    if (nearest[at] == no_group) nearest[at] = exactly_nearest(centres.exact, begin + at);
  }
}

void TiledCloud::find_nearest(const Centres& centres, std::span<const std::uint32_t> listed, GroupId* nearest,
                              float* leads) const {
  const std::size_t dimensions = points.columns, count = padded(listed.size(), tile_width);
  const auto tiles = std::make_unique_for_overwrite<float[]>(count * dimensions);
  std::array<float, block> squares;
  for (std::size_t at = 0; at < count; ++at) {
    const std::uint32_t point = listed[std::min(at, listed.size() - 1)];
    const float* from = &tiles_[place_in_tiles(point, dimensions)];
    float* to = &tiles[place_in_tiles(at, dimensions)];
    for (std::size_t axis = 0; axis < dimensions; ++axis) to[axis * tile_width] = from[axis * tile_width];
    squares[at] = squares_[point];
  }
  if (!race_tiles(tiles.get(), squares.data(), listed.size(), dimensions, centres.rows.data(),
                  centres.exact.rows, nearest, leads))
    return;
  for (std::size_t at = 0; at < listed.size(); ++at) {
    if (nearest[at] == no_group) nearest[at] = exactly_nearest(centres.exact, listed[at]);
  }
}

GroupId TiledCloud::exactly_nearest(const Matrix& centres, std::size_t point) const {
  std::pair<double, GroupId> best(INFINITY, 0);
  for (std::size_t centre = 0; centre < centres.rows; ++centre)
    best = std::min(best,
                    {squared_distance(points.row(point).data(), centres.row(centre).data(), points.columns),
                     static_cast<GroupId>(centre)});
  return best.second;
}

}  // namespace mesoscope
