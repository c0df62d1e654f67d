#include "io/neighbour_columns.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

using Columns = std::vector<std::size_t>;

constexpr std::size_t most_columns = 64;

std::string_view cell_at(const Cells& row, std::size_t column) {
  return column < row.size() ? std::string_view(row[column]) : std::string_view();
}

bool has(const Columns& columns, std::size_t column) { return std::ranges::count(columns, column) > 0; }

bool names_a_neighbour(std::string_view name) {
  return is_among(name_stem(name), "friend nomination nominee alter neighbour neighbor");
}

/// "friend 1" and "friend 2" alone are the two ends of a tie. Beside "pupil" they are that pupil's choices.
bool names_neighbours(const Cells& header) {
  const auto names_an_owner = [](std::string_view name) {
    return names_a_thing(name) && !names_a_neighbour(name);
  };
  return std::ranges::count_if(header, names_a_neighbour) >=
         (std::ranges::any_of(header, names_an_owner) ? 2 : 3);
}

class Finder {
 public:
  Finder(std::span<const Cells> sample, const Rows& rows, bool like_prose)
      : top_(sample[0]),
        body_(sample.subspan(1)),
        rows_(rows),
        like_prose_(like_prose),
        ends_(find_endpoints(top_)),
        named_(names_neighbours(top_)) {
    const std::size_t width = std::ranges::max(sample, {}, &Cells::size).size();
    for (std::size_t column = 0; column < std::min(width, most_columns); ++column) {
      if (filled(column) == 0) continue;
      (mostly(column, [](std::string_view cell) { return !is_time(cell); }) ? texts_ : numbers_)
          .push_back(column);
    }
  }

  std::optional<NeighbourColumns> find() {
    // Columns such as "club 1" and "club 2" are the two ends of a tie only for want of a better reading.
    const bool named_ends = ends_ && pair_stem(top_[ends_->first], top_[ends_->second]).empty();
    if (named_ends && is_among(name_key(top_[ends_->first]), "source from")) return std::nullopt;
    // Each column that could hold the ids costs a pass over the file, and tables have few of them.
    const std::size_t width = named_ends ? ends_->first + 1 : most_columns;
    for (std::size_t source = 0, passes = 0; source < width && passes < 5; ++source) {
      const bool may_be_ids =
          named_ ? !names_a_neighbour(cell_at(top_, source)) : has(texts_, source) && texts_.size() >= 3;
      const NameIndex* nodes = may_be_ids ? distinct_cells(source) : nullptr;
      if (!nodes) continue;
      if (auto found = choices_by(source, *nodes)) return found;
      ++passes;
    }
    if (named_ends) return std::nullopt;
    const Columns series = numbered_columns();
    return series.size() >= 2 ? affiliations(series, true) : affiliations(columns_that_share_names(), false);
  }

 private:
  std::ptrdiff_t count(std::size_t column, const auto& passes) const {
    return std::ranges::count_if(body_, [&](const Cells& row) {
      return !means_missing(cell_at(row, column)) && passes(cell_at(row, column));
    });
  }

  std::ptrdiff_t filled(std::size_t column) const {
    return count(column, [](std::string_view) { return true; });
  }

  bool mostly(std::size_t column, const auto& passes) const {
    return 2 * count(column, passes) > filled(column);
  }

  /// Running text has some words in common too, so there the cells of all other columns are judged together.
  bool nearly_all(std::size_t except, const auto& passes) const {
    std::ptrdiff_t lead = 0;
    for (const std::size_t column : texts_) {
      if (column != except) lead += 4 * count(column, passes) - 3 * filled(column);
    }
    return lead > 0;
  }

  /// Whether the first row's cell in one column stands further down in any of some columns.
  bool recurs(std::size_t column, const Columns& among) const {
    return std::ranges::any_of(among, [&](std::size_t other) {
      return count(other, [&](std::string_view cell) { return cell == cell_at(top_, column); }) > 0;
    });
  }

  /// The share of the rows that have one name twice in these columns.
  double share_with_doubles(const Columns& columns) const {
    const auto doubles = std::ranges::count_if(body_, [&](const Cells& row) {
      std::set<std::string_view> seen;
      return std::ranges::any_of(columns, [&](std::size_t column) {
        return !means_missing(cell_at(row, column)) && !seen.insert(row[column]).second;
      });
    });
    return static_cast<double>(doubles) / static_cast<double>(body_.size());
  }

  /// The cells of a column, unless more are empty or repeat than a few slips would explain. They are kept,
  /// since finding them takes a pass over the file.
  const NameIndex* distinct_cells(std::size_t column) {
    const auto [place, is_new] = distinct_.try_emplace(column);
    if (is_new) place->second = read_distinct_cells(column);
    return place->second ? &*place->second : nullptr;
  }

  std::optional<NameIndex> read_distinct_cells(std::size_t column) const {
    if (10 * filled(column) < 9 * std::ssize(body_)) return std::nullopt;
    NameIndex cells;
    std::uint32_t seen = 0;
    const auto repeats_often = [&] { return seen - cells.names().size() > seen / 10; };
    for (Rows row = rows_; row.next() && (seen < 200 || !repeats_often()); ++seen) cells.intern(row[column]);
    return repeats_often() ? std::nullopt : std::optional(std::move(cells));
  }

  NeighbourColumns describe(std::size_t source, const Columns& neighbours, bool header) const {
    NeighbourColumns found{.source = source, .header = header};
    for (std::size_t column = 0; column < (header ? top_.size() : source); ++column) {
      // The last columns of a series may be empty in the first rows.
      const bool alike = header && name_stem(top_[column]) == name_stem(cell_at(top_, neighbours[0]));
      if (column != source && !alike && !has(neighbours, column)) found.others.push_back(column);
    }
    return found;
  }

  /// The columns that mostly name other rows' `nodes`, which are those of the column `source`.
  Columns columns_naming(const NameIndex& nodes, std::size_t source) const {
    Columns naming = texts_;
    std::ranges::copy_if(numbers_, std::back_inserter(naming), [&](std::size_t column) {
      return named_ && names_a_neighbour(cell_at(top_, column));
    });
    std::erase_if(naming, [&](std::size_t column) {
      // A column of labels may repeat the ids.
      return column == source ||
             !mostly(column, [&](std::string_view cell) { return nodes.find(cell).has_value(); }) ||
             share_with_doubles({source, column}) > 0.5;
    });
    return naming;
  }

  /// A table whose rows name each other, as in a class's choices of friends.
  std::optional<NeighbourColumns> choices_by(std::size_t source, const NameIndex& nodes) const {
    const auto is_node = [&](std::string_view cell) { return nodes.find(cell).has_value(); };
    const Columns choices = columns_naming(nodes, source);
    if (like_prose_ && !nearly_all(source, is_node)) return std::nullopt;
    if (choices.size() < 2 || (ends_ && ends_->first == source && !is_node(top_[ends_->second])))
      return std::nullopt;
    const bool header = !recurs(source, choices) && std::ranges::all_of(choices, [&](std::size_t column) {
      return !cell_at(top_, column).empty() && !is_node(top_[column]);
    });
    return describe(source, choices, header);
  }

  /// The longest series such as "author 1" and "author 2", above cells that are not of that form.
  Columns numbered_columns() const {
    std::map<std::string, Columns> by_stem;
    Columns longest;
    for (const std::size_t column : texts_) {
      const std::string stem = name_stem(cell_at(top_, column));
      if (stem.empty() || stem == name_key(top_[column]) ||
          mostly(column, [&](std::string_view cell) { return name_stem(cell) == stem; }))
        continue;
      by_stem[stem].push_back(column);
      if (by_stem[stem].size() > longest.size()) longest = by_stem[stem];
    }
    return longest;
  }

  /// The columns most of whose names stand in another column too, if they are side by side.
  Columns columns_that_share_names() const {
    std::map<std::string_view, std::set<std::size_t>> places;
    for (const Cells& row : body_) {
      for (const std::size_t column : texts_) places[cell_at(row, column)].insert(column);
    }
    const auto is_shared = [&](std::string_view cell) { return places[cell].size() > 1; };
    if (like_prose_ && !nearly_all(0, is_shared)) return {};
    Columns sharing = texts_;
    std::erase_if(sharing, [&](std::size_t column) { return !mostly(column, is_shared); });
    return !sharing.empty() && sharing.back() - sharing[0] < sharing.size() ? sharing : Columns();
  }

  /// The column that says whose each row is, if there is one.
  std::size_t find_owner(const Columns& listed) {
    Columns others = texts_;
    std::erase_if(others, [&](std::size_t column) { return has(listed, column); });
    const std::size_t id = find_named(top_, ColumnRole::id);
    if (id != no_column && !has(listed, id) && distinct_cells(id)) return id;
    for (const std::size_t column : others) {
      if (distinct_cells(column)) return column;
    }
    if (others.empty() && has(numbers_, 0)) others = {0};
    std::erase_if(others, [&](std::size_t column) { return !names_a_thing(cell_at(top_, column)); });
    return others.size() == 1 ? others[0] : no_column;
  }

  /// Columns that list things of another kind, such as each pupil's clubs. Answers such as yes and no differ
  /// from these in that a row has the same one twice.
  std::optional<NeighbourColumns> affiliations(const Columns& listed, bool numbered) {
    // Two full columns are the ends of ties, and beside many numbers they describe points.
    if (listed.size() < 2 || (listed.size() == 2 && 5 * filled(listed[1]) > 4 * filled(listed[0])) ||
        numbers_.size() >= listed.size() || share_with_doubles(listed) > 0.05)
      return std::nullopt;
    const std::size_t owner = find_owner(listed);
    if (owner == no_column && !(numbered && listed.size() > 2 && listed[0] == texts_[0])) return std::nullopt;
    // A column such as each person's manager makes it an edge list.
    const NameIndex* owners = owner == no_column ? nullptr : distinct_cells(owner);
    const auto is_listed = [&](std::size_t column) { return has(listed, column); };
    if (owners && !std::ranges::all_of(columns_naming(*owners, owner), is_listed)) return std::nullopt;
    const bool header = numbered || std::ranges::none_of(listed, [&](std::size_t column) {
                          return cell_at(top_, column).empty() || recurs(column, listed);
                        });
    if (!header && owner > listed[0]) return std::nullopt;
    NeighbourColumns found = describe(owner, listed, header);
    found.may_be_two_mode = owner != no_column;
    found.in_waves =
        header && owner != no_column && !owners && has(numbers_, find_named(top_, ColumnRole::time));
    return found;
  }

  const Cells& top_;
  std::span<const Cells> body_;
  const Rows& rows_;
  bool like_prose_;
  std::optional<std::pair<std::size_t, std::size_t>> ends_;
  bool named_;  ///< The header says where the neighbours are. Small numbers are among the ids by chance.
  Columns texts_, numbers_;  ///< Dates count as numbers.
  std::map<std::size_t, std::optional<NameIndex>> distinct_;
};

}  // namespace

std::optional<NeighbourColumns> find_neighbour_columns(std::span<const Cells> sample, const Rows& rows,
                                                       bool like_prose) {
  return sample.size() < 3 ? std::nullopt : Finder(sample, rows, like_prose).find();
}

}  // namespace mesoscope::io
