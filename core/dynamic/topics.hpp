#pragma once

#include "dynamic/report.hpp"

/// Topic models on networks: a node is a document, its neighbours are its words, and a topic is a group.
namespace mesoscope::dynamic {

struct LdaOptions {
  std::optional<int> k;
  int sweeps = 200;
  double node_prior = 1;
  double topic_prior = 1;
  TimeOptions time;
};
/// Latent Dirichlet allocation on each snapshot alone, or on a static network, by collapsed Gibbs sampling
/// (Henderson and Eliassi-Rad, doi:10.1145/1529282.1529607).
[[nodiscard]] Result lda_groups(const Dataset& data, const LdaOptions& options = {},
                                const Context& context = {});

struct TopicOptions {
  std::optional<int> k;
  double drift = 0.5;
  double node_prior = 1;
  int rounds = 20;
  TimeOptions time;
};
/// The dynamic topic model (Blei and Lafferty, doi:10.1145/1143844.1143859), in which each topic's logits
/// take a Gaussian random walk. Their most probable paths are found by Newton's method.
[[nodiscard]] Result dynamic_topics(const Dataset& data, const TopicOptions& options = {},
                                    const Context& context = {});

/// The result for each node's amounts of each topic in each snapshot. The memberships are their means over
/// time. With `matched`, a topic's column is the same in all snapshots.
[[nodiscard]] Result report_topics(const Dataset& data, const Timeline& timeline,
                                   std::span<const Matrix> amounts, bool matched, const TimeOptions& options);

}  // namespace mesoscope::dynamic
