#include "linalg/operator.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"

namespace mesoscope {
namespace {

constexpr std::size_t tile_width = 8192;

/// A piece of the matrix so narrow that its part of x stays in the near caches. Rows of one length come
/// together, so that the processor can foresee where each ends. They go in fours, whose entries take turns.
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

/// The entries of one row in one tile.
struct Stretch {
  std::uint16_t row, length;
  std::uint32_t entry;
};

Tile make_tile(const SparseSymmetric& matrix, std::span<const Stretch> stretches) {
  std::uint16_t longest = 0;
  std::size_t entries = 0;
  for (const Stretch& stretch : stretches) {
    longest = std::max(longest, stretch.length);
    entries += stretch.length;
  }
  std::vector<std::uint32_t> places(longest + 1);
  for (const Stretch& stretch : stretches) ++places[stretch.length];
  Tile tile{.rows = std::vector<std::uint16_t>(stretches.size()),
            .columns = std::vector<std::uint16_t>(entries),
            .weights = std::vector<double>(matrix.rows.weights.empty() ? 0 : entries)};
  for (std::uint32_t length = 1; length <= longest; ++length) {
    if (places[length] > 0) tile.runs.push_back({places[length], length});
  }
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  std::vector<std::uint32_t> firsts(stretches.size());
  for (const Stretch& stretch : stretches) {
    tile.rows[places[stretch.length]] = stretch.row;
    firsts[places[stretch.length]++] = stretch.entry;
  }
  const auto interleave = [&](auto* out, auto value_of) {
    const std::uint32_t* first = firsts.data();
    for (const auto [count, length] : tile.runs) {
      const std::uint32_t* const last = first + count;
      for (; last - first >= 4; first += 4) {
        for (std::uint32_t at = 0; at < length; ++at) {
          for (std::size_t lane = 0; lane < 4; ++lane) *out++ = value_of(first[lane] + at);
        }
      }
      for (; first != last; ++first) {
        for (std::uint32_t at = 0; at < length; ++at) *out++ = value_of(*first + at);
      }
    }
  };
  interleave(tile.columns.data(), [&](std::uint32_t entry) {
    return (matrix.rows.neighbours[entry] - matrix.begin) % tile_width;
  });
  if (!tile.weights.empty())
    interleave(tile.weights.data(), [&](std::uint32_t entry) { return matrix.rows.weights[entry]; });
  return tile;
}

/// The tiles of the rows `first` to `last`, from left to right over `width` columns.
std::vector<Tile> cut_band(const SparseSymmetric& matrix, std::size_t width, NodeId first, NodeId last) {
  const Adjacency& source = matrix.rows;
  const auto tile_of = [&](std::uint32_t entry) {
    return (source.neighbours[entry] - matrix.begin) / tile_width;
  };
  std::vector<std::vector<Stretch>> stretches((width + tile_width - 1) / tile_width);
  std::vector<std::uint32_t> ends;
  for (NodeId row = first; row < last; ++row) {
    std::uint32_t begin = source.offsets[row];
    const std::uint32_t end = source.offsets[row + 1];
    if (begin == end) continue;
    ends.resize(std::max<std::size_t>(ends.size(), end - begin));
    std::size_t count = 0;
    for (std::uint32_t entry = begin + 1; entry < end; ++entry) {  // With no branch to foresee.
      ends[count] = entry;
      count += tile_of(entry) != tile_of(entry - 1);
    }
    ends[count++] = end;
    for (const std::uint32_t next : std::span(ends).first(count)) {
      stretches[tile_of(begin)].push_back(
          {static_cast<std::uint16_t>(row - first), static_cast<std::uint16_t>(next - begin), begin});
      begin = next;
    }
  }
  std::vector<Tile> tiles;
  for (const std::vector<Stretch>& own : stretches) tiles.push_back(make_tile(matrix, own));
  return tiles;
}

template <bool weighted>
[[gnu::noinline]] void add_product(const Tile& tile, const double* x, double* y) {
  const std::uint16_t* columns = tile.columns.data();
  const double* weights = tile.weights.data();
  // One load fetches four columns, since loads are what limits a product.
  const auto four_terms = [&](std::size_t entry) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t packed = 0;
    std::memcpy(&packed, columns + entry, sizeof packed);
    std::array<double, 4> terms{};
    for (std::size_t lane = 0; lane < 4; ++lane)
      terms[lane] = (weighted ? weights[entry + lane] : 1) * x[packed >> 16 * lane & 0xffff];
    return terms;
  };
  const std::uint16_t* row = tile.rows.data();
  std::size_t entry = 0;
  for (const auto [count, length] : tile.runs) {
    const std::uint16_t* const last = row + count;
    for (; last - row >= 4; row += 4) {  // Four sums that do not wait for each other.
      std::array sums = {y[row[0]], y[row[1]], y[row[2]], y[row[3]]};
#pragma GCC unroll 1
      for (const std::size_t end = entry + 4 * length; entry < end; entry += 4) {
        const std::array terms = four_terms(entry);
        for (std::size_t lane = 0; lane < 4; ++lane) sums[lane] += terms[lane];
      }
      for (std::size_t lane = 0; lane < 4; ++lane) y[row[lane]] = sums[lane];
    }
    for (; row != last; ++row) {
      const std::size_t end = entry + length;
      double sum = y[*row];
      for (; entry + 4 <= end; entry += 4) {
        const std::array terms = four_terms(entry);
        sum += (terms[0] + terms[1]) + (terms[2] + terms[3]);
      }
      for (; entry < end; ++entry) sum += (weighted ? weights[entry] : 1) * x[columns[entry]];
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
    // A taller band uses each part of x more often, but leaves less to share among threads.
    height_ = std::clamp<std::size_t>((size + 7) / 8, 1024, 16384);
    bands_.resize((size + height_ - 1) / height_);
    parallel_blocks(context_, size, height_, [&](std::size_t begin, std::size_t end) {
      bands_[begin / height_] =
          cut_band(source, dense ? octet_sums_.size() : size, matrix.begin + begin, matrix.begin + end);
    });
  }

  void apply(std::span<const double> x, std::span<double> y) {
    for (std::size_t row = 0; row < scale_.size(); ++row) scaled_[row] = scale_[row] * x[row];
    const double* source = scale_.empty() ? x.data() : scaled_.data();
    if (!octet_sums_.empty()) {
      add_up_octets({source, x.size()}, octet_sums_.data());
      source = octet_sums_.data();
    }
    parallel_blocks(context_, y.size(), height_, [&](std::size_t begin, std::size_t end) {
      std::fill(y.data() + begin, y.data() + end, 0);
      const std::vector<Tile>& band = bands_[begin / height_];
      for (std::size_t index = 0; index < band.size(); ++index) {
        (band[index].weights.empty() ? add_product<false> : add_product<true>)(band[index],
                                                                               source + index * tile_width,
                                                                               &y[begin]);
      }
      for (std::size_t row = begin; row < end && !scale_.empty(); ++row) y[row] *= scale_[row];
      for (std::size_t row = begin; row < end && !diagonal_.empty(); ++row) y[row] += diagonal_[row] * x[row];
    });
  }

 private:
  Context context_;
  std::vector<std::vector<Tile>> bands_;
  std::vector<double> scale_, diagonal_, scaled_, octet_sums_;
  std::size_t height_;
};

}  // namespace

Operator sparse_operator(const SparseSymmetric& matrix, const Context& context) {
  return {matrix.end - matrix.begin,
          [tiled = std::make_shared<TiledMatrix>(matrix, context)](
              std::span<const double> x, std::span<double> y) { tiled->apply(x, y); }};
}

}  // namespace mesoscope
