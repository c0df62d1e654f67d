#include "score/profile.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace mesoscope {
namespace {

struct Counts {
  std::vector<double> here, all;  ///< Of each value.
  double here_total = 0, all_total = 0;

  /// By how many standard errors the mean of `value` here differs from its mean elsewhere.
  double contrast(double sum_here, double sum_all, double squares_all) const {
    const double mean = sum_all / all_total;
    const double variance = squares_all / all_total - mean * mean;
    const double difference = sum_here / here_total - (sum_all - sum_here) / (all_total - here_total);
    return variance > 0 ? difference / std::sqrt(variance * (1 / here_total + 1 / (all_total - here_total)))
                        : 0;
  }
};

Profile::Trait strongest_trait(const Attribute& attribute, std::span<const NodeId> nodes) {
  Counts counts{.here = std::vector<double>(attribute.values.size()),
                .all = std::vector<double>(attribute.values.size())};
  for (const GroupId code : attribute.codes) {
    if (code != no_group) ++counts.all[code], ++counts.all_total;
  }
  for (const NodeId node : nodes) {
    if (attribute.codes[node] != no_group) ++counts.here[attribute.codes[node]], ++counts.here_total;
  }
  Profile::Trait trait{.attribute = attribute.name, .strength = 0};
  const double elsewhere = counts.all_total - counts.here_total;
  if (counts.here_total == 0 || elsewhere == 0) return trait;
  if (attribute.numeric() && attribute.values.size() > 20) {
    double sum_here = 0;
    double sum = 0;
    double squares = 0;
    for (std::size_t value = 0; value < counts.all.size(); ++value) {
      const double number = attribute.numbers[value];
      sum_here += counts.here[value] * number;
      sum += counts.all[value] * number;
      squares += counts.all[value] * number * number;
    }
    trait.strength = std::abs(counts.contrast(sum_here, sum, squares));
    trait.contrast =
        concat("Mean ", sum_here / counts.here_total, " here, ", (sum - sum_here) / elsewhere, " elsewhere");
    return trait;
  }
  for (std::uint32_t value = 0; value < counts.all.size(); ++value) {
    const double here = counts.here[value];
    const double strength = counts.contrast(here, counts.all[value], counts.all[value]);
    if (here < 3 || strength <= trait.strength) continue;
    trait.strength = strength;
    trait.contrast =
        concat(attribute.values[value], ": ", std::lround(100 * here / counts.here_total), "% here, ",
               std::lround(100 * (counts.all[value] - here) / elsewhere), "% elsewhere");
  }
  return trait;
}

}  // namespace

Profile profile_nodes(const Dataset& data, const Graph& graph, std::span<const NodeId> nodes) {
  std::vector<std::uint8_t> inside(graph.node_count());
  for (const NodeId node : nodes) inside[node] = 1;
  double ends_inside = 0;
  double volume = 0;
  double cut = 0;
  std::vector<std::pair<double, NodeId>> ranked;
  for (const NodeId node : nodes) {
    double own = 0;
    graph.for_each_neighbour(node, [&](NodeId other, double weight) {
      volume += other == node && !graph.directed ? 2 * weight : weight;
      if (other == node) return;
      (inside[other] != 0 ? own : cut) += weight;
      ends_inside += inside[other];
    });
    if (own > 0) ranked.emplace_back(-own, node);
  }
  Profile profile{.edges_inside = static_cast<std::uint32_t>(ends_inside / 2)};
  const auto size = static_cast<double>(nodes.size());
  if (size > 1 && graph.edge_count > 0)
    profile.density = ends_inside / (size * (size - 1) * (graph.directed ? 2 : 1));
  const double lesser = std::min(volume, 2 * graph.total_weight - volume);
  if (lesser > 1e-9 * volume && cut >= 0) profile.conductance = cut / lesser;
  const auto shown = ranked.begin() + std::min<std::ptrdiff_t>(5, std::ssize(ranked));
  std::partial_sort(ranked.begin(), shown, ranked.end());
  for (auto entry = ranked.begin(); entry != shown; ++entry) profile.central.push_back(entry->second);

  for (const Attribute& attribute : data.attributes) {
    if (Profile::Trait trait = strongest_trait(attribute, nodes); trait.strength >= 3)
      profile.traits.push_back(std::move(trait));
  }
  std::ranges::stable_sort(profile.traits, std::greater(), &Profile::Trait::strength);
  return profile;
}

}  // namespace mesoscope
