#include "io/rows.hpp"

#include <algorithm>
#include <bit>

#include "base/short_text.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

/// Passes over bytes that are neither the separator nor a tab, a line end or the like, eight at a time
/// (Warren, Hacker's Delight, section 6-1). It may stop early.
const char* skip_plain(const char* at, const char* stop, char separator) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t ones = 0x0101010101010101;
  const auto below = [](std::uint64_t word, std::uint64_t bound) { return (word - bound * ones) & ~word; };
  for (; stop - at >= 8; at += 8) {
    const auto word = load_word<std::uint64_t>(at);
    const std::uint64_t marks =
        (below(word, '\r' + 1) | below(word ^ (static_cast<unsigned char>(separator) * ones), 1)) &
        (0x80 * ones);
    if (marks != 0) return at + std::countr_zero(marks) / 8;
  }
  return at;
}

/// A line such as "#climate,#energy" is a tie between two hashtags, and no comment.
bool ties_hashtags(std::string_view rest, char separator) {
  const std::string_view line = take_line(rest);
  const std::size_t split = line.find_first_of(std::array{separator, '\t', '\0'}.data());
  const auto is_hashtag = [](std::string_view cell) {
    return cell.size() > 1 && cell[0] == '#' &&
           std::string_view("# \t").find(cell[1]) == std::string_view::npos;
  };
  return split != std::string_view::npos && is_hashtag(line.substr(0, split)) &&
         is_hashtag(trimmed(line.substr(split + 1)));
}

/// The fence around text copied from Markdown, or the rule under the header of its tables.
bool is_decoration(std::string_view rest) {
  if (rest[0] != '`' && rest[0] != '|' && rest[0] != '-') return false;
  const std::string_view line = take_line(rest);
  return line.starts_with("```") || (line.find("---") != std::string_view::npos &&
                                     line.find_first_not_of("|-: ") == std::string_view::npos);
}

}  // namespace

bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  if (first == std::string_view::npos) return false;
  return text[first] == '=' || text[first] == '+' || text[first] == '-' || text[first] == '@';
}

Rows::Rows(std::string_view text, char separator, std::size_t start)
    : end(start), text_(text), separator_(separator) {
  for (const char letter : {'\n', '\r', separator, separator == ' ' ? '\t' : separator})
    ends_cell_[static_cast<unsigned char>(letter)] = true;
}

bool Rows::next() {
  after_blank = false;
  while (end < text_.size()) {
    begin = end;
    std::string_view rest = text_.substr(begin);
    const bool comment = rest[0] == '%' || (rest[0] == '#' && !ties_hashtags(rest, separator_));
    if (comment || is_decoration(rest)) {
      comments += comment ? 1 : 0;
      take_line(rest);
      end = text_.size() - rest.size();
      continue;
    }
    split_line();
    width = cells_.size();
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    if (separator_ == ' ') width = cells_.size();
    if (!cells_.empty()) return true;
    after_blank = true;
  }
  return false;
}

bool Rows::is_last() const { return !Rows(text_, separator_, end).next(); }

void Rows::skip_spaces(const char*& at) const {
  const char* const stop = text_.data() + text_.size();
  while (at != stop && (*at == ' ' || (*at == '\t' && separator_ != '\t'))) ++at;
}

void Rows::split_line() {
  cells_.clear();
  if (!unescaped_.empty()) unescaped_.clear();
  const char* const stop = text_.data() + text_.size();
  const char* at = text_.data() + begin;
  while (true) {
    skip_spaces(at);
    if (at == stop || *at != '"' || !take_quoted(at)) {
      const char* const first = at;
      // networkx ends a row with the edge's attributes in braces, spaces and all.
      if (separator_ == ' ' && cells_.size() == 2 && at != stop && *at == '{')
        at = std::find_if(at, stop, is_line_end);
      at = skip_plain(at, stop, separator_);
      while (at != stop && !ends_cell_[static_cast<unsigned char>(*at)]) ++at;
      cells_.push_back(trimmed({first, at}));
    }
    if (cells_.back().starts_with('\'') && looks_like_formula(cells_.back())) {
      cells_.back().remove_prefix(1);
      ++guarded;
    }
    if (at == stop) break;
    const char last = *at++;
    if (last == '\r' && at != stop && *at == '\n') ++at;
    if (is_line_end(last)) break;
  }
  end = at - text_.data();
}

// A cell that goes on after its closing quote, such as "Weird Al" Yankovic, is not a quoted cell.
bool Rows::take_quoted(const char*& at) {
  const std::size_t open = at - text_.data();
  std::size_t close = text_.find('"', open + 1);
  bool escaped = false;
  while (close != std::string_view::npos && text_.substr(close).starts_with("\"\"")) {
    close = text_.find('"', close + 2);
    escaped = true;
  }
  if (close == std::string_view::npos) {
    unclosed = true;
    return false;
  }
  const char* after = text_.data() + close + 1;
  if (separator_ != ' ') skip_spaces(after);
  if (after != text_.data() + text_.size() && !ends_cell_[static_cast<unsigned char>(*after)]) return false;
  at = after;
  std::string_view cell = text_.substr(open + 1, close - open - 1);
  if (escaped || std::ranges::find(cell, '\r') != cell.end()) {
    std::string& plain = unescaped_.emplace_back();
    for (std::size_t index = 0; index < cell.size(); ++index) {
      if (cell[index] == '"' || cell.substr(index).starts_with("\r\n")) ++index;
      plain += cell[index] == '\r' ? '\n' : cell[index];
    }
    cell = plain;
  }
  cells_.push_back(trimmed(cell));
  return true;
}

}  // namespace mesoscope::io
