#pragma once

#include "linalg/eigensolver.hpp"
#include "spectral/main_parts.hpp"

namespace mesoscope {

/// diag(scale) · A · diag(scale) + diag(diagonal) for the main parts of a network. A directed one is made
/// symmetric by giving node v the row 2v as a sender and 2v + 1 as a receiver: the eigenpairs of that are
/// its singular triplets.
struct NetworkMatrix {
  std::shared_ptr<const Graph> graph;
  std::vector<NodeId> starts;
  bool doubled = false;
  bool mirrored = false;  ///< Every eigenvalue comes with its negative, which says nothing new.
  std::vector<double> scale, diagonal;
  double katz_decay = 0;  ///< With `katz_terms`, A stands for the sum of (decay A)^1 to (decay A)^terms.
  int katz_terms = 0;
  bool has_noise_level = true;  ///< Not so for nearest neighbours, whose edges are far from independent.
};

/// With `augment`, each node's mean weight stands on the diagonal in place of the loop that it cannot have.
[[nodiscard]] NetworkMatrix adjacency_matrix(const MainParts& parts, bool augment = false);
/// The sum of the absolute weights in each row.
[[nodiscard]] std::vector<double> row_degrees(const Graph& graph);
[[nodiscard]] double mean_of(std::span<const double> values);
/// A tenth of the largest degree, but no more than the mean: enough to steady the nodes with few ties, and
/// not so much as to hide small groups.
[[nodiscard]] double usual_ridge(std::span<const double> degrees);
/// Scales by 1 / √(degree + ridge) on both sides.
void normalise_by_degree(NetworkMatrix& matrix, std::vector<double> degrees, double ridge);
/// The matrix on the rows `begin` to `end`, which no edge may leave.
[[nodiscard]] Operator network_operator(const NetworkMatrix& matrix, NodeId begin, NodeId end,
                                        const Context& context);

/// The leading pairs of all components together: the first of each, then those that stand out from noise,
/// then the rest.
struct Spectrum {
  std::vector<double> values;
  std::vector<double> noise;  ///< The value that noise alone would reach along each vector.
  std::vector<std::uint32_t> components;
  std::vector<std::uint32_t> signal_counts;  ///< For each component, how many of its pairs stand out.
  Matrix vectors;                            ///< One row a pair, and 0 outside its component.
  bool converged = true;

  std::uint32_t size() const { return values.size(); }
  /// What a value would be without the lift that noise gives it.
  [[nodiscard]] double signal(std::size_t pair) const;
};
/// `shares`, if given, says how many pairs of each component come first.
[[nodiscard]] Spectrum leading_spectrum(const NetworkMatrix& matrix, EigenOptions options,
                                        const Context& context, std::span<const std::uint32_t> shares = {});

/// A row for each node: the first vectors times their `weights`. For a doubled matrix, the sending half and
/// then the receiving half.
[[nodiscard]] Matrix node_positions(const NetworkMatrix& matrix, const Spectrum& spectrum,
                                    std::span<const double> weights);
/// Adds the two halves of directed positions if they tell much the same story, so that a node which only
/// sends lands beside those of its group which only receive. Says whether it did.
bool join_like_halves(Matrix& positions);

/// The elbows of a falling list, by profile likelihood (Zhu and Ghodsi, doi:10.1016/j.csda.2005.09.010).
[[nodiscard]] std::vector<std::uint32_t> find_elbows(std::span<const double> values, std::size_t most);

/// Warns in the result if the solver gave up.
void note_convergence(bool converged, Result& result);

}  // namespace mesoscope
