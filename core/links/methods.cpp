#include "links/methods.hpp"

#include "links/communities.hpp"

namespace mesoscope {

std::vector<Method> link_methods() {
  using Options = LinkOptions;
  return {declare(
      {.id = "link-communities",
       .title = "Link communities",
       .question = Question::overlap,
       .summary = "Groups the edges instead of the nodes, so that a node belongs to as many communities as "
                  "its edges do. It finds many small, tight circles, and needs triangles to work with.",
       .references = {{"Y.-Y. Ahn, J. P. Bagrow and S. Lehmann (2010). Link communities reveal multiscale "
                       "complexity in networks. Nature 466, 761.",
                       "10.1038/nature09182"}},
       .departures = "The tree is the paper's, but it is built without storing the pairs of edges. The "
                     "threshold reported is the last similarity that was joined, not the first that was not.",
       .requirements = {needs_edges, needs_no_negative_weights}},
      Parameters<Options>()
          .add("threshold", &Options::threshold, between(0, 1),
               "Where to cut the tree: edges at least this similar are joined. Lower values give fewer and "
               "larger communities. Left out: where the partition density is highest.")
          .choice("similarity", &Options::similarity, {"jaccard", "tanimoto"},
                  "How two edges at a node are compared: by the share of neighbours that their far ends have "
                  "in common (jaccard), or with the weights as well (tanimoto). Left out: tanimoto if there "
                  "are weights.")
          .add("min_edges", &Options::min_edges, at_least(1),
               "Leave communities with fewer edges out of a node's memberships, unless it would have none. "
               "The edges keep their communities."),
      link_communities)};
}

}  // namespace mesoscope
