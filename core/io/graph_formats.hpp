#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/collector.hpp"
#include "io/preview.hpp"
#include "io/source.hpp"

/// The formats that are made for networks. Their readers throw DataError.
namespace mesoscope::io {

/// Takes the nodes and edges of a format in which they have named properties. It finds the weight, time
/// and layer among those of the edges, and keeps the first edges for a preview.
class GraphSink {
 public:
  GraphSink(const Source& from, Collector& to, FilePreview& preview);

  /// The number of a property of edges, for `set`. `usual` is its role unless the user says otherwise.
  std::size_t property(std::string_view name, std::optional<ColumnRole> usual = {});
  [[nodiscard]] ColumnRole role(std::size_t property) const { return roles_[property]; }
  /// For the edge that is added next.
  void set(std::size_t property, std::string_view value);
  /// Adds an edge with the properties in `tie`, and clears them.
  void add_edge(std::string_view source_id, std::string_view target_id);
  void add_edge(NodeId source_node, NodeId target_node, std::string_view source_id,
                std::string_view target_id);
  /// Clears the properties and adds nothing.
  void skip_edge() { tie = {}, weighted_ = false; }

  NodeId declare(std::string_view id);
  /// One called "name" stands in for a missing "label".
  std::size_t node_attribute(std::string_view name, bool has_label);

  /// `direction` is that of edges with none of their own.
  void finish(Direction direction);

  const Source& source;
  Collector& collector;
  Tie tie;
  NumberReader numbers;
  TimeReader times;

 private:
  void end_edge(std::string_view source_id, std::string_view target_id);

  FilePreview& preview_;
  std::size_t first_edge_;
  NameIndex names_;
  std::vector<ColumnRole> roles_;
  std::vector<bool> used_;
  std::vector<std::string> shown_;
  std::string layer_;
  bool weighted_ = false;
  std::size_t weighted_count_ = 0;
};

void read_graphml(GraphSink& sink);
void read_gexf(GraphSink& sink);
void read_gml(GraphSink& sink);
void read_node_link(GraphSink& sink);
void read_pajek(GraphSink& sink);
void read_matrix_market(GraphSink& sink);

/// A count or an index, written in digits alone. @throws DataError that calls it `what`.
[[nodiscard]] std::uint64_t whole_number(std::string_view word, std::string_view what);
/// @throws DataError if `depth` passes the limit.
void check_depth(std::size_t depth);

}  // namespace mesoscope::io
