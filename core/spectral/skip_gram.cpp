#include "spectral/skip_gram.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "base/math.hpp"
#include "linalg/wide.hpp"

namespace mesoscope {
namespace {

constexpr std::size_t cache_line = 64 / sizeof(float);
/// The logistic function is looked up between minus and plus this.
constexpr float reach = 8;
constexpr float bins_per_unit = 64;
constexpr float bin_count = 2 * reach * bins_per_unit;
/// Larger windows are taken in parts, since so many pairs in one step could overshoot.
constexpr std::size_t most_around = 16;

struct Window {
  float* const* inputs;
  float* const* outputs;  ///< The centre's first, and then its again up to a multiple of six.
  std::size_t input_count, output_count, width;
};

/// The sums of the lanes of each of three vectors, and a spare one.
[[gnu::always_inline]] inline FourFloats lane_sums(const Floats* vectors) {
  FourFloats halves[3];
  for (std::size_t index = 0; index < 3; ++index) {
    const Floats& lanes = vectors[index];
    halves[index] =
        __builtin_shufflevector(lanes, lanes, 0, 1, 2, 3) + __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7);
  }
  const FourFloats first = __builtin_shufflevector(halves[0], halves[1], 0, 4, 1, 5) +
                           __builtin_shufflevector(halves[0], halves[1], 2, 6, 3, 7);
  const FourFloats last = __builtin_shufflevector(halves[2], halves[0], 0, 4, 1, 5) +
                          __builtin_shufflevector(halves[2], halves[0], 2, 6, 3, 7);
  return __builtin_shufflevector(first, last, 0, 1, 4, 5) + __builtin_shufflevector(first, last, 2, 3, 6, 7);
}

/// Writes for each input a row of steps, one for each output: the slope of the likelihood times the rate.
MESOSCOPE_WIDE void find_steps(const Window& window, const float* logistic, float rate, float* steps) {
  constexpr std::size_t abreast = 3 * vectors_abreast;
  // Adding this rounds to a whole number, and leaves it in the lowest bits.
  constexpr float shifter = 0x1p23F;
  const std::size_t row_step = padded(window.output_count, 6);
  for (std::size_t first = 0; first < window.output_count; first += abreast) {
    for (std::size_t index = 0; index < window.input_count; ++index) {
      const float* input = window.inputs[index];
      Floats sums[abreast] = {};
      for (std::size_t at = 0; at < window.width; at += 8) {
        for (std::size_t output = 0; output < abreast; ++output)
          sums[output] += wide(input + at) * wide(window.outputs[first + output] + at);
      }
      for (std::size_t from = 0; from < abreast; from += 3) {
        FourFloats bins = lane_sums(sums + from) * bins_per_unit + (reach * bins_per_unit + 0.5F);
        bins = bins > 0 ? bins : FourFloats{};
        bins = (bins < bin_count + 1 ? bins : bin_count + 1 + FourFloats{}) + shifter;
        FourIntegers places;
        std::memcpy(&places, &bins, sizeof places);
        for (std::size_t lane = 0; lane < 3; ++lane) {
          const std::size_t output = first + from + lane;
          steps[index * row_step + output] =
              rate * ((output == 0 ? 1.0F : 0.0F) - logistic[places[lane] & 0xffff]);
        }
      }
    }
  }
}

/// Takes the steps in `abreast` times eight of the dimensions, for as long as so many are left from `at` on.
template <std::size_t abreast>
[[gnu::always_inline]] inline void take_steps_in(std::size_t& at, const Window& window, const float* steps,
                                                 float* changes) {
  const std::size_t row_step = padded(window.output_count, 6);
  for (; at + 8 * abreast <= window.width; at += 8 * abreast) {
    for (std::size_t input = 0; input < window.input_count; ++input) {
      Floats sums[abreast] = {};
      for (std::size_t output = 0; output < window.output_count; ++output) {
        const float step = steps[input * row_step + output];
        for (std::size_t part = 0; part < abreast; ++part)
          sums[part] += step * wide(window.outputs[output] + at + 8 * part);
      }
      for (std::size_t part = 0; part < abreast; ++part)
        wide(changes + 8 * (input * abreast + part)) = sums[part];
    }
    for (std::size_t output = 0; output < window.output_count; ++output) {
      float* row = window.outputs[output] + at;
      Floats sums[abreast];
      for (std::size_t part = 0; part < abreast; ++part) sums[part] = wide(row + 8 * part);
      for (std::size_t input = 0; input < window.input_count; ++input) {
        const float step = steps[input * row_step + output];
        for (std::size_t part = 0; part < abreast; ++part)
          sums[part] += step * wide(window.inputs[input] + at + 8 * part);
      }
      for (std::size_t part = 0; part < abreast; ++part) wide(row + 8 * part) = sums[part];
    }
    for (std::size_t input = 0; input < window.input_count; ++input) {
      float* row = window.inputs[input] + at;
      for (std::size_t part = 0; part < abreast; ++part)
        wide(row + 8 * part) += wide(changes + 8 * (input * abreast + part));
    }
  }
}

MESOSCOPE_WIDE void take_steps(const Window& window, const float* steps, float* changes) {
  std::size_t at = 0;
  take_steps_in<4 * vectors_abreast>(at, window, steps, changes);
  take_steps_in<1>(at, window, steps, changes);
}

}  // namespace

SkipGram::SkipGram(NodeId node_count, std::size_t dimensions, Random random)
    : node_count_(node_count),
      dimensions_(dimensions),
      width_(padded(dimensions, 8)),
      storage_(2 * width_ * node_count + cache_line),
      changes_(most_around * 32 * vectors_abreast) {
  void* begin = storage_.data();
  std::size_t room = cache_line * sizeof(float);
  rows_ = static_cast<float*>(std::align(room, 0, begin, room));
  for (NodeId node = 0; node < node_count; ++node) {
    for (std::size_t axis = 0; axis < dimensions; ++axis)
      input(node)[axis] = static_cast<float>(random.uniform(-0.5, 0.5) / static_cast<double>(dimensions));
  }
  logistic_.push_back(0);
  for (int bin = 0; bin < static_cast<int>(bin_count); ++bin)
    logistic_.push_back(static_cast<float>(math::logistic((bin + 0.5) / bins_per_unit - reach)));
  logistic_.push_back(1);
}

[[gnu::noinline]] void SkipGram::learn(NodeId centre, std::span<const NodeId> around,
                                       std::span<const NodeId> negatives, float rate) {
  outputs_.assign(padded(negatives.size() + 1, 6), output(centre));
  std::size_t count = 1;
  for (const NodeId negative : negatives) {
    if (negative != centre) outputs_[count++] = output(negative);
  }
  steps_.resize(most_around * outputs_.size());
  for (std::size_t first = 0; first < around.size(); first += most_around) {
    std::array<float*, most_around> inputs;
    const Window window{inputs.data(), outputs_.data(), std::min(most_around, around.size() - first), count,
                        width_};
    for (std::size_t index = 0; index < window.input_count; ++index)
      inputs[index] = input(around[first + index]);
    find_steps(window, logistic_.data(), rate, steps_.data());
    take_steps(window, steps_.data(), changes_.data());
  }
}

void SkipGram::expect(NodeId node, std::span<const NodeId> negatives) const {
  for (std::size_t at = 0; at < width_; at += cache_line) {
    __builtin_prefetch(input(node) + at);
    __builtin_prefetch(output(node) + at);
    for (const NodeId negative : negatives) __builtin_prefetch(output(negative) + at);
  }
}

Matrix SkipGram::positions() const {
  Matrix matrix(node_count_, dimensions_);
  for (NodeId node = 0; node < node_count_; ++node) std::copy_n(input(node), dimensions_, &matrix(node, 0));
  return matrix;
}

}  // namespace mesoscope
