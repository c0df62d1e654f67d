#include "linalg/operator.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"

namespace mesoscope {
namespace {

constexpr std::size_t tile_height = 2048;
constexpr std::size_t tile_width = 32768;

/// A piece of the matrix so narrow that its part of x stays in the cache. Rows of one length come together,
/// so that the processor can foresee where each ends.
struct Tile {
  struct Run {
    std::uint32_t rows, length;
  };
  std::vector<Run> runs;
  std::vector<std::uint16_t> rows;
  std::vector<std::uint16_t> columns;
  std::vector<double> weights;
};

constexpr std::size_t octet_patterns = 256;

/// Dense rows of ones, with each eight columns as one entry that names their pattern. A product then looks up
/// sums that it has made once for all the rows (the method of the Four Russians).
Adjacency by_octets(const SparseSymmetric& matrix) {
  Adjacency packed;
  packed.offsets.assign(matrix.begin + 1, 0);
  std::vector<std::uint8_t> patterns((matrix.end - matrix.begin + 7) / 8);
  packed.neighbours.resize(patterns.size() * (matrix.end - matrix.begin) + 1);
  std::uint32_t count = 0;
  for (NodeId row = matrix.begin; row < matrix.end; ++row) {
    std::uint32_t pattern = 0, previous = 0;
    for (const NodeId node : matrix.rows.row(row)) {
      const NodeId column = node - matrix.begin;
      pattern = pattern * (column / 8 == previous) | 1U << column % 8;
      patterns[previous = column / 8] = pattern;
    }
    for (std::size_t octet = 0; octet < patterns.size(); ++octet) {
      packed.neighbours[count] = matrix.begin + octet * octet_patterns + patterns[octet];
      count += std::exchange(patterns[octet], 0) != 0;
    }
    packed.offsets.push_back(count);
  }
  return packed;
}

[[gnu::noinline]] void add_up_octets(std::span<const double> x, double* sums) {
  for (std::size_t column = 0; column < x.size(); ++column) {
    double* own = sums + column / 8 * octet_patterns;
    const std::size_t bit = 1U << column % 8;
    std::transform(own, own + bit, own + bit, [value = x[column]](double sum) { return sum + value; });
  }
}

/// The tiles of the rows `first` to `last`, from left to right over `width` columns.
std::vector<Tile> cut_band(const SparseSymmetric& matrix, std::size_t width, NodeId first, NodeId last) {
  constexpr std::size_t longest = 128;
  const Adjacency& source = matrix.rows;
  struct Stretch {
    std::uint32_t row, length, entry;
  };
  std::vector<Tile> tiles((width + tile_width - 1) / tile_width);
  std::vector<std::vector<Stretch>> stretches(tiles.size());
  for (NodeId row = first; row < last; ++row) {
    const NodeId* const end = source.neighbours.data() + source.offsets[row + 1];
    for (const NodeId* at = end - source.degree(row); at != end;) {
      const std::size_t tile = (*at - matrix.begin) / tile_width;
      const NodeId* next =
          tile + 1 == tiles.size() ? end : std::lower_bound(at, end, matrix.begin + (tile + 1) * tile_width);
      stretches[tile].push_back({row - first, static_cast<std::uint32_t>(next - at),
                                 static_cast<std::uint32_t>(at - source.neighbours.data())});
      at = next;
    }
  }
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    std::array<std::uint32_t, longest + 2> places{};
    std::size_t entries = 0;
    for (const Stretch& stretch : stretches[index]) {
      ++places[std::min<std::size_t>(longest, stretch.length) + 1];
      entries += stretch.length;
    }
    std::partial_sum(places.begin(), places.end(), places.begin());
    std::vector<Stretch> sorted(stretches[index].size());
    for (const Stretch& stretch : stretches[index])
      sorted[places[std::min<std::size_t>(longest, stretch.length)]++] = stretch;
    Tile& tile = tiles[index];
    tile.columns.resize(entries);
    std::uint16_t* column = tile.columns.data();
    for (const auto& [row, length, entry] : sorted) {
      if (tile.runs.empty() || tile.runs.back().length != length) tile.runs.push_back({0, length});
      ++tile.runs.back().rows;
      tile.rows.push_back(row);
      column = std::transform(&source.neighbours[entry], &source.neighbours[entry] + length, column,
                              [begin = matrix.begin](NodeId node) { return (node - begin) % tile_width; });
      if (!source.weights.empty())
        tile.weights.insert(tile.weights.end(), &source.weights[entry], &source.weights[entry] + length);
    }
  }
  return tiles;
}

template <bool weighted>
[[gnu::noinline]] void add_product(const Tile& tile, const double* x, double* y) {
  const std::uint16_t* columns = tile.columns.data();
  const double* weights = tile.weights.data();
  const auto term = [&](std::size_t entry) {
    return weighted ? weights[entry] * x[columns[entry]] : x[columns[entry]];
  };
  const std::uint16_t* row = tile.rows.data();
  std::size_t entry = 0;
  for (const auto [count, length] : tile.runs) {
    const std::uint16_t* const last = row + count;
    for (; last - row >= 4; row += 4, entry += 3 * length) {  // Four sums that do not wait for each other.
      std::array sums = {y[row[0]], y[row[1]], y[row[2]], y[row[3]]};
#pragma GCC unroll 1
      for (const std::size_t end = entry + length; entry < end; ++entry) {
        for (std::size_t lane = 0; lane < 4; ++lane) sums[lane] += term(entry + lane * length);
      }
      for (std::size_t lane = 0; lane < 4; ++lane) y[row[lane]] = sums[lane];
    }
    for (; row != last; ++row) {
      const std::size_t end = entry + length;
      double sum = y[*row];
      for (; entry + 4 <= end; entry += 4)
        sum += (term(entry) + term(entry + 1)) + (term(entry + 2) + term(entry + 3));
      for (; entry < end; ++entry) sum += term(entry);
      y[*row] = sum;
    }
  }
}

class TiledMatrix {
 public:
  TiledMatrix(const SparseSymmetric& matrix, const Context& context) : context_(context) {
    const std::size_t size = matrix.end - matrix.begin;
    const std::size_t entries = matrix.rows.offsets[matrix.end] - matrix.rows.offsets[matrix.begin];
    // Waking threads costs more than a small product does.
    if (entries < 100'000) context_.threads = 1;
    if (!matrix.scale.empty())
      scale_.assign(matrix.scale.begin() + matrix.begin, matrix.scale.begin() + matrix.end);
    if (!matrix.diagonal.empty())
      diagonal_.assign(matrix.diagonal.begin() + matrix.begin, matrix.diagonal.begin() + matrix.end);
    scaled_ = scale_;
    const bool dense =
        matrix.rows.weights.empty() && entries / std::max<std::size_t>(size, 1) > 64 + size / 8;
    if (dense) octet_sums_.resize((size + 7) / 8 * octet_patterns);
    const Adjacency packed = dense ? by_octets(matrix) : Adjacency();
    const SparseSymmetric source{dense ? packed : matrix.rows, {}, {}, matrix.begin, matrix.end};
    width_ = dense ? octet_sums_.size() : size;
    bands_.resize((size + tile_height - 1) / tile_height);
    parallel_blocks(context_, size, tile_height, [&](std::size_t begin, std::size_t end) {
      bands_[begin / tile_height] = cut_band(source, width_, matrix.begin + begin, matrix.begin + end);
    });
  }

  void apply(std::span<const double> x, std::span<double> y) {
    for (std::size_t row = 0; row < scale_.size(); ++row) scaled_[row] = scale_[row] * x[row];
    const double* source = scale_.empty() ? x.data() : scaled_.data();
    if (!octet_sums_.empty()) {
      add_up_octets({source, x.size()}, octet_sums_.data());
      source = octet_sums_.data();
    }
    std::ranges::fill(y, 0);
    for (std::size_t left = 0; left < width_; left += tile_width) {
      parallel_for(context_, bands_.size(), [&](std::size_t band) {
        const Tile& tile = bands_[band][left / tile_width];
        (tile.weights.empty() ? add_product<false> : add_product<true>)(tile, source + left,
                                                                        &y[band * tile_height]);
      });
    }
    for (std::size_t row = 0; row < scale_.size(); ++row) y[row] *= scale_[row];
    for (std::size_t row = 0; row < diagonal_.size(); ++row) y[row] += diagonal_[row] * x[row];
  }

 private:
  Context context_;
  std::vector<std::vector<Tile>> bands_;
  std::vector<double> scale_, diagonal_, scaled_, octet_sums_;
  std::size_t width_;
};

}  // namespace

Operator sparse_operator(const SparseSymmetric& matrix, const Context& context) {
  return {matrix.end - matrix.begin,
          [tiled = std::make_shared<TiledMatrix>(matrix, context)](
              std::span<const double> x, std::span<double> y) { tiled->apply(x, y); }};
}

}  // namespace mesoscope
