#pragma once

#include <optional>
#include <string>

#include "base/context.hpp"
#include "graph/dataset.hpp"

/// Random graphs whose edges are independent. Only the edges that come up cost time, not the pairs.
/// All of these throw UsageError for settings that contradict each other or would not fit in memory.
namespace mesoscope {

struct RandomGraphOptions {
  int nodes = 200;
  double mean_degree = 8;
  std::optional<double> probability;
  bool directed = false;
};
[[nodiscard]] Dataset erdos_renyi_graph(const RandomGraphOptions& options, const Context& context = {});

/// How nodes are shared out among planted groups.
struct PlantedGroups {
  int nodes = 120;
  int k = 3;
  std::string sizes;  ///< Such as "50,40,30", in place of `nodes` and `k`.
  bool shuffle = false;
};

struct BlockGraphOptions {
  PlantedGroups groups;
  double inside = 0.3;
  double between = 0.05;
  std::string matrix;  ///< Such as "0.6,0.2;0.2,0.6", in place of `inside` and `between`.
  bool directed = false;
};
[[nodiscard]] Dataset block_graph(const BlockGraphOptions& options, const Context& context = {});

/// The edges of a block model with these groups and propensities. If `chances` is empty, the options give
/// them.
[[nodiscard]] EdgeList draw_block_edges(const BlockGraphOptions& options, const Matrix& chances,
                                        NodeLists members, const std::vector<double>& theta,
                                        const Context& context);

struct CorrectedBlockGraphOptions {
  BlockGraphOptions blocks;
  double exponent = 2.5;
  double hub_ratio = 10;
  std::string propensities;  ///< A row "low,high" for each group, in place of the power law.
};
/// The chance of an edge is min(1, θ_i θ_j B). Karrer and Newman, doi:10.1103/PhysRevE.83.016107.
[[nodiscard]] Dataset corrected_block_graph(const CorrectedBlockGraphOptions& options,
                                            const Context& context = {});

struct DotProductGraphOptions {
  PlantedGroups groups;
  double spread = 0.4;
  double density = 0.5;
  std::string centres;  ///< A row for each group. Empty: the corners of the simplex.
};
/// The chance of an edge is min(1, density x_i · x_j). The positions become the attributes x1, x2, ...
[[nodiscard]] Dataset dot_product_graph(const DotProductGraphOptions& options, const Context& context = {});

}  // namespace mesoscope
