#pragma once

#include <optional>

#include "dynamic/timeline.hpp"
#include "linalg/eigensolver.hpp"

/// Eigenvectors of undirected snapshots. A basis is a matrix with a row for each vector, over all the nodes.
namespace mesoscope::dynamic {

/// D^-1/2 A D^-1/2, with the ridge of spectral/spectrum.hpp added to the degrees. It is scaled back up so
/// that its top eigenvalue stays near 1, which is what a smoothing weight is measured against.
[[nodiscard]] Operator normalised_adjacency(const Graph& graph);
[[nodiscard]] Matrix leading_basis(const Operator& matrix, int count, const Context& context,
                                   EigenOrder order = EigenOrder::highest);
/// k-means on the present nodes' rows, scaled to length 1.
[[nodiscard]] Partition cluster_basis(const Snapshot& snapshot, const Matrix& basis, const Context& context,
                                      int starts = 10);
/// `cluster_basis` for each snapshot, with the labels matched over time.
[[nodiscard]] History cluster_bases(const Timeline& timeline, std::span<const Matrix> bases,
                                    const Context& context);

inline constexpr int usual_most_groups = 20;
/// `k` for each snapshot, or else the number of eigenvalues that stand out from noise. Where a snapshot alone
/// leaves that in doubt, its neighbours in time are added to it.
[[nodiscard]] std::vector<int> group_counts(const Timeline& timeline, std::optional<int> k, int most,
                                            const Context& context);
/// `k`, or else the median of those counts over a few snapshots.
[[nodiscard]] int usual_group_count(const Timeline& timeline, std::optional<int> k, const Context& context);

/// Says in the result how the counts were chosen, unless `k` was given.
void note_group_counts(Result& result, std::span<const int> counts, std::optional<int> k,
                       int most = usual_most_groups);
/// For a method that keeps `k` numbers for each node in each snapshot. @throws DataError if they would not
/// fit.
void check_basis_size(const Timeline& timeline, int k);

/// A start for a block model: spectral groups, from the highest eigenvalues or from those largest in size,
/// whichever fit the flat block model better. The second kind sees groups that avoid themselves.
[[nodiscard]] Partition starting_groups(const Graph& graph, int k, const Context& context);

}  // namespace mesoscope::dynamic
