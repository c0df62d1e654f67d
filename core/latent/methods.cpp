#include "latent/methods.hpp"

#include "latent/graphon.hpp"
#include "latent/latent_space.hpp"
#include "latent/metadata_prior.hpp"
#include "latent/simple_graph.hpp"

namespace mesoscope {
namespace {

using namespace latent;

constexpr const char* sweeps_help = "The most rounds of belief propagation.";

Method metadata_method() {
  using Options = MetadataOptions;
  return declare(
      {.id = "metadata-prior",
       .title = "Block model guided by metadata",
       .question = Question::metadata,
       .summary =
           "Learns whether one attribute, such as a class or an age, goes with the groups. If it does, "
           "it helps to place the nodes that the ties leave in doubt; if not, it is ignored.",
       .references =
           {{"M. E. J. Newman and A. Clauset (2016). Structure and inference in annotated networks. "
             "Nature Communications 7, 11863.",
             "10.1038/ncomms11863"}},
       .departures =
           "Rare categories are drawn towards the overall shares, by an amount that the data sets, and "
           "the metadata is used only if it pays for its parameters. Ordered values count by their "
           "rank. The starts are the groups of a block model, of eigenvectors and of the metadata, not "
           "random ones.",
       .requirements = {needs_pairs, needs_metadata},
       .restartable = true},
      Parameters<Options>()
          .attribute(
              "metadata", &Options::metadata,
              "The column of the node table to use. Left out: the first that holds categories or numbers.")
          .add("k", &Options::k, between(1, 200),
               "The number of groups. Left out: as many as the block model finds.")
          .add("ordered", &Options::ordered,
               "Take the values as numbers along which the groups change smoothly. Left out: if there are "
               "more than 20.")
          .advanced()
          .add("degree", &Options::degree, between(1, 20),
               "Of the polynomials for ordered values. Higher ones bend more.")
          .add("sweeps", &Options::sweeps, between(1, 100'000), sweeps_help),
      infer_with_metadata);
}

Method space_method() {
  using Options = SpaceOptions;
  return declare(
      {.id = "latent-space",
       .title = "Latent space",
       .question = Question::geometry,
       .summary = "Places the nodes so that the nearer two are, the likelier is a tie between them. It suits "
                  "networks that shade from one part into another, and its positions serve as a layout.",
       .references =
           {{"P. D. Hoff, A. E. Raftery and M. S. Handcock (2002). Latent space approaches to social "
             "network analysis. Journal of the American Statistical Association 97, 1090.",
             "10.1198/016214502388618906"}},
       .departures =
           "It climbs to the most probable positions and does not sample them. Past about 300 nodes "
           "the untied pairs are sampled, the near ones most. The Gaussian link's highest chance is "
           "fitted, up to 0.98. The groups are a Gaussian mixture fitted to the positions afterwards.",
       .requirements = {needs_pairs},
       .restartable = true},
      Parameters<Options>()
          .add("dimensions", &Options::dimensions, between(1, 8), "Of the space.")
          .choice("link", &Options::link, {"logistic", "gaussian"},
                  "How the chance of a tie falls with distance. The Gaussian all but rules out long ties.")
          .add("k", &Options::k, at_least(1),
               "The number of clusters among the positions. Left out: BIC chooses, up to 20.")
          .advanced()
          .add("iterations", &Options::iterations, between(1, 100'000), "The steps of the climb."),
      infer_latent_space);
}

Method graphon_method() {
  using Options = GraphonOptions;
  return declare(
      {.id = "graphon",
       .title = "Graphon",
       .question = Question::geometry,
       .summary =
           "Gives each node a position on a line, and draws how the rate of ties depends on two "
           "positions. It shows whether the structure is one of separate groups or a continuum, such as age.",
       .references =
           {{"M. E. J. Newman and T. P. Peixoto (2015). Generalized communities in networks. Physical "
             "Review Letters 115, 088701.",
             "10.1103/PhysRevLett.115.088701"}},
       .departures =
           "It starts from three spectral orders of the nodes, not at random. The groups are stretches "
           "of the line, found by k-means afterwards.",
       .requirements = {needs_pairs}},
      Parameters<Options>()
          .add("degree", &Options::degree, between(1, 30),
               "Of the polynomials. A higher one shows finer detail, and needs more edges.")
          .attribute("against", &Options::against,
                     "An attribute to plot the positions against. Left out: the first six.")
          .add("k", &Options::k, at_least(1),
               "The number of stretches to colour. Left out: the silhouette chooses.")
          .advanced()
          .add("sweeps", &Options::sweeps, between(1, 100'000), sweeps_help),
      infer_graphon);
}

}  // namespace

std::vector<Method> latent_methods() { return {metadata_method(), space_method(), graphon_method()}; }

}  // namespace mesoscope
