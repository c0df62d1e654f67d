#pragma once

#include <string>
#include <vector>

#include "io/packing.hpp"

namespace mesoscope::io {

/// A sheet written out as CSV: row r is line r, and dates are in ISO 8601.
struct Sheet {
  std::string name;
  std::string text;
  bool cut = false;
};

[[nodiscard]] bool is_workbook(const Zip& zip);
/// The sheets of an .xlsx file (ECMA-376) that have cells: all, or the one with the name or number `wanted`.
/// @throws DataError
[[nodiscard]] std::vector<Sheet> read_workbook(Zip& zip, const std::string& wanted, std::size_t head);

}  // namespace mesoscope::io
