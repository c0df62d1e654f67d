#include "blockmodel/annotated.hpp"
#include "blockmodel/layered.hpp"
#include "blockmodel/markov.hpp"
#include "blockmodel/methods.hpp"
#include "blockmodel/overlapping.hpp"
#include "blockmodel/tags.hpp"
#include "blockmodel/temporal.hpp"

namespace mesoscope {
namespace {

using namespace blockmodel;

std::string needs_slices(const Dataset& data) {
  return data.has_layers() || data.has_time() || data.graph.weighted()
             ? ""
             : "It needs a layer, a time or a weight on each edge.";
}

std::string needs_times(const Dataset& data) {
  return data.has_time() ? "" : "It needs a time on each edge.";
}

Parameters<OrderOptions> order_parameters() {
  return Parameters<OrderOptions>()
      .add("order", &OrderOptions::order, between(0, 12),
           "How many steps the chain remembers. Left out, the data decides.")
      .advanced()
      .add("max_order", &OrderOptions::max_order, between(0, 12),
           "The highest order to try. The search stops when the sequence is too short for a higher order, "
           "and from order 3 on at the first that is no better.");
}

Method overlapping_method() {
  using Options = OverlapOptions;
  return declare(
      {.id = "overlapping-sbm",
       .title = "Overlapping block model",
       .question = Question::overlap,
       .summary = "Lets a node belong to several groups, by giving each end of each tie a group. It also "
                  "fits separate groups, and says whether the data supports the overlap.",
       .references = {{"T. P. Peixoto (2015). Model selection and hypothesis testing for large-scale network "
                       "models with overlapping groups. Physical Review X 5, 011033.",
                       "10.1103/PhysRevX.5.011033"}},
       .departures =
           "The model is flat and degree-corrected, with graph-tool's priors. The search starts from "
           "ordinary fits, blended by expectation and maximisation, and moves the ends of a node in bundles.",
       .requirements = {needs_edges},
       .restartable = true},
      Parameters<Options>()
          .include(&Options::search, search_parameters())
          .add("always_overlap", &Options::always,
               "Show the best overlapping groups even if separate ones describe the network better."),
      infer_overlap);
}

Method layered_method() {
  using Options = LayeredOptions;
  return declare(
      {.id = "layered-sbm",
       .title = "Layered block model",
       .question = Question::layers,
       .summary = "For ties of several kinds, or with times or weights. It finds the groups, says whether "
                  "the layers differ by more than chance, joins those that are alike, and finds the times or "
                  "weights at which the pattern changes.",
       .references = {{"T. P. Peixoto (2015). Inferring the mesoscale structure of layered, edge-valued, and "
                       "time-varying networks. Physical Review E 92, 042807.",
                       "10.1103/PhysRevE.92.042807"}},
       .departures =
           "The priors are the microcanonical ones of 2017. Bins are runs of at most 256 narrow ranges whose "
           "numbers of edges are given, so they follow the pattern of the ties and not their rate. A node "
           "that changes group pays for each change, in place of the paper's overlapping partition.",
       .requirements = {needs_edges, needs_slices},
       .restartable = true},
      Parameters<Options>()
          .include(&Options::search, search_parameters())
          .choice("slice_by", &Options::slice_by, {"layer", "time", "weight"},
                  "What divides the edges into layers. Left out: the first of these that the data has.")
          .choice(
              "layer_model", &Options::layering, {"covariate", "independent", "moving"},
              "With covariate, the layers differ only in which groups are tied; with independent, also in "
              "how active each node is; with moving, nodes may change group too. Left out, the data decides.")
          .add("bins", &Options::bins, between(1, 256),
               "The number of bins, or of sets of layers. Left out, the data decides.")
          .add("merge", &Options::merge,
               "Join layers, or neighbouring times or weights, that have the same pattern.")
          .add("nested", &Options::nested,
               "Also try a hierarchy of groups, which tells smaller groups apart in a large network.")
          .advanced()
          .add("degree_corrected", &Options::degree_corrected, degree_corrected_help)
          .add("samples", &Options::samples, samples_range, samples_help),
      infer_layers);
}

Method annotated_method() {
  using Options = AnnotatedOptions;
  return declare(
      {.id = "annotated-sbm",
       .title = "Block model with tags",
       .question = Question::metadata,
       .summary = "Takes the nodes' attributes as data beside their ties, with any number of tags to a node. "
                  "It groups both the nodes and the tags, and says which tags predict a node's ties.",
       .references = {{"D. Hric, T. P. Peixoto and S. Fortunato (2016). Network structure, metadata, and the "
                       "prediction of missing nodes and annotations. Physical Review X 6, 031038.",
                       "10.1103/PhysRevX.6.031038"}},
       .departures = "Both layers are flat. For its likelihood ratio a node is taken out of the counts, but "
                     "the other nodes are not fitted again. Predictiveness is measured against the entropy "
                     "of groups, not of nodes.",
       .requirements = {needs_edges, needs_tags},
       .restartable = true},
      Parameters<Options>()
          .add("metadata", &Options::metadata,
               "The columns of the node table to take tags from, with commas between them. Left out: a "
               "column called tags or keywords, or else all but names.")
          .add("effort", &Options::effort, effort_range, effort_help)
          .advanced()
          .add("tag_separators", &Options::separators,
               "The characters that stand between the tags in one cell.")
          .add("samples", &Options::samples, samples_range, samples_help),
      infer_annotated);
}

}  // namespace

std::vector<Method> richer_blockmodel_methods() {
  const Reference chains = {
      "T. P. Peixoto and M. Rosvall (2017). Modelling sequences and temporal networks with dynamic community "
      "structures. Nature Communications 8, 582.",
      "10.1038/s41467-017-00148-9"};
  const std::string departures =
      "The prior of the transitions is flat, not nested. The first steps of a path have shorter memories, so "
      "that every order describes the same steps.";
  return {
      overlapping_method(),
      layered_method(),
      annotated_method(),
      declare({.id = "markov-sbm",
               .title = "Markov chain with groups",
               .question = Question::sequences,
               .summary = "For text, journeys or any other sequence. It finds how many steps back matter for "
                          "what comes next, and groups the tokens and the histories that behave alike.",
               .references = {chains},
               .departures = departures,
               .inputs = {DataKind::sequence},
               .restartable = true},
              Parameters<MarkovOptions>()
                  .include(&MarkovOptions::orders, order_parameters())
                  .add("effort", &MarkovOptions::effort, effort_range, effort_help)
                  .add("parts", &MarkovOptions::parts, between(1, 100),
                       "Cut the sequence into so many equal epochs, and test whether the chain differs "
                       "between them. Left out: the epochs in the file, if it has any.")
                  .advanced()
                  .add("waits", &MarkovOptions::waits,
                       "Model the times between steps too, if the data has them."),
              infer_chain),
      declare(
          {.id = "temporal-sbm",
           .title = "Block model of a stream of events",
           .question = Question::time,
           .summary = "For ties that are single events, such as calls or contacts. It finds lasting groups "
                      "of nodes, and how the groups in one event depend on those in the events before, with "
                      "no need to cut time into windows.",
           .references = {chains},
           .departures = departures + " The groups of nodes are fitted first, with repeated events as "
                                      "weights if that describes them better, and are then refined once.",
           .requirements = {needs_edges, needs_times},
           .restartable = true},
          Parameters<TemporalOptions>()
              .include(&TemporalOptions::search, search_parameters())
              .include(&TemporalOptions::orders, order_parameters())
              .advanced()
              .add("waits", &TemporalOptions::waits,
                   "Model the times between events too. Left out: only if no two events have the same time."),
          infer_stream),
  };
}

}  // namespace mesoscope
