#pragma once

#include "base/context.hpp"
#include "graph/dataset.hpp"

/// Networks in time. The attribute "group" changes with time; the fixed one of that name is the first step's.
/// All of these throw UsageError for settings that contradict each other or would not fit in memory.
namespace mesoscope {

struct SwitchingOptions {
  int nodes = 128;
  int k = 4;
  int steps = 10;
  double switching = 0.1;
};

struct DynamicPlantedOptions {
  SwitchingOptions groups;
  double mean_degree = 16;
  double mixing = 0.5;
};
/// After Yang, Chi, Zhu, Gong and Jin, doi:10.1007/s10994-010-5214-7. Each step's edges are drawn anew.
[[nodiscard]] Dataset dynamic_planted_graph(const DynamicPlantedOptions& options,
                                            const Context& context = {});

struct DynamicCorrectedOptions {
  SwitchingOptions groups = {.nodes = 500, .k = 10};
  double inside_low = 0.2;
  double inside_high = 0.35;
  double between = 0.1;
};
/// After Liu, Choi, Xie and Roeder, doi:10.1073/pnas.1718449115. Each step draws its edges, the nodes'
/// propensities and the groups' densities anew.
[[nodiscard]] Dataset dynamic_corrected_graph(const DynamicCorrectedOptions& options,
                                              const Context& context = {});

struct EditedOptions {
  int nodes = 300;
  int k = 6;
  int steps = 12;
  double mean_degree = 14;
  double mixing = 0.15;
  double renewal = 0.02;
  int merges = 1;
  int splits = 1;
};
/// Most edges last from step to step. Mergers and splits take turns at evenly spread steps, and each rewires
/// the edges inside its groups at once.
[[nodiscard]] Dataset edited_graph(const EditedOptions& options, const Context& context = {});

}  // namespace mesoscope
