#pragma once

#include <string_view>

#include "cluster/cloud.hpp"
#include "cluster/kmeans.hpp"

namespace mesoscope {

/// One start of k-means. With many centres, a bound on each point's lead spares most of the work once few
/// points move (Hamerly, doi:10.1137/1.9781611972801.12); the states are exactly those of the plain
/// algorithm.
class Lloyd {
 public:
  Lloyd(const TiledCloud& cloud, Matrix centres, const Context& context);
  /// Runs until the centres rest. Each state goes to `steps`, if given: the first with the caption `opening`,
  /// or not at all if that is empty.
  KMeans run(std::vector<Step>* steps = nullptr, std::string_view opening = {});
  /// Runs only until they move slowly, which is enough to compare one start with another.
  KMeans run_roughly(std::vector<Step>* steps = nullptr, std::string_view opening = {});

 private:
  KMeans settle(bool roughly, std::vector<Step>* steps, std::string_view opening);
  std::size_t assign();
  void assign_block(const TiledCloud::Centres& centres, std::size_t begin, std::size_t end);
  bool move_centres(bool roughly);
  void fill_empty_groups();
  void move_point(std::size_t point, GroupId group);
  [[nodiscard]] double own_distance(std::size_t point) const;
  [[nodiscard]] double inertia() const;
  void record(std::vector<Step>& steps, std::string caption) const;

  const TiledCloud& cloud_;
  const Context& context_;
  Matrix centres_, sums_;
  std::vector<double> sizes_;
  Partition groups_, nearest_;
  /// Each point is at least this much nearer to its own centre than to any other. Empty with few centres,
  /// where measuring costs less than bookkeeping.
  std::vector<float> leads_;
  std::vector<float> losses_;  ///< The most that the last move of the centres took from a lead in each group.
};

}  // namespace mesoscope
