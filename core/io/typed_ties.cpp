#include "io/typed_ties.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "graph/names.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

bool has_any(std::string_view text, std::string_view letters) {
  return text.find_first_of(letters) != std::string_view::npos;
}

/// Whether there are two lines or more, and each passes. `table` gets what `rewrite` makes of them.
bool rewrite_lines(std::string_view text, std::string& table, const auto& rewrite) {
  table.clear();
  std::size_t count = 0;
  for (; !text.empty(); table += '\n') {
    const std::string_view line = trimmed(take_line(text));
    if (line.empty() || line[0] == '#' || line[0] == '%') continue;
    if (!rewrite(line)) return false;
    ++count;
  }
  return count >= 2;
}

bool rewrite_pairs(std::string_view text, std::string_view link, std::string& table) {
  return rewrite_lines(text, table, [&](std::string_view line) {
    const std::size_t at = line.find(link);
    if (at == std::string_view::npos || line.rfind(link) != at || has_any(line, ",;|\t")) return false;
    table += concat(line.substr(0, at), '\t', line.substr(at + link.size()));
    return true;
  });
}

/// A glossary or a play has such lines too, but few of its words begin a line of their own.
bool rewrite_lists(std::string_view text, std::string& table) {
  NameIndex heads;
  const auto take_head = [](std::string_view& line) {
    const std::size_t colon = line.find(':');
    const std::string_view head = line.substr(0, colon == std::string_view::npos ? 0 : colon);
    line.remove_prefix(std::min(line.size(), head.size() + 1));
    return has_any(head, ",;\t") || (!line.empty() && trimmed(line).data() == line.data())
               ? std::string_view()
               : trimmed(head);
  };
  bool spaced = true;
  const bool headed = rewrite_lines(text, table, [&](std::string_view line) {
    const std::string_view head = take_head(line);
    const std::uint32_t count = heads.names().size();
    spaced &= !has_any(line, ",;") && !has_any(head, " ");
    return !head.empty() && heads.intern(head) == count;
  });
  std::size_t known = 0;
  std::size_t all = 0;
  const auto write_row = [&](std::string_view line) {
    table += take_head(line);
    for (const std::string_view part : split(line, spaced ? " \t" : ",;\t")) {
      const std::string_view name = trimmed(part);
      table += concat('\t', name);
      known += heads.find(name) ? 1 : 0;
      ++all;
    }
    return true;
  };
  return headed && rewrite_lines(text, table, write_row) && 2 * known > all;
}

}  // namespace

std::optional<TypedTies> find_typed_ties(std::string_view text) {
  TypedTies ties{.directed = true};
  for (const std::string_view arrow : {" --> ", " -> ", "->", " => ", " > ", "→"}) {
    // The arrow with two heads has no direction.
    if (rewrite_pairs(text, arrow, ties.table) && ties.table.find("<\t") == std::string::npos) return ties;
  }
  ties.directed = false;
  for (const std::string_view dash : {"<->", "↔", " -- ", " - ", " – ", " — "}) {
    if (rewrite_pairs(text, dash, ties.table)) return ties;
  }
  return rewrite_lists(text, ties.table) ? std::optional(std::move(ties)) : std::nullopt;
}

}  // namespace mesoscope::io
