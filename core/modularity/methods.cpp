#include "modularity/methods.hpp"

#include "base/text.hpp"
#include "modularity/optimise.hpp"

namespace mesoscope {
namespace {

using Options = ModularityOptions;

Parameters<Options> shared_parameters() {
  return Parameters<Options>()
      .add("resolution", &Options::resolution, at_least(0),
           "Higher values give more and smaller groups. Left out: 1 for modularity, the network's density "
           "for CPM.")
      .advanced()
      .choice("quality", &Options::quality, {"modularity", "cpm"},
              "What to maximise. The constant Potts model (cpm) keeps groups denser than the resolution, "
              "however large the network is.");
}

auto reporting(decltype(&leiden) search) {
  return [search](const Dataset& data, const Options& options, const Context& context) {
    Result result{.groups = search(data.graph, options, context)};
    const double quality = partition_quality(data.graph, result.groups, options);
    const double resolution = effective_resolution(data.graph, options);
    result.objective = -quality;
    if (options.quality == Quality::cpm) {
      result.scores = {{"cpm", quality}, {"resolution", resolution}};
    } else if (data.graph.total_weight > 0) {
      result.scores = {{resolution == 1 ? "modularity" : "modularity_at_resolution", quality}};
    }
    result.verdict =
        concat("The best split found has ", counted(group_count(result.groups), "community", "communities"),
               ". It describes the network, but is no evidence that they are real.");
    if (!(data.graph.total_weight > 0))
      result.verdict = "No tie has any weight, so each node is a group of its own.";
    return result;
  };
}

}  // namespace

std::vector<Method> modularity_methods() {
  return {
      declare({.id = "leiden",
               .title = "Leiden",
               .summary =
                   "Splits a network into densely tied communities, each of them connected. It is very fast, "
                   "but it finds communities even in a random network.",
               .references =
                   {{"V. A. Traag, L. Waltman and N. J. van Eck (2019). From Louvain to Leiden: guaranteeing "
                     "well-connected communities. Scientific Reports 9, 5233.",
                     "10.1038/s41598-019-41695-z"}},
               .departures =
                   "The refinement takes each node's best merge instead of drawing one at random, and leaves "
                   "out the test that the merged parts are well connected to the rest of their community. A "
                   "node is visited again only when its neighbours' moves could have changed its best group.",
               .requirements = {needs_no_negative_weights},
               .restartable = true},
              shared_parameters().add("iterations", &Options::iterations, between(1, 1000),
                                      "Each starts from the last one's groups, and can only improve them."),
              reporting(leiden)),
      declare(
          {.id = "louvain",
           .title = "Louvain",
           .summary =
               "The classic fast search for densely tied communities. Leiden usually finds a better split.",
           .references =
               {{"V. D. Blondel, J.-L. Guillaume, R. Lambiotte and E. Lefebvre (2008). Fast unfolding of "
                 "communities in large networks. Journal of Statistical Mechanics, P10008.",
                 "10.1088/1742-5468/2008/10/P10008"}},
           .departures =
               "After the last merging, nodes are moved again at each level on the way back down (Rotta and "
               "Noack 2011). A node is visited again only when its neighbours' moves could have changed its "
               "best group, and it may leave for a new group of its own.",
           .requirements = {needs_no_negative_weights},
           .restartable = true},
          shared_parameters(), reporting(louvain)),
  };
}

}  // namespace mesoscope
