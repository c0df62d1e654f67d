#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/read.hpp"

/// How files would be read, for a front end that lets the user correct it and read again.
namespace mesoscope {

enum class ColumnRole {
  unused,
  source,
  target,
  weight,
  time,
  end,
  layer,
  direction,  ///< Gephi's Type.
  id,
  attribute,
  coordinate,
  cell,  ///< Of a matrix, or of a list of neighbours.
  token,
  path,
  wait,
  epoch,
};
/// Such as "Source".
[[nodiscard]] std::string_view role_name(ColumnRole role);

struct FilePreview {
  std::string name;        ///< The file, and the sheet if it is a workbook.
  std::uint32_t file = 0;  ///< Its index among the files given.
  std::string format;      ///< In words, such as "Edge list, separated by commas".
  std::string encoding;
  bool header = false;
  std::vector<std::string> columns;
  std::vector<ColumnRole> roles;               ///< Of each column.
  std::vector<ColumnRole> choices;             ///< The roles that `assign_role` can give here; may be none.
  std::vector<std::vector<std::string>> rows;  ///< The first few, each with a cell for every column.
  MESOSCOPE_FIELDS(name, file, format, encoding, header, columns, roles, choices, rows)
};

struct ReadPreview {
  std::vector<FilePreview> files;  ///< One for each file or sheet that is used.
  DataKind kind = DataKind::network;
  bool directed = false;
  std::string error;  ///< What would stop the reading, if the beginnings of the files show it.
  MESOSCOPE_FIELDS(files, kind, directed, error)
};

/// Looks at the first two megabytes of each file. Bad data does not make it throw.
[[nodiscard]] ReadPreview preview_input(std::span<const InputFile> files, const ReadOptions& options = {});

/// Changes `reading`, which holds settings of `read_parameters`, so that a column has one of the file's
/// `choices` as its role.
void assign_role(Settings& reading, const FilePreview& file, std::size_t column, ColumnRole role);

/// The usual values of the `encoding` setting, for a menu. Any other that iconv knows will do too.
[[nodiscard]] std::span<const std::string_view> common_encodings();

}  // namespace mesoscope
