// Decides what each column of a table is for.

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "io/ends.hpp"
#include "io/layout.hpp"
#include "io/shorthands.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

using Role = ColumnRole;

bool is_filled(std::string_view) { return true; }

class RoleAssigner {
 public:
  RoleAssigner(Layout& table, const ReadOptions& options)
      : table_(table), options_(options), roles_(table.roles), first_(table.first) {
    roles_.assign(table.columns.size(), Role::unused);
  }

  void edges() {
    for (const Role role : {Role::source, Role::target, Role::weight, Role::time, Role::end, Role::layer})
      as_told(role);
    if (const auto ends = find_endpoints(table_.columns)) {
      offer(Role::source, ends->first);
      offer(Role::target, ends->second);
    }
    const bool named = has(Role::source) && has(Role::target);
    if (table_.header) edge_details_by_name();
    if (const auto ends =
            has(Role::source) || has(Role::target) ? std::nullopt : find_ends_by_cells(table_)) {
      offer(Role::source, ends->first);
      offer(Role::target, ends->second);
    }
    if (!table_.header && has_relation_between_ends(table_)) {
      offer(Role::source, first_);
      offer(Role::target, first_ + 2);
      offer(Role::layer, first_ + 1);
    }
    for (const Role role : {Role::source, Role::target}) {
      for (std::size_t column = first_; column < roles_.size() && !has(role); ++column) {
        const bool row_numbers = table_.header && roles_.size() > first_ + 2 && column == first_ &&
                                 is_among(name_key(table_.columns[column]) + '.', ". id. index.") &&
                                 !table_.has_repeats(column);
        if (!row_numbers) offer(role, column);
      }
      if (!has(role))
        table_.source.fail(
            "An edge list needs a column of sources and one of targets. Name them source and target, or give "
            "them with --source-column and --target-column.");
    }
    if (!table_.header) edge_details_by_place();
    if (!named && !table_.sample.empty() && !table_.source.typed) note_guess();
    if (options_.format != Format::edges) find_shorthands(table_);
    // A form stamps each person's one answer, and that is not when the ties began.
    if (const std::size_t time = table_.column(Role::time);
        time != no_column && options_.time_column.empty() && table_.crowded != no_column &&
        name_key(table_.columns[time]) == "timestamp" && !repeats_anywhere(table_.column(Role::source)))
      roles_[time] = Role::unused;
    note_unused(" --weight-column, --time-column and --layer-column put a column to use.");
  }

  void nodes() {
    as_told(Role::id);
    offer(Role::id, find_named(table_.columns, Role::id));
    offer(Role::id, first_);
    if (!has(Role::id)) table_.source.fail("A table of nodes needs a column of ids.");
    // Labels that change have a row for each time or layer, where other tables have one for each node.
    const std::size_t time = find_named(table_.columns, Role::time);
    const std::size_t layer = find_named(table_.columns, Role::layer);
    if (roles_.size() > first_ + 2 && std::min(time, layer) != no_column &&
        repeats_anywhere(table_.column(Role::id))) {
      if (table_.share(time, is_time) > 0.5) offer(Role::time, time);
      offer(Role::layer, has(Role::time) || layer != no_column ? layer : time);
    }
    fill(Role::attribute);
  }

  void tokens() {
    for (const Role role : {Role::token, Role::path, Role::wait, Role::epoch})
      offer(role, find_named(table_.columns, role));
    as_told(Role::time);
    if (!has(Role::wait)) offer(Role::time, find_named(table_.columns, Role::time));
    note_unused("");
  }

  void matrix() {
    const bool named_corner =
        table_.header && (table_.columns[first_].empty() || is_name_for(table_.columns[first_], Role::id));
    if (named_corner || table_.share(first_, is_number) < 0.5 ||
        (table_.header && labels_match(std::span(table_.columns).subspan(first_ + 1), table_.sample, first_)))
      roles_[first_] = Role::id;
    const auto [begin, end] = has(Role::id) ? table_.matrix_cells() : std::pair(first_, roles_.size());
    for (std::size_t column = first_; column < roles_.size(); ++column) {
      const bool left_out =
          table_.header && (table_.columns[column].empty() || names_a_total(table_.columns[column]));
      if (roles_[column] == Role::unused && !left_out)
        roles_[column] = column >= begin && column < end ? Role::cell : Role::attribute;
    }
    note_unused("");
  }

  void lists() {
    as_told(Role::time);
    const NeighbourColumns found = table_.neighbours.value_or(
        NeighbourColumns{.source = first_ + (roles_[first_] == Role::time ? 1 : 0)});
    if (found.in_waves) offer(Role::time, find_named(table_.columns, Role::time));
    fill(Role::cell);
    if (found.source < roles_.size()) roles_[found.source] = Role::source;
    for (const std::size_t column : found.others) {
      if (column >= roles_.size() || roles_[column] != Role::cell) continue;
      const bool describes = has(Role::source) && !table_.columns[column].empty();
      roles_[column] = describes ? Role::attribute : Role::unused;
    }
    note_unused("");
  }

  void points() {
    as_told(Role::id);
    std::size_t row_count = 0;
    const std::vector<Facts> facts = survey_columns(row_count);
    if (table_.header && table_.columns[first_].empty()) offer(Role::id, first_);
    const std::size_t named = find_named(table_.columns, Role::id);
    const std::size_t truth = options_.truth.empty() ? no_column : table_.find_column(options_.truth);
    if (truth != no_column) table_.columns[truth] = options_.truth;
    for (const std::size_t column : {named, facts[first_].numeric() ? no_column : first_}) {
      if (column != no_column && column != truth && !names_a_class(table_.columns[column]) &&
          !has(Role::id) && (facts[column].rising == row_count || !repeats_anywhere(column)))
        offer(Role::id, column);
    }
    for (std::string_view rest = options_.attribute_columns; !rest.empty() && rest != "none";) {
      const std::string_view name = rest.substr(0, rest.find(','));
      rest.remove_prefix(std::min(rest.size(), name.size() + 1));
      roles_[require_column(name)] = Role::attribute;
    }
    for (std::size_t column = first_; column < roles_.size(); ++column) {
      if (roles_[column] != Role::unused || facts[column].numbers + facts[column].texts == 0) continue;
      std::string& name = table_.columns[column];
      const bool marked = name.ends_with(" (attribute)");
      if (marked) name.resize(name.rfind(' '));
      const bool repeated_id = column == named && options_.attribute_columns.empty() && !names_a_class(name);
      roles_[column] = marked || column == truth || repeated_id || !facts[column].numeric()
                           ? Role::attribute
                           : Role::coordinate;
    }
    if (options_.attribute_columns.empty()) set_classes_aside(facts);
    if (!has(Role::coordinate)) table_.source.fail("A table of points needs a column of numbers.");
  }

 private:
  struct Facts {
    std::size_t numbers = 0, texts = 0;
    std::size_t rising = 0;  ///< Numbers above all before them. Ids that count upwards cannot repeat.
    double highest = -INFINITY;
    bool whole = true;
    std::set<double> values;  ///< The first few.
    bool numeric() const { return numbers > texts; }
  };
  static constexpr std::size_t most_classes = 30;

  bool has(Role role) const { return table_.column(role) != no_column; }

  std::size_t require_column(std::string_view wanted) const {
    const std::size_t column = table_.find_column(wanted);
    if (column != no_column) return column;
    std::vector<std::string> names;
    for (std::size_t index = 0; index < std::min<std::size_t>(roles_.size(), 20); ++index)
      names.push_back(in_quotes(table_.title(index)));
    table_.source.fail(
        concat("There is no column ", in_quotes(wanted), ". The columns are ", listed(names), '.'));
  }

  void as_told(Role role) {
    const std::string& wanted = option_for(options_, role);
    if (wanted.empty() || wanted == "none") return;
    const std::size_t column = require_column(wanted);
    if (roles_[column] != Role::unused)
      table_.source.fail(concat("The column ", in_quotes(wanted), " was given two roles."));
    roles_[column] = role;
  }

  /// Gives a free column a role that is still open.
  void offer(Role role, std::size_t column) {
    if (column < roles_.size() && roles_[column] == Role::unused && !has(role) &&
        option_for(options_, role).empty())
      roles_[column] = role;
  }

  void fill(Role role) { std::ranges::replace(std::span(roles_).subspan(first_), Role::unused, role); }

  bool repeats_anywhere(std::size_t column) const {
    NameIndex seen;
    std::uint32_t count = 0;
    for (Rows row = table_.rows(); row.next();) {
      if (seen.intern(row[column]) != count++) return true;
    }
    return false;
  }

  void edge_details_by_name() {
    offer(Role::weight, find_named(table_.columns, Role::weight));
    offer(Role::layer, find_named(table_.columns, Role::layer));
    const std::size_t time = find_named(table_.columns, Role::time);
    const bool words =
        table_.share(time, [](std::string_view cell) { return !is_time(cell) && !is_digit(cell[0]); }) > 0.5;
    offer(words ? Role::layer : Role::time, time);
    if (words && time == table_.column(Role::layer))
      table_.notes.push_back(concat("The column ", in_quotes(table_.title(time)),
                                    " holds neither numbers nor dates, so it was read as layers."));
    if (has(Role::time)) offer(Role::end, find_named(table_.columns, Role::end));
    for (std::size_t column = first_; column < roles_.size(); ++column) {
      const auto says = [](std::string_view cell) { return is_among(cell, "directed undirected mutual"); };
      const bool outright = name_key(table_.columns[column]) == "directed";
      if (is_name_for(table_.columns[column], Role::direction) &&
          (outright || table_.share(column, says) > 0.5))
        offer(Role::direction, column);
    }
  }

  void edge_details_by_place() {
    if (table_.source.typed || (first_ > 0 && roles_.size() == first_ + 2)) return;
    // The weights may begin further down.
    if (roles_.size() == 2) roles_.push_back(Role::unused), table_.columns.emplace_back();
    for (Cells& row : table_.sample) row.resize(roles_.size());
    const std::size_t third = first_ + 2;
    const auto is_date = [](std::string_view cell) { return !is_number(cell) && is_time(cell); };
    const auto is_word_cell = [](std::string_view cell) {
      return !is_time(cell) && cell[0] != '{' && cell[0] != '#';
    };
    if (table_.share(third, is_date) > 0.5) offer(Role::time, third);
    if (table_.share(third, is_word_cell) < 1) offer(Role::weight, third);
    if (roles_.size() == third + 2 && table_.share(third + 1, is_time) > 0.5)
      offer(has(Role::time) ? Role::weight : Role::time, third + 1);
  }

  void note_guess() {
    std::vector<std::string> parts;
    for (std::size_t column = 0; column < roles_.size(); ++column) {
      if (roles_[column] == Role::unused ||
          (!table_.header && column >= first_ + 2 && table_.share(column, is_filled) == 0))
        continue;
      if (table_.header && roles_[column] > Role::target) continue;
      parts.push_back(concat(table_.header ? in_quotes(table_.title(column)) : table_.title(column),
                             " as the ", folded(role_name(roles_[column]))));
    }
    table_.notes.push_back(
        concat(table_.header ? "No columns are called source and target" : "There seems to be no header",
               ", so the rows were read as edges, with ", listed(parts), '.'));
    const auto is_instant = [](std::string_view cell) {
      return cell.size() == 10 && cell[0] == '1' && std::ranges::all_of(cell, is_digit);
    };
    if (!table_.header && table_.share(table_.column(Role::weight), is_instant) == 1)
      table_.notes.push_back(
          concat("The weights look like seconds since 1970. If they are, use --time-column ",
                 table_.column(Role::weight) + 1, '.'));
  }

  void note_unused(std::string_view remedy) {
    std::vector<std::string> names;
    for (std::size_t column = first_; column < roles_.size(); ++column) {
      if (roles_[column] != Role::unused ||
          (table_.columns[column].empty() && table_.share(column, is_filled) == 0))
        continue;
      if (names.size() < 12) names.push_back(in_quotes(table_.title(column)));
      if (names.size() == 12) names.back() = "others";
    }
    if (!names.empty())
      table_.notes.push_back(concat(names.size() == 1 ? "The column " : "The columns ", listed(names),
                                    names.size() == 1 ? " was" : " were", " not used.", remedy));
  }

  std::vector<Facts> survey_columns(std::size_t& row_count) const {
    std::vector<Facts> all(roles_.size());
    for (Rows row = table_.rows(); row.next(); ++row_count) {
      for (std::size_t column = 0; column < std::min(all.size(), row.cells().size()); ++column) {
        Facts& facts = all[column];
        if (const std::optional<Numeral> numeral = parse_numeral(row[column])) {
          ++facts.numbers;
          facts.rising += numeral->value > facts.highest ? 1 : 0;
          facts.highest = std::max(facts.highest, numeral->value);
          facts.whole &= numeral->value == std::trunc(numeral->value);
          if (facts.whole && facts.values.size() <= most_classes) facts.values.insert(numeral->value);
        } else if (!means_missing(row[column])) {
          ++facts.texts;
        }
      }
    }
    return all;
  }

  /// A column of a few whole numbers is a class if its name says so, or if it is the last and is unlike the
  /// others: they have fractions, or are named as a series that it is no part of.
  void set_classes_aside(const std::vector<Facts>& facts) {
    const std::vector<std::size_t> numeric = table_.columns_with(Role::coordinate);
    const auto stem = [&](std::size_t column) { return name_stem(table_.columns[column]); };
    for (const std::size_t column : numeric) {
      const Facts& own = facts[column];
      const bool few =
          own.values.size() >= 2 && own.values.size() <= most_classes && 4 * own.values.size() <= own.numbers;
      const auto all_others = [&](const auto& passes) {
        return numeric.size() > 2 && std::all_of(numeric.begin(), numeric.end() - 1, passes);
      };
      const bool odd_one = column == numeric.back() && few &&
                           (all_others([&](std::size_t other) { return !facts[other].whole; }) ||
                            (stem(column) != stem(numeric[0]) &&
                             all_others([&](std::size_t other) { return stem(other) == stem(numeric[0]); })));
      if (!own.whole || numeric.size() == 1 || !(odd_one || names_a_class(table_.columns[column]))) continue;
      roles_[column] = Role::attribute;
      table_.notes.push_back(concat("The column ", in_quotes(table_.title(column)),
                                    " looks like a class, so it is an attribute and not a coordinate "
                                    "(--attribute-columns none undoes this)."));
    }
  }

  Layout& table_;
  const ReadOptions& options_;
  std::vector<Role>& roles_;
  std::size_t first_;
};

}  // namespace

void assign_roles(Layout& table, const ReadOptions& options) {
  RoleAssigner assigner(table, options);
  if (table.shape == Shape::text) return;
  if (table.columns.empty()) table.source.fail("The file has no rows, only comments.");
  switch (table.shape) {
    case Shape::edges:
      return assigner.edges();
    case Shape::lists:
      return assigner.lists();
    case Shape::matrix:
      return assigner.matrix();
    case Shape::points:
      return assigner.points();
    case Shape::tokens:
      return assigner.tokens();
    default:
      return assigner.nodes();
  }
}

}  // namespace mesoscope::io
