#pragma once

#include "cluster/mixture.hpp"
#include "spectral/node2vec.hpp"
#include "spectral/survey.hpp"

/// Embed, then cluster: any of three embeddings, with k-means or a Gaussian mixture.
namespace mesoscope {

enum class Clustering { kmeans, gmm };
enum class Ranks { none, nonzero, all, zero_boost };

struct ClusteringOptions {
  CountOptions count;
  Clustering clustering = Clustering::kmeans;
  std::optional<Covariance> covariance;
  bool unit_rows = true;
  Ranks ranks = Ranks::none;
};

struct EmbeddingOptions {
  ClusteringOptions groups;
  std::optional<int> dimensions;
  std::optional<int> elbow;
  bool augment = true;                   ///< The adjacency embedding only.
  std::optional<double> regularisation;  ///< The Laplacian one only. Unset: `usual_ridge`.
  int solver_steps = default_solver_steps;
};
[[nodiscard]] Result adjacency_embedding_groups(const Dataset& data, const EmbeddingOptions& options,
                                                const Context& context = {});
[[nodiscard]] Result laplacian_embedding_groups(const Dataset& data, const EmbeddingOptions& options,
                                                const Context& context = {});

struct WalkEmbeddingOptions {
  ClusteringOptions groups;
  Node2VecOptions walks;
};
[[nodiscard]] Result walk_embedding_groups(const Dataset& data, const WalkEmbeddingOptions& options,
                                           const Context& context = {});

/// Each weight replaced by its rank, scaled to below 1. Equal weights share their mean rank.
/// @throws DataError for a negative weight.
[[nodiscard]] Graph pass_to_ranks(const Graph& graph, Ranks ranks);

}  // namespace mesoscope
