#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/collector.hpp"
#include "io/preview.hpp"
#include "io/rows.hpp"
#include "io/source.hpp"
#include "io/vocabulary.hpp"

/// Working out how a table is laid out: `find_table`, then `guess_shape`, then `assign_roles`.
namespace mesoscope::io {

enum class Shape { edges, lists, matrix, points, text, tokens, nodes };

using Cells = std::vector<std::string>;

/// A table in which several columns name each row's neighbours: a class's choices of friends, an adjacency
/// list, or the authors of papers.
struct NeighbourColumns {
  std::size_t source = 0;           ///< With `no_column`, a row's names are each other's neighbours.
  std::vector<std::size_t> others;  ///< The columns that hold something else.
  bool header = false;
  bool may_be_two_mode = false;
  bool in_waves = false;  ///< Each source has a row for each time.
};

struct Layout {
  Source source;
  char separator = ',';
  bool prose = false;     ///< It is no table at all.
  std::size_t start = 0;  ///< Where the rows of data begin.
  bool header = false;
  Cells columns;              ///< Their names, which may be empty.
  std::size_t first = 0;      ///< The first column that is not empty.
  std::vector<Cells> sample;  ///< The first rows of data, with a cell for each column.
  bool ragged = false;        ///< They have many different lengths.
  std::optional<NeighbourColumns> neighbours;

  // What the comments above it say.
  Direction direction = Direction::unstated;
  bool two_mode = false;

  Shape shape = Shape::edges;
  bool certain = false;  ///< The header or the user says that it has this shape.
  std::vector<ColumnRole> roles;
  /// If the cells of one end hold several names: that column, and what stands between them.
  std::size_t crowded = no_column;
  char between_names = 0;
  bool fills_down = false;  ///< An empty source means the one above.
  std::vector<std::string> notes;

  [[nodiscard]] std::size_t column(ColumnRole role) const;
  [[nodiscard]] std::vector<std::size_t> columns_with(ColumnRole role) const;
  /// Its name, or else "column 3".
  [[nodiscard]] std::string title(std::size_t column) const;
  /// The column that the user gives by name or number, or `no_column`.
  [[nodiscard]] std::size_t find_column(std::string_view wanted) const;
  /// The share of the sample's cells in a column, of those that are not empty, which pass a test.
  [[nodiscard]] double share(std::size_t column, bool (*passes)(std::string_view)) const;
  [[nodiscard]] bool has_repeats(std::size_t column) const;
  /// For a matrix with labels: its columns from and to, without those that describe its rows, such as age.
  [[nodiscard]] std::pair<std::size_t, std::size_t> matrix_cells() const;

  [[nodiscard]] Rows rows() const { return {source.text, separator, start}; }
  [[nodiscard]] Survey survey(std::vector<std::size_t> surveyed) const;
  [[nodiscard]] NumberReader number_reader(const ReadOptions& options,
                                           std::vector<std::size_t> surveyed) const;
  [[nodiscard]] TimeReader time_reader(const ReadOptions& options) const;
};

[[nodiscard]] bool is_number(std::string_view cell);
[[nodiscard]] bool is_time(std::string_view cell);
/// A number or a tick.
[[nodiscard]] bool is_matrix_cell(std::string_view cell);

/// The separator, the header and the first rows.
[[nodiscard]] Layout find_table(const Source& source, const ReadOptions& options);
void guess_shape(Layout& table, const ReadOptions& options);
/// @throws DataError if the options name a column that is not there.
void assign_roles(Layout& table, const ReadOptions& options);

/// Whether the rows of a matrix bear the names of its columns.
[[nodiscard]] bool labels_match(std::span<const std::string> names, std::span<const Cells> rows,
                                std::size_t column);

}  // namespace mesoscope::io
