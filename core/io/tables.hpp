#pragma once

#include "io/collector.hpp"
#include "io/layout.hpp"

/// The readers of tables whose layout is known. All throw DataError.
namespace mesoscope::io {

void read_edges(const Layout& table, Collector& collector);
void read_lists(const Layout& table, Collector& collector);
void read_matrix(const Layout& table, Collector& collector);
void read_points(const Layout& table, Collector& collector);
void read_text(const Layout& table, Collector& collector);
void read_tokens(const Layout& table, Collector& collector);
/// `known` has the nodes of the other files. Unless `adds_nodes`, rows about others are left out.
void read_nodes(const Layout& table, const NameIndex& known, bool adds_nodes, Collector& collector);

/// Copies a row's attribute cells to a node. `sliced` ones change with time or layer.
class AttributeColumns {
 public:
  AttributeColumns(const Layout& table, Collector& collector, bool sliced = false);
  void copy(const Rows& row, NodeId node, double time = NAN, std::string_view layer = {}) const;

 private:
  Collector& collector_;
  std::vector<std::pair<std::size_t, std::size_t>> columns_;
};

/// What `read_text` splits a text into.
[[nodiscard]] Tokens tokens_of(const Layout& table, const ReadOptions& options);

/// Calls `visit` with each row of data. It passes over repeats of the header, and gives errors their line.
void for_each_row(const Layout& table, Collector& collector, const std::function<void(const Rows&)>& visit);
/// Whether a row has the word Total, and else only numbers.
[[nodiscard]] bool is_totals_row(const Rows& row, std::size_t first);
inline constexpr Remark totals_skipped = {"Skipped ", "row", " of totals."};

}  // namespace mesoscope::io
