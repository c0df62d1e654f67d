#pragma once

#include "method/parameter.hpp"
#include "spectral/block_matrix.hpp"
#include "spectral/embed.hpp"
#include "spectral/laplacian.hpp"
#include "spectral/points.hpp"
#include "spectral/ratios.hpp"

/// The settings of each spectral method.
namespace mesoscope {

[[nodiscard]] Parameters<EmbeddingOptions> adjacency_embedding_parameters();
[[nodiscard]] Parameters<EmbeddingOptions> laplacian_embedding_parameters();
[[nodiscard]] Parameters<WalkEmbeddingOptions> walk_embedding_parameters();
[[nodiscard]] Parameters<RatioOptions> ratio_parameters();
[[nodiscard]] Parameters<ScorePlusOptions> score_plus_parameters();
[[nodiscard]] Parameters<ProximityOptions> proximity_parameters();
[[nodiscard]] Parameters<SpectralOptions> spectral_parameters();
[[nodiscard]] Parameters<BisectionOptions> bisection_parameters();
[[nodiscard]] Parameters<PointOptions> kmeans_parameters();
[[nodiscard]] Parameters<PointOptions> mixture_parameters();
[[nodiscard]] Parameters<BlockMatrixOptions> block_matrix_parameters();

}  // namespace mesoscope
