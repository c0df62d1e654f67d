#include "dynamic/methods.hpp"

#include "dynamic/dsbm.hpp"
#include "dynamic/dynamo.hpp"
#include "dynamic/ekf.hpp"
#include "dynamic/fusion.hpp"
#include "dynamic/hsbm.hpp"
#include "dynamic/multislice.hpp"
#include "dynamic/pisces.hpp"
#include "dynamic/topics.hpp"

namespace mesoscope {
namespace {

using namespace dynamic;

constexpr const char* fixed_count_help =
    "The number of groups. Left out: as many as eigenvalues stand out from noise.";
constexpr const char* changing_count_help =
    "The number of groups in every snapshot. Left out: it is chosen for each.";
constexpr const char* max_k_help = "The most groups to look for in a snapshot.";
constexpr const char* node_prior_help = "Higher values make each node a more even mixture of the groups.";

/// Adds what all the methods here share to a declaration.
template <class Options>
Method declare_in_time(Method method, Parameters<Options> parameters,
                       Result (*function)(const Dataset&, const Options&, const Context&)) {
  if (method.question != Question::layers) method.question = Question::time;
  if (method.requirements.empty())
    method.requirements = {needs_edges, needs_slices, needs_no_negative_weights};
  return declare(std::move(method), parameters.include(&Options::time, time_parameters()), function);
}

Method multislice_method() {
  using Options = MultisliceOptions;
  return declare_in_time(
      {.id = "multislice",
       .title = "Multislice modularity",
       .summary = "Finds communities in all snapshots or layers at once, and rewards a node for staying in "
                  "its group. It is fast, and sees groups that are too faint for any one snapshot.",
       .references =
           {{"P. J. Mucha, T. Richardson, K. Macon, M. A. Porter and J.-P. Onnela (2010). Community "
             "structure in time-dependent, multiscale, and multiplex networks. Science 328, 876.",
             "10.1126/science.1184819"},
            {"A. R. Pamfil, S. D. Howison, R. Lambiotte and M. A. Porter (2019). Relating modularity "
             "maximization and stochastic block models in multilayer networks. SIAM Journal on Mathematics "
             "of Data Science 1, 667.",
             "10.1137/18M1231304"}},
       .departures = "A node that is absent for a while is coupled across the gap. The search is Leiden's, "
                     "with moves of a node's whole path through time.",
       .restartable = true},
      Parameters<Options>()
          .add("coupling", &Options::coupling, between(0, 1e100),
               "The reward for staying in a group, in units of edge weight. At 0 the snapshots are "
               "independent, and at high values no node switches. Left out: it is fitted to the data.")
          .add("resolution", &Options::resolution, between(0, 1e100),
               "Higher values give more and smaller groups. Left out: 1 if the coupling is given, or else it "
               "is fitted too.")
          .add("ordered", &Options::ordered,
               "Whether only neighbouring snapshots are coupled, or all pairs. Left out: times are ordered "
               "and layers are not.")
          .negation("--unordered"),
      multislice);
}

Method dynamo_method() {
  using Options = DynamoOptions;
  return declare_in_time(
      {.id = "dynamo",
       .title = "DynaMo",
       .summary = "Keeps Louvain's communities up to date by working only where the network has changed. It "
                  "suits large networks that change slowly; it saves time, but does not smooth out noise.",
       .references =
           {{"D. Zhuang, J. M. Chang and M. Li (2021). DynaMo: dynamic community detection by incrementally "
             "maximizing modularity. IEEE Transactions on Knowledge and Data Engineering 33, 1934.",
             "10.1109/TKDE.2019.2951419"}},
       .departures = "Changes add up as wear. Only once a community's wear passes the tolerance is it "
                     "searched again, and then by itself. A tolerance of 0 gives the paper's rules.",
       .restartable = true},
      Parameters<Options>()
          .add("resolution", &Options::resolution, between(0, 1e100),
               "Higher values give more and smaller groups.")
          .add("tolerance", &Options::tolerance, between(0, 1),
               "The share of a community's weight that may change before it is found anew. Lower is slower, "
               "and notices splits sooner."),
      dynamo);
}

Method pisces_method() {
  using Options = PiscesOptions;
  return declare_in_time(
      {.id = "pisces",
       .title = "PisCES",
       .summary = "Spectral clustering in which each snapshot borrows strength from those before and after "
                  "it. The number of groups may change over time.",
       .references = {{"F. Liu, D. Choi, L. Xie and K. Roeder (2018). Global spectral clustering in dynamic "
                       "networks. Proceedings of the National Academy of Sciences 115, 927.",
                       "10.1073/pnas.1718449115"}},
       .departures =
           "As in the authors' code, a snapshot enters as its normalised adjacency matrix and not as its "
           "projector. Degrees are regularised. The number of groups is that of the eigenvalues above the "
           "noise, not the last wide gap. Cross-validation deletes edges instead of imputing them."},
      Parameters<Options>()
          .add("k", &Options::k, at_least(1), changing_count_help)
          .add("smoothing", &Options::smoothing, between(0, 100),
               "The pull of the neighbouring snapshots, the paper's alpha. At 0 each stands alone. Left out: "
               "it is chosen by cross-validation.")
          .advanced()
          .add("max_k", &Options::max_k, between(1, 500), max_k_help)
          .add("rounds", &Options::rounds, between(1, 10'000), "The most passes over the snapshots."),
      pisces);
}

Method fusion_method() {
  using Options = FusionOptions;
  return declare_in_time(
      {.id = "spectral-fusion",
       .title = "Spectral fusion",
       .summary = "Spectral clustering on the eigenvectors of the last few snapshots together, so that one "
                  "odd snapshot does not spoil the groups. It never looks ahead.",
       .references = {{"Q. Huang, C. Zhao, X. Zhang and D. Yi (2019). Community discovering in temporal "
                       "network with spectral fusion. Chaos 29, 043122.",
                       "10.1063/1.5086769"}},
       .departures =
           "This is our reading of the paper's abstract. It averages the projectors on each snapshot's "
           "leading eigenvectors, where the paper combines Fiedler vectors by a rule that we have not seen."},
      Parameters<Options>()
          .add("k", &Options::k, at_least(1), changing_count_help)
          .add("span", &Options::span, between(1, 100),
               "How many snapshots are fused. More are steadier, and slower to see a change.")
          .advanced()
          .add("max_k", &Options::max_k, between(1, 500), max_k_help),
      spectral_fusion);
}

Method dsbm_method() {
  using Options = DsbmOptions;
  return declare_in_time(
      {.id = "dsbm",
       .title = "Dynamic block model",
       .summary =
           "A block model in which nodes move between a fixed set of groups. It gives the chance of each "
           "move, and of a tie between any two groups. It has no degree correction, so hubs can mislead it.",
       .references =
           {{"T. Yang, Y. Chi, S. Zhu, Y. Gong and R. Jin (2011). Detecting communities and their evolutions "
             "in dynamic social networks: a Bayesian approach. Machine Learning 82, 157.",
             "10.1007/s10994-010-5214-7"}},
       .departures = "It starts from spectral groups and not from random ones. Offline it also starts from "
                     "the online fit, and keeps the outcome that is likelier once degrees are allowed for. A "
                     "node that returns counts as a newcomer. Moves that a generous estimate rules out are "
                     "not priced exactly; the estimate is no proven bound.",
       .restartable = true},
      Parameters<Options>()
          .add("k", &Options::k, between(1, 1000), fixed_count_help)
          .add("online", &Options::online,
               "Fits one snapshot after another, never looking ahead. Offline, all are fitted at once, which "
               "is more accurate.")
          .negation("--offline")
          .advanced()
          .choice("edges", &Options::edges, {"bernoulli", "geometric"},
                  "Whether a pair is only tied or not, or has a whole-number weight."),
      dsbm);
}

Method ekf_method() {
  using Options = EkfOptions;
  return declare_in_time(
      {.id = "ekf-sbm",
       .title = "Block model with a Kalman filter",
       .summary = "Follows how the chance of a tie inside and between groups rises and falls, with a band of "
                  "uncertainty. The groups may be known, or a few may be searched for.",
       .references = {{"K. S. Xu and A. O. Hero III (2014). Dynamic stochastic "
                       "blockmodels for time-evolving social networks. IEEE "
                       "Journal of Selected Topics in Signal Processing 8, 552.",
                       "10.1109/JSTSP.2014.2310294"}},
       .departures = "Each node in turn takes its best move, instead of only the best of all nodes' moves "
                     "being made. An update is held back from overshooting a sudden change. Moves that a "
                     "generous estimate rules out are not priced exactly; the estimate is no proven bound.",
       .restartable = true},
      Parameters<Options>()
          .add("k", &Options::k, at_least(1), fixed_count_help)
          .attribute("known", &Options::known,
                     "The column that holds the groups, which may change with time. Left "
                     "out: they are searched for.")
          .add("drift", &Options::drift, between(1e-8, 100),
               "The variance of a step of a block's log-odds. Higher values follow "
               "changes faster, and smooth less.")
          .advanced()
          .add("shared_drift", &Options::shared_drift, between(0, 50),
               "The covariance of those steps between blocks that share a group."),
      ekf_blocks);
}

Method hsbm_method() {
  using Options = HsbmOptions;
  return declare_in_time(
      {.id = "hsbm",
       .title = "Hierarchical block model for layers",
       .question = Question::layers,
       .summary = "Finds patterns of ties that recur across layers or times, whichever nodes show them, and "
                  "chooses their number. It does not smooth over time.",
       .references = {{"A. A. Amini, M. S. Paez and L. Lin (2019). Hierarchical stochastic block model for "
                       "community detection in multiplex networks. arXiv:1904.05330.",
                       "10.48550/arXiv.1904.05330"}},
       .departures = "As in the authors' package, the Dirichlet processes are cut off at a fixed number of "
                     "groups in place of the paper's slice sampler.",
       .restartable = true},
      Parameters<Options>()
          .add("max_k", &Options::max_k, between(1, 500), "The most groups that it may use.")
          .advanced()
          .add("sweeps", &Options::sweeps, between(1, 1e6),
               "The passes of the sampler. The second half give the answer.")
          .add("concentration", &Options::concentration, between(1e-3, 1e3),
               "Higher values favour more groups in all.")
          .add("layer_concentration", &Options::layer_concentration, between(1e-3, 1e3),
               "Higher values favour more groups in each layer."),
      hsbm);
}

Method lda_method() {
  using Options = LdaOptions;
  return declare_in_time(
      {.id = "lda-g",
       .title = "Topic model of a network (LDA-G)",
       .summary =
           "Reads each node as a text whose words are its neighbours, and gives it a share in each group. It "
           "takes a static network, or each snapshot alone. Use it for the mixtures, not for accuracy.",
       .references = {{"K. Henderson and T. Eliassi-Rad (2009). Applying latent Dirichlet allocation to "
                       "group discovery in large graphs. ACM Symposium on Applied Computing, 1456.",
                       "10.1145/1529282.1529607"}},
       .departures = "This is our reading: standard latent Dirichlet allocation with a fixed number of "
                     "topics. A weight is rounded, and counts as that many ties.",
       .requirements = {needs_edges, needs_no_negative_weights}},
      Parameters<Options>()
          .add("k", &Options::k, at_least(1), fixed_count_help)
          .advanced()
          .add("sweeps", &Options::sweeps, between(1, 1e6),
               "The passes of the sampler. The last quarter give the answer.")
          .add("node_prior", &Options::node_prior, between(1e-3, 1e3), node_prior_help)
          .add("topic_prior", &Options::topic_prior, between(1e-3, 1e3),
               "Higher values spread each group's ties over more nodes."),
      lda_groups);
}

Method topics_method() {
  using Options = TopicOptions;
  return declare_in_time(
      {.id = "dynamic-topics",
       .title = "Dynamic topic model",
       .summary = "Like LDA-G, but each group's favourite neighbours drift slowly, so the snapshots help one "
                  "another and a group keeps its meaning.",
       .references = {{"D. M. Blei and J. D. Lafferty (2006). Dynamic topic models. International Conference "
                       "on Machine Learning, 113.",
                       "10.1145/1143844.1143859"}},
       .departures =
           "The paper treats text; reading it onto a network is ours. The topics' most probable paths take "
           "the place of its variational Kalman smoother, and they start from spectral groups."},
      Parameters<Options>()
          .add("k", &Options::k, at_least(1), fixed_count_help)
          .add("drift", &Options::drift, between(1e-6, 100),
               "The variance of a step of a node's log-weight in a group. Higher values let the groups "
               "change faster.")
          .advanced()
          .add("node_prior", &Options::node_prior, between(1e-2, 1e3), node_prior_help)
          .add("rounds", &Options::rounds, between(1, 10'000), "The passes over all snapshots."),
      dynamic_topics);
}

}  // namespace

std::vector<Method> dynamic_methods() {
  return {multislice_method(), dynamo_method(), pisces_method(), fusion_method(), dsbm_method(),
          ekf_method(),        hsbm_method(),   lda_method(),    topics_method()};
}

}  // namespace mesoscope
