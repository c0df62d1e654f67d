// Pajek and MatrixMarket, whose nodes are numbered from 1 up to a count in the header.

#include <algorithm>

#include "base/text.hpp"
#include "io/graph_formats.hpp"
#include "io/limits.hpp"
#include "io/unicode.hpp"
#include "io/vocabulary.hpp"

namespace mesoscope::io {
namespace {

/// Calls `visit(line)` for each line that is neither blank nor a comment.
void for_each_line(const Source& source, const auto& visit) {
  std::size_t offset = 0;
  source.locate_errors(offset, [&] {
    for (std::string_view rest = source.text; !rest.empty();) {
      offset = source.text.size() - rest.size();
      const std::string_view line = trimmed(take_line(rest));
      if (!line.empty() && line[0] != '%' && line[0] != '#') visit(line);
    }
  });
}

void check_declared(std::uint64_t count, std::size_t file_size) {
  if (count <= most_declared_nodes(file_size)) return;
  throw DataError(concat("It declares ", counted(std::int64_t(count), "node"),
                         ". The limit for a file of its size is ",
                         grouped_number(std::int64_t(most_declared_nodes(file_size))), '.'));
}

/// From 0.
std::size_t node_index(std::string_view word, std::size_t count) {
  const std::uint64_t number = whole_number(word, "node number");
  if (number >= 1 && number <= count) return number - 1;
  throw DataError(concat("There is no node ", number, ": the header declares the nodes 1 to ", count, '.'));
}

/// A word, or all that stands between quotes.
std::string_view take_label(std::string_view& line) {
  line = trimmed(line);
  if (!line.starts_with('"')) return take_word(line);
  const std::size_t close = line.find('"', 1);
  if (close == std::string_view::npos) throw DataError("A quotation mark opens here and never closes.");
  const std::string_view label = line.substr(1, close - 1);
  line.remove_prefix(close + 1);
  return trimmed(label);
}

class PajekReader {
 public:
  explicit PajekReader(GraphSink& sink)
      : sink_(sink),
        collector_(sink.collector),
        weight_(sink.property("weight")),
        relation_(sink.property("relation", ColumnRole::layer)) {}

  void read() {
    for_each_line(sink_.source, [&](std::string_view line) {
      if (line[0] == '*') return open_section(line);
      switch (section_) {
        case Section::vertices:
          return read_vertex(line);
        case Section::pairs:
          return read_pair(line);
        case Section::lists:
          return read_list(line);
        case Section::matrix:
          return read_cells(line);
        case Section::values:
          if (position_ < nodes_.size())
            collector_.set_value(collector_.attribute(title_), nodes_[position_++], line);
          return;
        case Section::none:
          throw DataError("This line stands before any section such as *Vertices.");
        default:
          return;
      }
    });
    if (!counted_) sink_.source.fail("It has no *Vertices line.");
    name_nodes();
    check_matrix();
    sink_.finish(collector_.edge_count() == 0 && has_arcs_ ? Direction::directed : Direction::undirected);
  }

 private:
  enum class Section { none, vertices, pairs, lists, matrix, values, skipped };

  void open_section(std::string_view line) {
    const std::string keyword = folded(take_word(line).substr(1));
    check_matrix();
    if (keyword == "vertices" && (section_ == Section::values || later_network_)) return;
    if (keyword == "vertices" && !counted_) return count_vertices(line);
    if (!counted_ && is_among(keyword, "network description")) return;
    name_nodes();
    position_ = 0;
    later_network_ |= is_among(keyword, "network vertices");
    if (later_network_) collector_.note("Read the first network of the file and left out the others.");
    section_ = Section::skipped;
    if (later_network_) return;
    if (is_among(keyword, "partition vector")) {
      section_ = Section::values;
      title_ = trimmed(line).starts_with('"') ? take_label(line) : trimmed(line);
      if (title_.empty()) title_ = keyword;
    } else if (is_among(keyword, "edges arcs edgeslist arcslist matrix")) {
      if (!counted_) throw DataError("The *Vertices line must come before the edges.");
      section_ = keyword == "matrix"         ? Section::matrix
                 : keyword.ends_with("list") ? Section::lists
                                             : Section::pairs;
      direction_ = keyword.starts_with("arcs") ? Direction::directed : Direction::undirected;
      if (section_ == Section::matrix && first_side_ == 0) direction_ = Direction::unless_symmetric;
      has_arcs_ |= direction_ == Direction::directed;
      title_.clear();
      if (!trimmed(line).starts_with(':')) return;
      line = trimmed(line).substr(1);
      const std::string_view number = take_word(line);
      const std::string_view name = take_label(line);
      title_ = name.empty() ? number : name;
    } else {
      collector_.note(concat("Left out the section ", in_quotes('*' + keyword), '.'));
    }
  }

  void count_vertices(std::string_view line) {
    const std::uint64_t count = whole_number(take_word(line), "number of vertices");
    const std::string_view first_side = take_word(line);
    if (!first_side.empty() && is_digit(first_side[0]))
      first_side_ = std::min(count, whole_number(first_side, "size of the first mode"));
    if (first_side_ == count) first_side_ = 0;
    check_declared(count, sink_.source.text.size());
    labels_.resize(count);
    counted_ = true;
    section_ = Section::vertices;
  }

  void read_vertex(std::string_view line) {
    const std::size_t index = node_index(take_word(line), labels_.size());
    labels_[index] = take_label(line);
  }

  /// A label is the id, unless several vertices have it.
  void name_nodes() {
    if (nodes_.size() == labels_.size()) return;
    NameIndex distinct;
    std::vector<std::uint32_t> uses;
    std::vector<std::uint32_t> numbers;
    for (std::size_t index = 0; index < labels_.size(); ++index) {
      if (index % 65536 == 0) collector_.context.checkpoint();
      numbers.push_back(
          distinct.intern(labels_[index].empty() ? std::to_string(index + 1) : normalised(labels_[index])));
      uses.resize(distinct.names().size());
      ++uses[numbers.back()];
    }
    for (std::size_t index = 0; index < labels_.size(); ++index) {
      std::string id(distinct.names()[numbers[index]]);
      const bool shared = uses[numbers[index]] > 1;
      while (shared && distinct.find(id)) id += concat(" (", index + 1, ')');
      nodes_.push_back(collector_.declare(id, first_side_ == 0 ? -1 : index < first_side_ ? 0 : 1));
      if (!shared) continue;
      collector_.set_value(collector_.attribute("label"), nodes_.back(), labels_[index]);
      collector_.tally({"The vertex number was added to the id of ", "node", " whose label others share."});
    }
  }

  void add(std::size_t source, std::size_t target, std::string_view source_word,
           std::string_view target_word) {
    sink_.set(relation_, title_);
    sink_.tie.direction = direction_;
    sink_.add_edge(nodes_[source], nodes_[target], source_word, target_word);
  }

  void read_pair(std::string_view line) {
    std::string_view source = take_word(line);
    if (source.ends_with(':')) {
      title_ = source.substr(0, source.size() - 1);
      source = take_word(line);
    }
    const std::string_view target = take_word(line);
    const std::size_t from = node_index(source, nodes_.size());
    const std::size_t to = node_index(target, nodes_.size());
    // Drawing options such as "c Blue" may follow, with or without a weight.
    const std::string_view third = take_word(line);
    const bool option = !third.empty() && lower_case(third[0]) >= 'a' && lower_case(third[0]) <= 'z' &&
                        !trimmed(line).empty();
    if (!option && !third.starts_with('[')) sink_.set(weight_, third);
    if (third.starts_with('[') || line.ends_with(']'))
      collector_.tally({"Left out the times in square brackets of ", "edge", "."});
    add(from, to, source, target);
  }

  void read_list(std::string_view line) {
    const std::string_view source = take_word(line);
    const std::size_t from = node_index(source, nodes_.size());
    for (std::string_view target = take_word(line); !target.empty(); target = take_word(line))
      add(from, node_index(target, nodes_.size()), source, target);
  }

  std::uint64_t cell_count() const {
    return std::uint64_t{first_side_ > 0 ? first_side_ : nodes_.size()} * (nodes_.size() - first_side_);
  }

  void read_cells(std::string_view line) {
    const std::size_t width = nodes_.size() - first_side_;
    for (std::string_view cell = take_word(line); !cell.empty(); cell = take_word(line), ++position_) {
      if (position_ >= cell_count()) throw DataError("The matrix has more cells than the vertices call for.");
      if (sink_.numbers.require(cell, "cell") == 0) continue;
      sink_.set(weight_, cell);
      const std::size_t row = position_ / width;
      const std::size_t column = first_side_ + position_ % width;
      add(row, column, std::to_string(row + 1), std::to_string(column + 1));
    }
  }

  void check_matrix() const {
    if (section_ == Section::matrix && position_ < cell_count())
      throw DataError("The *Matrix section has fewer cells than the vertices call for.");
  }

  GraphSink& sink_;
  Collector& collector_;
  std::size_t weight_, relation_;
  Section section_ = Section::none;
  Direction direction_ = Direction::undirected;
  std::string title_;  ///< Of the relation, partition or vector.
  std::uint64_t position_ = 0;
  bool counted_ = false, has_arcs_ = false, later_network_ = false;
  std::size_t first_side_ = 0;
  std::vector<std::string_view> labels_;
  std::vector<NodeId> nodes_;
};

class MatrixMarketReader {
 public:
  explicit MatrixMarketReader(GraphSink& sink)
      : sink_(sink), collector_(sink.collector), weight_(sink.property("weight")) {}

  void read() {
    std::string_view text = trimmed(sink_.source.text);
    const std::string banner = folded(take_line(text));
    const auto says = [&](std::string_view word) {
      return banner.starts_with('%') && banner.find(word) != std::string::npos;
    };
    if (says("complex") || says("hermitian"))
      sink_.source.fail(0, "The matrix has complex numbers, which cannot be weights.");
    dense_ = says("array");
    skew_ = says("skew");
    symmetric_ = skew_ || says("symmetric");
    for_each_line(sink_.source, [&](std::string_view line) { sized_ ? read_entry(line) : read_size(line); });
    if (!sized_) sink_.source.fail("It has no line with the size of the matrix.");
    if (entries_ != expected_ && !sink_.source.cut) {
      sink_.source.fail(concat("The header declares ", counted(std::int64_t(expected_), "entry", "entries"),
                               " but the file has ", grouped_number(std::int64_t(entries_)),
                               ". It may have been cut short."));
    }
    sink_.finish(Direction::undirected);
  }

 private:
  void read_size(std::string_view line) {
    const std::uint64_t height = whole_number(take_word(line), "number of rows");
    const std::uint64_t width = whole_number(take_word(line), "number of columns");
    if (symmetric_ && height != width) throw DataError("A symmetric matrix must be square.");
    two_mode_ = !symmetric_ && collector_.options.two_mode.value_or(height != width);
    check_declared(std::max(height, width), sink_.source.text.size());
    // Both lists hold the same nodes. If there are two modes, they are told apart at the end.
    for (std::size_t index = 0; index < std::max(height, width); ++index) {
      if (index % 65536 == 0) collector_.context.checkpoint();
      const std::string id = std::to_string(index + 1);
      if (index < height) rows_.push_back(collector_.declare(id, two_mode_ ? 0 : -1));
      if (index < width) columns_.push_back(collector_.declare(id, two_mode_ ? 1 : -1));
    }
    expected_ = !dense_       ? whole_number(take_word(line), "number of entries")
                : !symmetric_ ? height * width
                              : height * (skew_ ? height - 1 : height + 1) / 2;
    row_ = skew_ ? 1 : 0;
    collector_.sides_from_edges |= two_mode_;
    if (two_mode_)
      collector_.note(
          "The rows and the columns of the matrix were read as the two sides of a two-mode network.");
    sized_ = true;
  }

  void read_entry(std::string_view line) {
    if (entries_++ == expected_) throw DataError("There are more entries than the header declares.");
    if (!dense_) {
      const std::string_view row = take_word(line);
      const std::string_view column = take_word(line);
      const std::size_t from = node_index(row, rows_.size());
      return add(from, node_index(column, columns_.size()), row, column, take_word(line));
    }
    // Column after column; of a symmetric matrix, only the lower triangle.
    add(row_, column_, std::to_string(row_ + 1), std::to_string(column_ + 1), line);
    if (++row_ < rows_.size()) return;
    ++column_;
    row_ = symmetric_ ? column_ + (skew_ ? 1 : 0) : 0;
  }

  void add(std::size_t row, std::size_t column, std::string_view row_word, std::string_view column_word,
           std::string_view value) {
    sink_.set(weight_, value);
    Tie tie = sink_.tie;
    if (tie.weight == 0) {
      sink_.skip_edge();
      return;
    }
    tie.direction = skew_                     ? Direction::directed
                    : symmetric_ || two_mode_ ? Direction::undirected
                                              : Direction::unless_symmetric;
    sink_.tie = tie;
    sink_.add_edge(rows_[row], columns_[column], row_word, column_word);
    if (row == column || !(skew_ || (symmetric_ && collector_.options.directed == true))) return;
    if (skew_) tie.weight = -tie.weight;
    sink_.set(weight_, value);
    sink_.tie = tie;
    sink_.add_edge(rows_[column], columns_[row], column_word, row_word);
  }

  GraphSink& sink_;
  Collector& collector_;
  std::size_t weight_;
  bool dense_ = false, symmetric_ = false, skew_ = false, two_mode_ = false, sized_ = false;
  std::uint64_t expected_ = 0, entries_ = 0;
  std::size_t row_ = 0, column_ = 0;
  std::vector<NodeId> rows_, columns_;
};

}  // namespace

void read_pajek(GraphSink& sink) { PajekReader(sink).read(); }
void read_matrix_market(GraphSink& sink) { MatrixMarketReader(sink).read(); }

}  // namespace mesoscope::io
