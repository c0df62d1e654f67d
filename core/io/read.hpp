#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "graph/dataset.hpp"
#include "method/parameter.hpp"

/// Files into data sets. docs/formats.md gives the formats and conventions.
namespace mesoscope {

struct InputFile {
  std::string name;
  std::string bytes;
  bool node_table = false;  ///< The user said so. Otherwise the content decides.
  MESOSCOPE_FIELDS(name, bytes, node_table)
};

/// `csv` is any delimited text; the four after it say what such a table, or a sheet, holds.
enum class Format { csv, edges, lists, matrix, points, text, xlsx, graphml, gexf, gml, pajek, mtx, json };
enum class Separator { comma, semicolon, tab, space, bar };
enum class DecimalMark { point, comma };
enum class DateOrder { day_first, month_first };
enum class Tokens { letters, words, plain_words, paths };

/// What the user says about the files, over what their content suggests.
struct ReadOptions {
  std::optional<bool> directed;
  bool multigraph = false;
  /// A column that holds known groups, and so is no coordinate of a table of points.
  std::string truth;
  std::optional<bool> two_mode;
  std::optional<Format> format;
  std::string encoding;
  std::optional<Tokens> tokens;

  // Each is a column's name, its number from 1, or "none".
  std::string source_column, target_column, weight_column, time_column, end_column, layer_column, id_column;
  std::string attribute_columns;  ///< Several, with commas between them.

  std::string sheet;
  std::optional<bool> header;
  std::optional<int> skip_lines;
  std::optional<Separator> separator;
  std::optional<DecimalMark> decimal_mark;
  std::optional<DateOrder> date_order;
  MESOSCOPE_FIELDS(directed, multigraph, truth, two_mode, format, encoding, tokens, source_column,
                   target_column, weight_column, time_column, end_column, layer_column, id_column,
                   attribute_columns, sheet, header, skip_lines, separator, decimal_mark, date_order)
};
/// All the options but `truth`.
[[nodiscard]] const Parameters<ReadOptions>& read_parameters();

/// One data set from one file, or from several that belong together. `open_input` in
/// catalogue/project.hpp takes saved projects as well. @throws DataError
[[nodiscard]] Dataset read_dataset(std::span<const InputFile> files, const ReadOptions& options = {},
                                   const Context& context = {});

/// A table whose first column names the nodes of `data` and whose other columns are their groups, one
/// level each, finest first. @throws DataError
[[nodiscard]] std::vector<Partition> read_partition(const InputFile& file, const Dataset& data,
                                                    const ReadOptions& options = {});

}  // namespace mesoscope
