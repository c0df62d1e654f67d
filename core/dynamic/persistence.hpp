#pragma once

#include "dynamic/timeline.hpp"

/// Multislice modularity is the log-posterior of a planted partition model in which a node keeps its group
/// with some probability (Pamfil, Howison, Lambiotte and Porter, doi:10.1137/18M1231304). Fitting that model
/// to a history gives the coupling and the resolution that suit it, and a description length to judge it by.
namespace mesoscope::dynamic {

struct Strengths {
  double resolution = 1;
  double coupling = 1;
};

/// The sums over a history that modularity and the model need.
struct Tally {
  double weight = 0, inside = 0;
  double expected = 0;  ///< The weight inside groups, from the degrees alone.
  double links =
      0;  ///< Between a node's successive appearances, or all pairs of them if layers are unordered.
  double kept = 0;  ///< The links whose two ends are in one group.

  [[nodiscard]] double modularity(Strengths strengths) const {
    return (inside - strengths.resolution * expected + strengths.coupling * kept) /
           (weight + strengths.coupling * links);
  }
};
[[nodiscard]] Tally tally_history(const Timeline& timeline, const History& history);

/// The weight that counts as one independent event: the mean weight of the tie that a unit of weight lies on.
[[nodiscard]] double weight_unit(const Timeline& timeline);

struct PersistenceFit {
  std::optional<Strengths> strengths;        ///< None if the groups are no denser than the rest.
  double inside_rate = 1, between_rate = 1;  ///< Weight over expected weight.
  double edge_saving = 0;                    ///< In nats times the unit of weight, against no groups.
  double label_cost = 0;                     ///< In nats.

  [[nodiscard]] double saving(double unit) const { return edge_saving / unit - label_cost; }
};
[[nodiscard]] PersistenceFit fit_persistence(const Timeline& timeline, const History& history, double unit);

/// How many nats shorter the groups make the description. Ties that merely last from one snapshot to the next
/// are no fresh evidence, and are discounted.
[[nodiscard]] double evidence_for(const Timeline& timeline, const History& history);

}  // namespace mesoscope::dynamic
