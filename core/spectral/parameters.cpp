#include "spectral/parameters.hpp"

#include "spectral/figures.hpp"

namespace mesoscope {
namespace {

constexpr const char* k_help = "The number of groups. Left out, the method chooses it.";
constexpr const char* covariance_help =
    "The shapes that a mixture's groups may have: balls (spherical), ellipsoids along the axes (diagonal), "
    "one ellipsoid for all (tied) or any (full). Left out, BIC chooses.";
constexpr const char* refine_help =
    "Afterwards, move single nodes wherever that raises modularity. It usually mends a few mistakes.";
constexpr const char* standardise_help =
    "Give every column the same spread first. Use it when the columns have different units.";
constexpr const char* steps_help =
    "The most matrix products that the eigensolver may spend before it gives up and says so.";
constexpr Range steps_range = between(1, 1e9);
constexpr Range ridge_range = between(0, 1e30);

Parameters<CountOptions> count_parameters() {
  return Parameters<CountOptions>()
      .add("k", &CountOptions::k, at_least(1), k_help)
      .advanced()
      .add("max_k", &CountOptions::max_k, between(2, 1000),
           "The most groups to try when choosing. Left out: what a network's eigenvalues suggest, 10 if you "
           "fix the dimensions, and 20 for points.")
      .add("starts", &CountOptions::starts, between(1, 10'000),
           "How often the clustering starts afresh; the best outcome is kept. Left out: up to 100 for "
           "k-means and 6 for a mixture, and fewer on large data.");
}

Parameters<ClusteringOptions> clustering_parameters() {
  using Options = ClusteringOptions;
  return Parameters<Options>()
      .include(&Options::count, count_parameters())
      .choice("clustering", &Options::clustering, {"kmeans", "gmm"},
              "How positions become groups: k-means, with their number by silhouette, or a Gaussian mixture "
              "(gmm), with their number by BIC. A mixture also fits stretched clouds.")
      .advanced()
      .choice("covariance", &Options::covariance, covariance_names(), covariance_help)
      .add("unit_rows", &Options::unit_rows,
           "Cluster each node's direction alone, so that hubs and minor nodes of one group stay together. "
           "The textbook method does not.")
      .choice("ranks", &Options::ranks, {"none", "nonzero", "all", "zero-boost"},
              "Replace weights by their ranks, so that a few huge ones cannot take over. The choices scale "
              "the ranks by the edges, by all entries of the matrix, or so that absent edges rank lowest.");
}

Parameters<EmbeddingOptions> embedding_parameters() {
  using Options = EmbeddingOptions;
  return Parameters<Options>()
      .include(&Options::groups, clustering_parameters())
      .add(
          "dimensions", &Options::dimensions, between(1, 1000),
          "The dimensions of the embedding. Left out: one for each group, less those that are plainly noise.")
      .advanced()
      .add("elbow", &Options::elbow, between(1, 10),
           "Take the dimensions from this elbow of the scree plot, unless you give them. The textbook takes "
           "the second.")
      .add("solver_steps", &Options::solver_steps, steps_range, steps_help);
}

Parameters<AffinityOptions> affinity_parameters() {
  using Options = AffinityOptions;
  return Parameters<Options>()
      .choice(
          "metric", &Options::metric, {"l2", "l1", "hamming", "cosine"},
          "For points: how to compare two rows. By straight-line distance (l2), the sum of the differences "
          "(l1), the share of columns that differ (hamming) or the angle between them (cosine).")
      .add("neighbours", &Options::neighbours, between(1, 10'000),
           "For points: how many of the most similar others each is tied to. Fewer follow thin shapes; more "
           "bridge gaps.")
      .add("standardise", &Options::standardise, standardise_help)
      .advanced()
      .add("mutual", &Options::mutual, "For points: tie two only if each is among the other's neighbours.")
      .choice("width", &Options::width, {"local", "global"},
              "For points: the width of the Gaussian (RBF) kernel that turns an l2 or l1 distance into a "
              "similarity. It follows each point's surroundings (local), or is the median distance to the "
              "last neighbour (global).")
      .add("sigma", &Options::sigma, between(1e-100, 1e100),
           "For points: one fixed width for the Gaussian kernel, in the units of the data.")
      .add("kernels", &Options::kernels,
           "For points: a weighted sum of similarities in place of the metric, each on all columns or on "
           "those named, such as 2*l2(height,weight)+hamming(a,b).");
}

}  // namespace

Parameters<EmbeddingOptions> adjacency_embedding_parameters() {
  return embedding_parameters().add("augment", &EmbeddingOptions::augment,
                                    "Fill the matrix's empty diagonal with each node's mean weight, which "
                                    "makes the positions less biased.");
}

Parameters<EmbeddingOptions> laplacian_embedding_parameters() {
  return embedding_parameters().add("regularisation", &EmbeddingOptions::regularisation, ridge_range,
                                    "Added to every degree, so that dangling chains do not pass for groups. "
                                    "0 gives the plain embedding. Left out: a tenth of the largest degree, "
                                    "but no more than the mean degree, which is the textbook's value.");
}

Parameters<WalkEmbeddingOptions> walk_embedding_parameters() {
  using Options = Node2VecOptions;
  return Parameters<WalkEmbeddingOptions>()
      .include(&WalkEmbeddingOptions::groups, clustering_parameters())
      .include(
          &WalkEmbeddingOptions::walks,
          Parameters<Options>()
              .add("p", &Options::p, between(0.05, 20),
                   "Higher values make a walk less likely to step straight back.")
              .add("q", &Options::q, between(0.05, 20),
                   "Lower values make a walk roam; higher ones keep it near where it was.")
              .add("dimensions", &Options::dimensions, between(1, 512), "The dimensions that are trained.")
              .advanced()
              .add("walks", &Options::walks, between(1, 10'000),
                   "The walks from each node. Left out: 10; up to 40 in a tiny network, and as few as 2 in a "
                   "huge one.")
              .add("walk_length", &Options::walk_length, between(2, 1000), "The nodes in each walk.")
              .add("window", &Options::window, between(1, 50),
                   "How many steps apart two nodes of a walk may be and still be drawn together.")
              .add("negatives", &Options::negatives, between(1, 50),
                   "How many random nodes are pushed away for each that is drawn close."));
}

Parameters<RatioOptions> ratio_parameters() {
  using Options = RatioOptions;
  return Parameters<Options>()
      .include(&Options::count, count_parameters())
      .add("refine", &Options::refine, refine_help)
      .advanced()
      .add("disassortative", &Options::disassortative,
           "Use negative eigenvalues too, to find groups whose members avoid each other.")
      .add("solver_steps", &Options::solver_steps, steps_range, steps_help);
}

Parameters<ScorePlusOptions> score_plus_parameters() {
  using Options = ScorePlusOptions;
  return Parameters<Options>()
      .include(&Options::ratios, ratio_parameters())
      .advanced()
      .add("delta", &Options::delta, between(0, 1000),
           "This share of the largest degree is added to every degree, which steadies nodes with few ties.")
      .add("weak_gap", &Options::weak_gap, between(0, 1),
           "If the next eigenvalue is within this share of the last one kept, the signal is weak and one "
           "more eigenvector is used.");
}

Parameters<ProximityOptions> proximity_parameters() {
  using Options = ProximityOptions;
  return Parameters<Options>()
      .include(&Options::plus, score_plus_parameters())
      .add("beta", &Options::beta, between(1e-30, 1e30),
           "What each further step multiplies a path's weight by. Left out: 0.0026, or less if long paths "
           "would take over.")
      .advanced()
      .choice("rbf", &Options::rbf, {"none", "gaussian", "multiquadric", "inverse-multiquadric"},
              "Weigh each edge by a radial basis function of how far apart its ends are in the order of the "
              "ids, as the authors do. It is off because that measures the numbering, not the network: "
              "renaming the nodes changes the answer.")
      .add("shape", &Options::shape, between(0, 1000),
           "The shaping parameter of that function. Left out, 20 values are tried and the highest modularity "
           "wins.");
}

Parameters<SpectralOptions> spectral_parameters() {
  using Options = SpectralOptions;
  return Parameters<Options>()
      .include(&Options::count, count_parameters())
      .add("refine", &Options::refine, refine_help)
      .include(&Options::affinity, affinity_parameters())
      .advanced()
      .choice("laplacian", &Options::laplacian, {"normalised", "random-walk", "unnormalised"},
              "The matrix whose eigenvectors are used. The first two seek groups with like numbers of ties, "
              "the last with like numbers of nodes; it is slow and unreliable where there are hubs.")
      .add("regularisation", &Options::regularisation, ridge_range,
           "Added to every degree, so that dangling chains do not pass for groups. Left out: for a network a "
           "tenth of the largest degree, but no more than the mean; for points 0.")
      .add("solver_steps", &Options::solver_steps, steps_range, steps_help);
}

Parameters<BisectionOptions> bisection_parameters() {
  using Options = BisectionOptions;
  return Parameters<Options>()
      .choice("cut", &Options::cut, {"sweep", "sign", "median"},
              "Where to cut. The sweep tries every place along the normalised Laplacian's eigenvector and "
              "keeps the lowest conductance. The others cut the Fiedler vector of the plain Laplacian at 0, "
              "or into equal halves.")
      .advanced()
      .include(&Options::affinity, affinity_parameters())
      .add("solver_steps", &Options::solver_steps, steps_range, steps_help);
}

Parameters<PointOptions> kmeans_parameters() {
  return Parameters<PointOptions>()
      .include(&PointOptions::count, count_parameters())
      .add("standardise", &PointOptions::standardise, standardise_help);
}

Parameters<PointOptions> mixture_parameters() {
  return kmeans_parameters().choice("covariance", &PointOptions::covariance, covariance_names(),
                                    covariance_help);
}

Parameters<BlockMatrixOptions> block_matrix_parameters() {
  return Parameters<BlockMatrixOptions>()
      .attribute("groups", &BlockMatrixOptions::groups,
                 "The column that holds each node's group. Left out, the Laplacian spectral embedding finds "
                 "the groups.")
      .add("k", &BlockMatrixOptions::k, at_least(1),
           "The number of groups to find, if no column is named. Left out, the method chooses it.");
}

}  // namespace mesoscope
