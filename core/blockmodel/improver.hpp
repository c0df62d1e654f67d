#pragma once

#include <functional>
#include <limits>
#include <map>
#include <optional>

#include "base/context.hpp"
#include "blockmodel/state.hpp"

namespace mesoscope::blockmodel {

class Climber;

/// The ways to guess how groups should be split. All but `clusters` are in splits.hpp.
enum class Split { degree, clusters, profile, spectral, chance };

/// The stages of the search, each of which makes a fit, or changes the first level of one.
class Improver {
 public:
  static constexpr double unreachable = std::numeric_limits<double>::infinity();

  /// With `k`, a fit that has another number of groups is returned as `unreachable` in length.
  Improver(const Model& model, std::optional<int> k, Random& random, const Context& context);

  /// From several times more groups than are likely to be wanted, each of them well knit. With `nested`
  /// they lie under a single group.
  [[nodiscard]] Fit from_below(bool nested);
  /// From one group for each type, by splitting. It finds groups whose nodes avoid each other.
  [[nodiscard]] Fit from_above();
  /// The same for a pattern so faint that greedy moves would lock noise in: the nodes are annealed after each
  /// split, and after each merge on the way back.
  [[nodiscard]] Fit patiently(int sweeps);
  /// From any partition, which is merged whatever the cost until it has at most `most` groups.
  [[nodiscard]] Fit from(Levels levels, GroupId most);

  /// One round: every group is split, the nodes sort themselves out, and groups merge while that pays.
  /// `after_split` may refit the upper levels. The fit changes only for the better.
  void improve(Fit& fit, Split split, const std::function<void(Fit&)>& after_split = {});
  /// Moves nodes at a falling temperature, and then greedily.
  void anneal(Fit& fit, int sweeps);
  /// Merges down to one group, so that `lengths` covers every scale.
  void survey(Fit& fit);

  /// The shortest description met with each number of groups.
  const std::map<GroupId, double>& lengths() const { return lengths_; }
  /// A description longer than this is no place to stop merging.
  void set_bar(double length) { bar_ = length; }

 private:
  void keep(const State& state, Fit& best);
  Fit descend(State& state, Climber& climber, GroupId most = std::numeric_limits<GroupId>::max());

  const Model& model_;
  const Network& network_;
  std::optional<int> k_;
  GroupId fewest_;
  Random& random_;
  const Context& context_;
  std::map<GroupId, double> lengths_;
  double bar_ = unreachable;
};

}  // namespace mesoscope::blockmodel
