#pragma once

#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "graph/partition.hpp"

namespace mesoscope {

/// Points moved to their mean, so that sums of their squares lose no digits.
struct Cloud {
  explicit Cloud(Matrix original);
  Matrix points;
  std::vector<double> origin;
  double variance = 0;  ///< The mean over the columns.

  /// Centres in the original coordinates; with a `sign` of -1, the other way.
  [[nodiscard]] Matrix put_back(Matrix centres, double sign = 1) const;
};

/// A cloud with a copy in single precision, laid out so that distances are taken to many points at once.
class TiledCloud : public Cloud {
 public:
  explicit TiledCloud(Matrix original);

  /// The points, and then as many at the mean as fill the last tile.
  [[nodiscard]] std::size_t padded_count() const { return squares_.size(); }
  /// A length in the copy, times this, is the true one.
  [[nodiscard]] double unit() const { return unit_; }
  /// For each of the points `from`, writes a row of `padded_count` squared distances, in units.
  void squared_distances(std::span<const std::uint32_t> from, float* out) const;
  /// If a row of `point` holds `square` for one point, the most that it can hold for any that is truly as
  /// near.
  [[nodiscard]] float with_doubt(std::uint32_t point, float square) const;

  /// Centres in the form that the searches below take.
  struct Centres {
    const Matrix& exact;
    std::vector<float> rows;  ///< Of each, its squared length and then its coordinates times -2.
  };
  [[nodiscard]] Centres prepare(const Matrix& centres) const;
  /// A block of points begins at a multiple of this.
  static constexpr std::size_t block = 256;
  /// Writes the nearest centre of each point of a block, and of equally near ones the first. This is exact:
  /// where single precision cannot tell, double precision does. `leads`, if given, gets a lower bound on how
  /// much further the next centre is, in units.
  void find_nearest(const Centres& centres, std::size_t begin, GroupId* nearest, float* leads) const;
  /// Likewise for any points, up to a block of them.
  void find_nearest(const Centres& centres, std::span<const std::uint32_t> listed, GroupId* nearest,
                    float* leads) const;

 private:
  [[nodiscard]] GroupId exactly_nearest(const Matrix& centres, std::size_t point) const;

  double unit_ = 1;
  std::vector<float> tiles_;
  std::vector<float> squares_;  ///< Of each point's length.
};

}  // namespace mesoscope
