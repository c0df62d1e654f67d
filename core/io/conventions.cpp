#include "io/conventions.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/unicode.hpp"
#include "io/vocabulary.hpp"

namespace mesoscope::io {
namespace {

bool joins_sides(const Graph& graph, const auto& sides) {
  bool joins = true;
  graph.for_each_edge([&](NodeId source, NodeId target, double) { joins &= sides[source] != sides[target]; });
  return joins;
}

/// Names that differ only in letter case or spacing, or by a full stop at the end.
void note_lookalikes(const Names& names, std::string_view what, Collector& collector) {
  const auto could_differ = [](char letter) {
    return letter != lower_case(letter) || is_space(letter) || letter == '.' || (letter & 0x80) != 0;
  };
  if (std::ranges::none_of(names.characters, could_differ)) return;
  NameIndex keys;
  std::vector<std::uint32_t> owners;
  std::int64_t count = 0;
  std::string example;
  for (std::uint32_t index = 0; index < names.size(); ++index) {
    std::string key = folded(names[index]);
    std::erase_if(key, is_space);
    if (key.ends_with('.')) key.pop_back();
    const std::uint32_t number = keys.intern(key);
    if (number == owners.size()) {
      owners.push_back(index);
    } else if (count++ == 0) {
      example = concat(in_quotes(names[owners[number]]), " and ", in_quotes(names[index]));
    }
  }
  if (count == 0) return;
  collector.note(concat(what, ' ', example,
                        " differ only in letter case, spacing or a last full stop, and were kept apart",
                        count > 1 ? concat(", as with ", counted(count - 1, "more such name")) : "", '.'));
}

}  // namespace

bool is_mirrored(const Events& rows) {
  const EdgeList& edges = rows.edges;
  std::size_t rising = 0;
  std::size_t falling = 0;
  for (std::size_t row = 0; row < edges.size(); ++row) {
    rising += edges.sources[row] < edges.targets[row] ? 1 : 0;
    falling += edges.sources[row] > edges.targets[row] ? 1 : 0;
  }
  if (rising != falling) return false;
  // For each node, the rows that rise from it and then those that fall to it.
  Partition halves(edges.size(), no_group);
  for (std::size_t row = 0; row < edges.size(); ++row) {
    const auto [low, high] = std::minmax(edges.sources[row], edges.targets[row]);
    if (low != high) halves[row] = static_cast<GroupId>(2 * low + (low == edges.sources[row] ? 0 : 1));
  }
  const NodeLists sorted = group_members(halves);
  using Key = std::tuple<NodeId, GroupId, double, double>;
  std::array<std::vector<std::pair<Key, double>>, 2> ties;
  for (std::size_t half = 0; half < sorted.size(); ++half) {
    auto& own = ties[half % 2];
    own.clear();
    for (const std::uint32_t row : sorted[half]) {
      own.emplace_back(
          Key(std::max(edges.sources[row], edges.targets[row]), rows.layers.empty() ? 0 : rows.layers[row],
              rows.times.empty() ? 0 : rows.times[row], rows.ends.empty() ? 0 : rows.ends[row]),
          edges.weight(row));
    }
    if (!std::ranges::is_sorted(own)) std::ranges::sort(own);
    if (std::ranges::adjacent_find(own, {}, &std::pair<Key, double>::first) != own.end()) return false;
    if (half % 2 == 1 && ties[0] != ties[1]) return false;
  }
  return true;
}

Names tidy_values(const Names& values, std::string_view column, Collector& collector) {
  const auto is_gap = [](std::string_view value) {
    return means_missing(value) || (value[0] == '#' && (value.back() == '!' || value.back() == '?'));
  };
  std::size_t numbers = 0;
  std::size_t texts = 0;
  bool gaps = false;
  bool plain = true;
  std::array<bool, 2> proved{};  // That the decimal mark is a point, or a comma.
  std::string_view least_text;
  for (std::uint32_t index = 0; index < values.size() && column != "label"; ++index) {
    const std::string_view value = values[index];
    if (const std::optional<Numeral> numeral = parse_numeral(value)) {
      ++numbers;
      plain = plain && parse_number(value);
      if (numeral->mark != 0 && !numeral->doubtful) proved[numeral->mark == ',' ? 1 : 0] = true;
    } else if (is_gap(value)) {
      gaps = true;
    } else if (texts++ == 0 || value < least_text) {
      least_text = value;
    }
  }
  const auto note = [&](std::string_view what) {
    collector.note(concat("In the column ", in_quotes(column), ", ", what));
  };
  const bool numeric = numbers > 0 && texts == 0;
  if (texts > 0 && numbers > 3 * texts)
    note(concat(in_quotes(least_text), " is no number, so all the values were kept as text."));
  if (numeric && gaps) note("values such as NA were read as missing.");
  std::optional<DecimalMark> mark = collector.options.decimal_mark;
  if (!mark && proved[0] != proved[1]) mark = proved[0] ? DecimalMark::point : DecimalMark::comma;
  const bool rewritten = numeric && !plain && mark;
  if (rewritten)
    note(mark == DecimalMark::comma ? "the comma was read as the decimal mark."
                                    : "the separators of thousands were left out.");
  NumberReader reader({.decimal_mark = mark});
  Names tidy;
  for (std::uint32_t index = 0; index < values.size(); ++index) {
    const std::string_view value = values[index];
    tidy.push_back(numeric && is_gap(value) ? ""
                   : rewritten              ? exact_number(*reader.read(value))
                                            : normalised(value));
  }
  return tidy;
}

void find_sides_in_attributes(Dataset& data, Collector& collector) {
  for (auto attribute = data.attributes.begin(); attribute != data.attributes.end(); ++attribute) {
    const bool outright = is_word(attribute->name, "bipartite");
    if (!outright &&
        (data.two_mode() || data.graph.edge_count == 0 || !is_among(attribute->name, "type mode side")))
      continue;
    if (attribute->values.size() != 2 || std::ranges::count(attribute->codes, no_group) > 0 ||
        !joins_sides(data.graph, attribute->codes))
      continue;
    data.sides.assign(attribute->codes.begin(), attribute->codes.end());
    collector.note(
        concat("The column ", in_quotes(attribute->name), " gives the two sides of a two-mode network."));
    if (!outright) continue;
    data.attributes.erase(attribute);
    return;
  }
}

void check_sides(Dataset& data, Collector& collector) {
  if (!data.two_mode() || joins_sides(data.graph, data.sides)) return;
  data.sides.clear();
  collector.note(
      "The file says that it has two modes, but some edges stay within one, so it was read as having one.");
}

void note_oddities(const Dataset& data, Collector& collector) {
  if (data.kind == DataKind::sequence) return;
  std::array<std::size_t, 3> counts{};
  double size = 0;
  data.graph.for_each_edge([&](NodeId source, NodeId target, double weight) {
    counts[0] += source == target ? 1 : 0;
    counts[1] += weight == 0 ? 1 : 0;
    counts[2] += weight < 0 ? 1 : 0;
    size += std::abs(weight);
  });
  if (!(size < 1e150)) throw DataError("The weights are too large to work with: together they pass 1e150.");
  collector.tally({"Kept ", "loop", " from a node to itself."}, counts[0]);
  collector.tally({"Kept ", "edge", " of weight zero."}, counts[1]);
  collector.tally({"Kept ", "edge", " of negative weight."}, counts[2]);
  note_lookalikes(data.node_ids, "The nodes", collector);
  note_lookalikes(data.events.layer_names, "The layers", collector);
  for (const Attribute& attribute : data.attributes) {
    if (attribute.name != "label" && !attribute.numeric())
      note_lookalikes(attribute.values, concat("In the column ", in_quotes(attribute.name), ", the values"),
                      collector);
  }
}

}  // namespace mesoscope::io
