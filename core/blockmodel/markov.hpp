#pragma once

#include <functional>

#include "blockmodel/markov_model.hpp"
#include "blockmodel/search.hpp"
#include "method/result.hpp"

namespace mesoscope::blockmodel {

struct OrderOptions {
  std::optional<int> order;
  int max_order = 5;
};

struct MarkovOptions {
  OrderOptions orders;
  double effort = 1;
  bool waits = true;
  std::optional<int> parts;
};

/// The best chain found for some tokens, and how the other orders fared.
struct ChainFit {
  struct Tried {
    GroupId token_groups, memory_groups;
    double length;
  };
  std::vector<Tried> orders;  ///< From 0.
  Memories memories;
  std::unique_ptr<MarkovModel> model;
  Partition groups;  ///< Of the tokens, and then of the memories. Token groups come first.

  const Tried& chosen() const { return orders[memories.order]; }
};
[[nodiscard]] ChainFit fit_chain(const TokenPaths& tokens, const OrderOptions& options, double effort,
                                 const Context& context);

/// Such as "depends on the last 2, and the evidence against no memory is strong".
[[nodiscard]] std::string memory_text(const ChainFit& fit);
/// Adds the scores, tables and figures of a chain. Lengths are shown with `other_length` added.
void report_chain(const TokenPaths& tokens, const ChainFit& fit, const OrderOptions& options,
                  double other_length, const std::function<std::string(NodeId)>& name_of, Result& result);

[[nodiscard]] Result infer_chain(const Dataset& data, const MarkovOptions& options, const Context& context);

}  // namespace mesoscope::blockmodel
