#pragma once

#include "graph/attribute.hpp"
#include "graph/partition.hpp"

/// Agreement between covers, in which a node may be in several groups. Only which groups counts, not the
/// shares.
namespace mesoscope {

struct CoverAgreement {
  double nmi = 0;      ///< Over the larger entropy (McDaid, Greene and Hurley, arXiv:1110.2515).
  double lfk_nmi = 0;  ///< Lancichinetti, Fortunato and Kertész, doi:10.1088/1367-2630/11/3/033015.
};
/// Nodes with no group in either are left out. Neither measure is the plain NMI on partitions.
[[nodiscard]] CoverAgreement overlapping_nmi(const Memberships& first, const Memberships& second);

[[nodiscard]] Memberships cover_of(std::span<const GroupId> groups);
/// A value such as "3;7" puts a node in several groups.
[[nodiscard]] Memberships cover_of(const Attribute& labels);

}  // namespace mesoscope
