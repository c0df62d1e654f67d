#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mesoscope::io {

struct TypedTies {
  std::string table;  ///< With tabs between the names. The lines keep their numbers.
  bool directed = false;
};

/// Ties as people type them, if the whole text is that: "Ann -> Bob", "Ann - Bob" or "Ann: Bob, Cy".
[[nodiscard]] std::optional<TypedTies> find_typed_ties(std::string_view text);

}  // namespace mesoscope::io
