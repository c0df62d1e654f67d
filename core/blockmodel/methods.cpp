#include "blockmodel/methods.hpp"

#include "blockmodel/prediction.hpp"

namespace mesoscope {
namespace blockmodel {

Parameters<SearchOptions> search_parameters() {
  return Parameters<SearchOptions>()
      .add("k", &SearchOptions::k, at_least(1), "The number of groups. Left out, the data decides.")
      .add("effort", &SearchOptions::effort, effort_range, effort_help);
}

Parameters<Options> fit_parameters() {
  return Parameters<Options>()
      .include(&Options::search, search_parameters())
      .choice(
          "weight_model", &Options::weights, weight_kind_names(),
          "How the weights between two groups are distributed. Geometric, binomial and poisson are for whole "
          "numbers; auto takes the kind that fits best; ignore uses only whether there is an edge.");
}

namespace {

Parameters<Options> model_parameters() {
  return fit_parameters().add("degree_corrected", &Options::degree_corrected, degree_corrected_help);
}

Parameters<Options> sampling_parameters() {
  return model_parameters()
      .add("samples", &Options::samples, samples_range, samples_help)
      .advanced()
      .choice(
          "chain_start", &Options::chain_start, {"best", "random"},
          "Where sampling starts. A random start shows whether the sampler finds its own way to the groups.");
}

auto inferring(Structure structure) {
  return [structure](const Dataset& data, const Options& options, const Context& context) {
    return infer(data, structure, options, context);
  };
}

}  // namespace
}  // namespace blockmodel

std::vector<Method> blockmodel_methods() {
  using namespace blockmodel;
  const Reference microcanonical = {
      "T. P. Peixoto (2017). Nonparametric Bayesian inference of the microcanonical stochastic block model. "
      "Physical Review E 95, 012317.",
      "10.1103/PhysRevE.95.012317"};
  const Reference weighted = {
      "T. P. Peixoto (2018). Nonparametric weighted stochastic block models. Physical Review E 97, 012306.",
      "10.1103/PhysRevE.97.012306"};
  const Reference merge_split = {
      "T. P. Peixoto (2020). Merge-split Markov chain Monte Carlo for community detection. Physical Review E "
      "102, 012305.",
      "10.1103/PhysRevE.102.012305"};
  const std::string departures =
      "The search is our own: it starts from small clusters, and improves them by rounds of splitting and "
      "merging. Directed networks have separate histograms of in-degrees and out-degrees, as in graph-tool. "
      "Weights have conjugate priors, and whole-number weights are counted from the least. The sampler picks "
      "the groups to merge or split by drawing two nodes, as Jain and Neal's does.";
  return {
      declare({.id = "sbm",
               .title = "Block model",
               .question = Question::evidence,
               .summary =
                   "Finds groups of nodes that are tied to the rest in the same way, whether they are "
                   "communities, two camps, or a core and its periphery. It keeps only groups that shorten "
                   "the description of the network, so it finds none in a random one.",
               .references = {microcanonical, weighted, merge_split},
               .departures = departures,
               .requirements = {needs_edges},
               .restartable = true},
              sampling_parameters(), inferring(Structure::flat)),
      declare(
          {.id = "nested-sbm",
           .title = "Nested block model",
           .question = Question::evidence,
           .summary =
               "A block model whose groups form larger groups in turn. It shows structure at every scale, "
               "and in a large network it can tell much smaller groups apart.",
           .references = {{"T. P. Peixoto (2014). Hierarchical block structures and high-resolution model "
                           "selection in large networks. Physical Review X 4, 011047.",
                           "10.1103/PhysRevX.4.011047"},
                          microcanonical,
                          weighted,
                          merge_split},
           .departures = departures +
                         " Weights are described at the finest level only, and sampling keeps the "
                         "number of levels of the best fit.",
           .requirements = {needs_edges},
           .restartable = true},
          sampling_parameters(), inferring(Structure::nested)),
      declare({.id = "planted-partition",
               .title = "Planted partition",
               .question = Question::evidence,
               .summary =
                   "A block model for communities alone: it takes all ties between different groups to be "
                   "alike. Use it in place of modularity when you want only communities that are more than "
                   "chance.",
               .references =
                   {{"L. Zhang and T. P. Peixoto (2020). Statistical inference of assortative community "
                     "structures. Physical Review Research 2, 043271.",
                     "10.1103/PhysRevResearch.2.043271"},
                    weighted,
                    merge_split},
               .departures = departures +
                             " The paper's model is extended to directed networks by counting ordered "
                             "pairs of groups.",
               .requirements = {needs_edges},
               .restartable = true},
              sampling_parameters().add("uniform", &Options::uniform,
                                        "Expect all groups to have the same number of edges inside."),
              inferring(Structure::planted)),
      declare(
          {.id = "predict-edges",
           .title = "Missing and spurious edges",
           .question = Question::edges,
           .summary =
               "Lists the absent edges that a block model most expects, and the present ones that it least "
               "expects. It checks itself by hiding some edges and looking for them.",
           .references = {{"R. Guimerà and M. Sales-Pardo (2009). Missing and spurious interactions and the "
                           "reconstruction of complex networks. PNAS 106, 22073.",
                           "10.1073/pnas.0908366106"},
                          microcanonical},
           .departures = "The model is the microcanonical one, degree-corrected and nested by default. Only "
                         "absent pairs that rank high in one of ten samples are averaged over all samples.",
           .requirements = {needs_edges}},
          Parameters<PredictionOptions>()
              .add("top", &PredictionOptions::top, between(1, 100'000),
                   "How many edges of each kind to list.")
              .add("held_out", &PredictionOptions::held_out, between(0, 0.5),
                   "The share of the edges to hide for the check; 0 skips it, which halves the time.")
              .advanced()
              .add("nested", &PredictionOptions::nested,
                   "Use the nested model, which predicts better in large networks.")
              .include(&PredictionOptions::model,
                       model_parameters().add("samples", &Options::samples, between(1, 100'000),
                                              "The partitions to average over.")),
          predict_edges),
  };
}

}  // namespace mesoscope
