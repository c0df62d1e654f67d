#pragma once

#include <algorithm>
#include <string_view>

#include "cluster/kmeans.hpp"

/// The inside of k-means.
namespace mesoscope {

/// Points moved to their mean, so that distances can come from dot products without losing digits.
struct Cloud {
  explicit Cloud(const Matrix& original);
  Matrix points;
  std::vector<double> origin;
  std::vector<double> squares;  ///< Of each point's length.
  double variance = 0;          ///< The mean over the columns.

  /// Centres in the original coordinates; with a `sign` of -1, the other way.
  [[nodiscard]] Matrix put_back(Matrix centres, double sign = 1) const;
};

/// Like `std::erase_if` for the opposite, but with no branch that a processor would have to foresee. The
/// tests come first, in a loop where none waits for the one before.
void keep_if(std::vector<std::uint32_t>& points, auto test) {
  std::vector<std::uint32_t> passed(points.size());
  std::ranges::transform(points, passed.begin(), test);
  std::size_t count = 0;
  for (std::size_t at = 0; at < points.size(); count += passed[at++]) points[count] = points[at];
  points.resize(count);
}

/// Centres laid out so that one pass over a point's coordinates serves eight of them.
class CentrePanel {
 public:
  static constexpr std::size_t width = 8;
  explicit CentrePanel(const Matrix& centres);
  /// How many numbers `distances` writes: the centres, and then infinities.
  [[nodiscard]] std::size_t padded_count() const { return blocks_.rows * width; }
  /// The squared distances from a point, less its own squared length.
  void distances(const double* point, double* out) const;

 private:
  Matrix blocks_;
};

/// One start. Bounds on each point's distances spare most of the work once few points move (Hamerly,
/// doi:10.1137/1.9781611972801.12); the states are exactly those of the plain algorithm.
class Lloyd {
 public:
  Lloyd(const Cloud& cloud, Matrix centres, const Context& context);
  /// Runs until the centres rest. Each state goes to `steps`, if given, the first with the caption `opening`.
  KMeans run(std::vector<Step>* steps, std::string_view opening);

 private:
  std::size_t assign();
  void assign_block(const CentrePanel& panel, std::size_t begin, std::size_t end);
  double move_centres();
  void fill_empty_groups();
  void move_point(std::size_t point, GroupId group);
  [[nodiscard]] double own_distance(std::size_t point) const;
  [[nodiscard]] double inertia() const;
  void record(std::vector<Step>* steps, std::string caption) const;

  const Cloud& cloud_;
  const Context& context_;
  Matrix centres_, sums_;
  std::vector<double> sizes_;
  Partition groups_, nearest_;
  std::vector<double> upper_, lower_;  ///< On each point's distance to its own centre, and to any other.
  std::vector<double> shifts_;         ///< How far each centre has just moved.
  std::vector<double> other_shifts_;   ///< The furthest that any other one has.
  std::vector<double> half_gaps_;      ///< Half the distance from each centre to the next.
};

}  // namespace mesoscope
