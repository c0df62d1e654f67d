#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "io/preview.hpp"

/// What people call their columns.
namespace mesoscope::io {

inline constexpr std::size_t no_column = SIZE_MAX;

/// The letters and digits of a name in lower case, up to any bracket: "Edge Weight (kg)" is "edgeweight".
[[nodiscard]] std::string name_key(std::string_view name);
/// The same without its digits: "Friend 2" is "friend".
[[nodiscard]] std::string name_stem(std::string_view name);
/// Whether `word` is one of the words of `list`, which has a space between each two.
[[nodiscard]] bool is_among(std::string_view word, std::string_view list);

/// The column with the most usual of the names for a role, or `no_column`.
[[nodiscard]] std::size_t find_named(std::span<const std::string> names, ColumnRole role);
[[nodiscard]] bool is_name_for(std::string_view name, ColumnRole role);
/// Columns such as Source and Target, from_id and to_id, or node1 and node2.
[[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> find_endpoints(
    std::span<const std::string> names);
/// What two names such as "protein1" and "protein2" share; empty if they are no such pair.
[[nodiscard]] std::string pair_stem(std::string_view first, std::string_view second);

/// A word for a kind of node, such as "author" or "Gene".
[[nodiscard]] bool names_a_thing(std::string_view name);
/// Such as "Reports to".
[[nodiscard]] bool names_a_relation(std::string_view name);
/// A word for known groups, such as "class".
[[nodiscard]] bool names_a_class(std::string_view name);
/// The first cell of a totals row.
[[nodiscard]] bool names_a_total(std::string_view cell);

/// The setting that names the column of a role, such as "weight_column"; empty if there is none.
[[nodiscard]] std::string setting_for(ColumnRole role);
[[nodiscard]] const std::string& option_for(const ReadOptions& options, ColumnRole role);

}  // namespace mesoscope::io
