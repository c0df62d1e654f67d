#pragma once

#include "blockmodel/model.hpp"

/// Markov chains with communities: Peixoto and Rosvall, doi:10.1038/s41467-017-00148-9.
namespace mesoscope::blockmodel {

struct TokenPaths {
  NodeId alphabet = 0;        ///< It may hold tokens that never come.
  NodeLists paths;            ///< Each token of each path is one step of the chain.
  std::vector<double> waits;  ///< The time before each step, or empty. That of a path's first is not used.
};

/// The last few tokens before each step. Near the start of a path they are fewer, so that every order
/// describes every step.
struct Memories {
  int order = 0;
  Partition of_step;  ///< Memories that end in the same tokens have numbers close together.

  explicit Memories(const TokenPaths& tokens) : of_step(tokens.paths.nodes.size(), 0) {}
  /// Makes each reach one token further back. Returns what each new memory was before.
  Partition lengthen(const TokenPaths& tokens);
};

/// No groups describe the steps in less, at this order or any higher one, if there are no waiting times. The
/// model has nothing to tell one memory from another before their first steps, so all ways to deal those
/// steps' tokens out to the memories are equally likely.
[[nodiscard]] double least_length(const TokenPaths& tokens, const Memories& memories);

struct ChainDescription {
  double steps = 0;   ///< The tokens, given the groups.
  double groups = 0;  ///< Of the tokens and of the memories.
  double waits = 0;

  double total() const { return steps + groups + waits; }
};

/// Its network has the tokens and then the memories, and an edge for each step.
class MarkovModel final : public Model {
 public:
  MarkovModel(const TokenPaths& tokens, const Memories& memories);

  /// In units of the mean wait.
  struct Waits {
    Count count = 0;
    double sum = 0;
  };
  /// Of each group; empty if there are no waiting times.
  [[nodiscard]] std::vector<Waits> waits(const Partition& groups, GroupId capacity) const;
  double mean_wait() const { return mean_wait_; }

  [[nodiscard]] ChainDescription describe(const Partition& groups) const;
  double length(const Levels& levels) const override { return describe(levels[0]).total(); }
  Terms terms(const Blocks& blocks, const Levels& levels) const override;

 private:
  std::vector<Waits> waits_;  ///< After each node.
  double mean_wait_ = 0;
};

}  // namespace mesoscope::blockmodel
