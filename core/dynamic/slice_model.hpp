#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "graph/partition.hpp"

namespace mesoscope::dynamic {

/// The null model of multislice modularity, in the sense of modularity/null_model.hpp. Nodes and groups carry
/// a mass for each slice, and only masses of one slice multiply. Each keeps just the stretch of slices that
/// it covers, so memory does not grow with the groups times the slices.
class SliceModel {
 public:
  SliceModel(std::uint32_t slices, bool directed)
      : places_(directed ? 2 * slices : slices), flip_(directed ? 1 : 0) {}

  /// Adds a node of one slice. The expected weight between two of them is the product of their masses.
  void add_node(std::uint32_t slice, double out, double in) {
    nodes_.runs.push_back(
        {static_cast<std::uint32_t>(nodes_.masses.size()), slice << flip_, (slice + 1) << flip_});
    nodes_.masses.push_back(out);
    if (flip_ != 0) nodes_.masses.push_back(in);
  }

  void assign(std::span<const GroupId> groups) { groups_ = summed(groups, nodes_.runs.size()); }
  void leave(NodeId node, GroupId group) { add(node, groups_, group, -1); }
  void join(NodeId node, GroupId group) {
    const Run& own = nodes_.runs[node];
    if (const Run& run = groups_.runs[group]; own.begin < run.begin || own.end > run.end) widen(group, own);
    add(node, groups_, group, 1);
  }
  double expected(NodeId node, GroupId group) const {
    const Run& own = nodes_.runs[node];
    const Run& run = groups_.runs[group];
    if (own.length() == 1) {
      // Most of the calls. Whether the group reaches this slice cannot be predicted, hence no branch.
      const bool reaches = (own.begin >= run.begin) & (own.begin < run.end);
      return nodes_.masses[own.offset] *
             groups_.masses[run.at(own.begin) * static_cast<std::uint32_t>(reaches)];
    }
    double sum = 0;
    for (std::uint32_t place = std::max(own.begin, run.begin); place < std::min(own.end, run.end); ++place)
      sum += nodes_.masses[own.at(place)] * groups_.masses[run.at(place ^ flip_)];
    return sum;
  }
  SliceModel merged(std::span<const GroupId> groups, std::size_t count) const {
    SliceModel model(places_ >> flip_, flip_ != 0);
    model.nodes_ = summed(groups, count);
    return model;
  }

 private:
  /// A place is a slice, or in a directed network its outgoing or its incoming half.
  struct Run {
    std::uint32_t offset = 0, begin = UINT32_MAX, end = 0;
    std::uint32_t at(std::uint32_t place) const { return offset + place - begin; }
    std::uint32_t length() const { return end > begin ? end - begin : 0; }
    void cover(const Run& other) { begin = std::min(begin, other.begin), end = std::max(end, other.end); }
  };
  struct Masses {
    std::vector<Run> runs;
    std::vector<double> masses = {0};  ///< The first is that of any place outside a run.
    void allocate(Run& run) {
      run.offset = static_cast<std::uint32_t>(masses.size());
      masses.resize(masses.size() + run.length());
    }
  };

  void add(NodeId node, Masses& to, GroupId group, double sign) const {
    const Run& own = nodes_.runs[node];
    for (std::uint32_t place = own.begin; place < own.end; ++place)
      to.masses[to.runs[group].at(place)] += sign * nodes_.masses[own.at(place)];
  }
  Masses summed(std::span<const GroupId> groups, std::size_t count) const {
    Masses sums{.runs = std::vector<Run>(count)};
    for (NodeId node = 0; node < groups.size(); ++node) sums.runs[groups[node]].cover(nodes_.runs[node]);
    for (Run& run : sums.runs) sums.allocate(run);
    for (NodeId node = 0; node < groups.size(); ++node) add(node, sums, groups[node], 1);
    return sums;
  }
  /// With room to spare, so that a group which grows slice by slice is copied only a few times.
  void widen(GroupId group, const Run& wanted) {
    const Run old = groups_.runs[group];
    Run& run = groups_.runs[group];
    run.cover(wanted);
    const std::uint32_t spare = old.length() / 4 * 2;
    run.cover({0, run.begin - std::min(run.begin, spare), std::min(places_, run.end + spare)});
    groups_.allocate(run);
    for (std::uint32_t place = old.begin; place < old.end; ++place)
      groups_.masses[run.at(place)] = groups_.masses[old.at(place)];
  }

  std::uint32_t places_, flip_;
  Masses nodes_, groups_;
};

}  // namespace mesoscope::dynamic
