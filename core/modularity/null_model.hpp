#pragma once

#include <span>
#include <vector>

#include "graph/partition.hpp"

/// Null models for modularity/search.hpp. Each says how much weight it expects between a node and a
/// group, in the units of the edge weights and with the resolution included. It needs:
///   assign(groups)           forget the groups, and take these; there are at most as many as nodes
///   leave, join(node, group) keep its sums in step with a move
///   expected(node, group)    for a group that the node is not in
///   merged(groups, count)    the model of the graph whose nodes are those groups
namespace mesoscope {

[[nodiscard]] inline std::vector<double> sum_by_group(std::span<const double> values,
                                                      std::span<const GroupId> groups, std::size_t count) {
  std::vector<double> sums(count);
  for (std::size_t node = 0; node < values.size(); ++node) sums[groups[node]] += values[node];
  return sums;
}

/// Expects scale × mass × mass. The mass is the degree for modularity, and 1 for the constant Potts model.
class ProductModel {
 public:
  ProductModel(std::vector<double> masses, double scale) : masses_(std::move(masses)), scale_(scale) {}

  void assign(std::span<const GroupId> groups) { totals_ = sum_by_group(masses_, groups, masses_.size()); }
  void leave(NodeId node, GroupId group) { totals_[group] -= masses_[node]; }
  void join(NodeId node, GroupId group) { totals_[group] += masses_[node]; }
  double expected(NodeId node, GroupId group) const { return scale_ * masses_[node] * totals_[group]; }
  ProductModel merged(std::span<const GroupId> groups, std::size_t count) const {
    return {sum_by_group(masses_, groups, count), scale_};
  }

 private:
  std::vector<double> masses_, totals_;
  double scale_;
};

/// Expects scale × (out × in + in × out), for edges in both directions together.
class DirectedModel {
 public:
  DirectedModel(std::vector<double> out, std::vector<double> in, double scale)
      : out_(std::move(out)), in_(std::move(in)), scale_(scale) {}

  void assign(std::span<const GroupId> groups) {
    out_totals_ = sum_by_group(out_, groups, out_.size());
    in_totals_ = sum_by_group(in_, groups, in_.size());
  }
  void leave(NodeId node, GroupId group) {
    out_totals_[group] -= out_[node];
    in_totals_[group] -= in_[node];
  }
  void join(NodeId node, GroupId group) {
    out_totals_[group] += out_[node];
    in_totals_[group] += in_[node];
  }
  double expected(NodeId node, GroupId group) const {
    return scale_ * out_[node] * in_totals_[group] + scale_ * in_[node] * out_totals_[group];
  }
  DirectedModel merged(std::span<const GroupId> groups, std::size_t count) const {
    return {sum_by_group(out_, groups, count), sum_by_group(in_, groups, count), scale_};
  }

 private:
  std::vector<double> out_, in_, out_totals_, in_totals_;
  double scale_;
};

}  // namespace mesoscope
