#include "linalg/tridiagonal.hpp"

#include <cmath>
#include <utility>

#include "base/parallel.hpp"
#include "linalg/wide.hpp"

namespace mesoscope {
namespace {

/// So many vectors are made at once.
constexpr std::size_t abreast = 16;

/// Undoes `count` rotations of neighbouring rows, which end at `rotations`.
MESOSCOPE_WIDE void turn_back(const double* rotations, std::size_t count, double* rows) {
  Doubles upper[abreast / 4];
  for (std::size_t part = 0; part < abreast / 4; ++part) upper[part] = wide(rows + 4 * part);
  for (; count > 0; --count, rows += abreast) {
    const double cosine = *--rotations, sine = *--rotations;
    for (std::size_t part = 0; part < abreast / 4; ++part) {
      const Doubles lower = wide(rows + abreast + 4 * part);
      wide(rows + 4 * part) = cosine * upper[part] + sine * lower;
      upper[part] = cosine * lower - sine * upper[part];
    }
  }
  for (std::size_t part = 0; part < abreast / 4; ++part) wide(rows + 4 * part) = upper[part];
}

}  // namespace

TridiagonalEigen::TridiagonalEigen(std::vector<double> diagonal, std::vector<double> beside, double norm,
                                   const Context& context)
    : last_entries_(diagonal.size()) {
  const std::size_t size = diagonal.size();
  beside[size - 1] = 0;
  last_entries_.back() = 1;
  rotations_.reserve(2 * size * size);
  for (std::size_t low = 0; low < size; ++low) {
    context.checkpoint();
    for (int sweep = 0; sweep < 100; ++sweep) {
      std::size_t high = low;
      while (std::abs(beside[high]) > 0x1p-54 * norm) ++high;
      if (high == low) break;
      sweeps_.emplace_back(low, high);
      const double half_gap = (diagonal[low + 1] - diagonal[low]) / (2 * beside[low]);
      double pivot = diagonal[high] - diagonal[low] +
                     beside[low] / (half_gap + std::copysign(std::sqrt(half_gap * half_gap + 1), half_gap));
      double sine = 1, cosine = 1, moved = 0;
      rotations_.resize(rotations_.size() + 2 * (high - low));
      double* rotation = &rotations_[rotations_.size() - 2 * (high - low)];
      for (std::size_t at = high; at-- > low;) {
        const double bulge = sine * beside[at], kept = cosine * beside[at];
        const double radius = beside[at + 1] = std::sqrt(bulge * bulge + pivot * pivot);
        *rotation++ = sine = radius > 0 ? bulge / radius : 0;
        *rotation++ = cosine = radius > 0 ? pivot / radius : 1;
        const double entry = diagonal[at + 1] - moved;
        const double mixed = (diagonal[at] - entry) * sine + 2 * cosine * kept;
        moved = sine * mixed;
        diagonal[at + 1] = entry + moved;
        pivot = cosine * mixed - kept;
        const double upper = last_entries_[at], lower = last_entries_[at + 1];
        last_entries_[at + 1] = sine * upper + cosine * lower;
        last_entries_[at] = cosine * upper - sine * lower;
      }
      diagonal[low] -= moved;
      beside[low] = pivot;
      beside[high] = 0;
    }
  }
  values_ = std::move(diagonal);
}

Matrix TridiagonalEigen::vectors(std::span<const std::uint32_t> places, const Context& context) const {
  Matrix result(places.size(), values_.size());
  parallel_blocks(context, places.size(), abreast, [&](std::size_t begin, std::size_t end) {
    Matrix columns(values_.size(), abreast);
    for (std::size_t index = begin; index < end; ++index) columns(places[index], index - begin) = 1;
    const double* rotations = rotations_.data() + rotations_.size();
    for (std::size_t sweep = sweeps_.size(); sweep-- > 0;) {
      const auto [low, high] = sweeps_[sweep];
      turn_back(rotations, high - low, &columns(low, 0));
      rotations -= 2 * (high - low);
    }
    for (std::size_t index = begin; index < end; ++index) {
      for (std::size_t at = 0; at < values_.size(); ++at) result(index, at) = columns(at, index - begin);
    }
  });
  return result;
}

}  // namespace mesoscope
