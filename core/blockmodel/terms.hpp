#pragma once

#include <memory>
#include <span>
#include <vector>

#include "blockmodel/blocks.hpp"
#include "blockmodel/description.hpp"

/// A model is a sum of terms. Each follows the `Blocks` that it was made for, which must outlive it, and
/// only ever prices changes: totals come from description.hpp.
namespace mesoscope::blockmodel {

class Term {
 public:
  virtual ~Term() = default;
  /// Adds to each cost the value that the term would have with the move's nodes in that target, which may be
  /// `move.from` or an empty group. Whatever is the same for all targets may be left out.
  virtual void add_costs(const Move& move, std::span<const GroupId> targets, std::span<double> costs) = 0;
  /// For terms with counts of their own. It is called just before the blocks change.
  virtual void apply(const Move& /*move*/, GroupId /*to*/) {}
};
using Terms = std::vector<std::unique_ptr<Term>>;

/// The part of `Description::adjacency` that depends on pairs of groups.
[[nodiscard]] std::unique_ptr<Term> pairs_term(const Blocks& blocks);
/// The part of it that depends on single groups.
[[nodiscard]] std::unique_ptr<Term> ends_term(const Blocks& blocks, bool degree_corrected);
/// `partition_length`.
[[nodiscard]] std::unique_ptr<Term> partition_term(const Blocks& blocks);
/// Adds `ends_term` and, if degree-corrected, a term for `degrees_length` in each direction.
void add_node_terms(Terms& terms, const Blocks& blocks, const Network& network, const Partition& groups,
                    bool degree_corrected);
/// `Weights::length`, from the first of the payloads. The weights must outlive it.
[[nodiscard]] std::unique_ptr<Term> weights_term(const Blocks& blocks, const Weights& weights);
/// In a planted partition, both `pairs_term` and `edge_counts_term`.
[[nodiscard]] std::unique_ptr<Term> planted_term(const Blocks& blocks, Count edges, Mixing mixing);

/// Layers each pay for their own edges, and only once for the groups of the upper levels that they share.
enum class Upper { all, edges, groups };
/// `edge_counts_length` under the levels above, the first of which `blocks.parents` already holds.
[[nodiscard]] std::unique_ptr<Term> edge_counts_term(const Blocks& blocks, Count edges,
                                                     std::span<const Partition> above,
                                                     Upper part = Upper::all);
/// The adjacency of an upper level, where all multigraphs with the same blocks are equally likely.
[[nodiscard]] std::unique_ptr<Term> multigraphs_term(const Blocks& blocks);

}  // namespace mesoscope::blockmodel
