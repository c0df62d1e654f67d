// From what the parsers collected to the canonical data set.

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/collector.hpp"
#include "io/conventions.hpp"
#include "io/limits.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {

class Finisher {
 public:
  explicit Finisher(Collector& collector)
      : from_(collector), options_(collector.options), rows_(builder_.rows) {}

  Dataset finish() {
    take_rows();
    name_nodes();
    name_layers();
    settle_times();
    settle_direction();
    from_.context.checkpoint();
    take_attributes();
    builder_.points = std::move(from_.points);
    builder_.sequence = std::move(from_.sequence);
    for (NodeId& node : builder_.sequence.paths.nodes) node = node_of_[node];
    const std::size_t row_count = rows_.edges.size();
    Dataset data = std::move(builder_).finish();
    from_.context.checkpoint();
    data.multigraph = options_.multigraph;
    data.coordinate_names = std::move(from_.coordinate_names);
    check_sides(data, from_);
    if (options_.two_mode != false) find_sides_in_attributes(data, from_);
    note_repeats(data, row_count);
    note_oddities(data, from_);
    data.notes = std::move(from_.notes_);
    for (const auto& [remark, count] : from_.tallies_)
      data.notes.push_back(
          concat(remark.before, counted(static_cast<std::int64_t>(count), remark.thing), remark.after));
    return data;
  }

 private:
  using Column = Collector::Column;
  static constexpr std::uint8_t both_sides = Collector::first_side | Collector::second_side;

  void take_rows() {
    from_.flush();
    rows_ = std::move(from_.rows_);
    builder_.uncounted = std::move(from_.uncounted_);
    const auto fill = [&](auto& column, auto absent) {
      if (!column.empty()) column.resize(rows_.edges.size(), absent);
    };
    if (!rows_.ends.empty()) rows_.times.resize(rows_.edges.size(), NAN);
    fill(rows_.edges.weights, 1);
    fill(rows_.times, NAN);
    fill(rows_.ends, NAN);
    fill(rows_.layers, no_group);
    fill(builder_.uncounted, 0);
  }

  /// Leaves each node's sides in its flags, and says whether there are two.
  bool find_sides(std::vector<std::uint8_t>& flags) {
    if (options_.two_mode == false) return false;
    const bool asked = options_.two_mode == true || from_.sides_from_edges;
    const bool given = std::ranges::any_of(flags, [](std::uint8_t flag) { return (flag & both_sides) != 0; });
    if (!from_.sides_from_edges && !from_.may_be_two_mode && given) return true;
    if (!asked && !from_.may_be_two_mode) return false;
    for (const NodeId node : rows_.edges.sources) flags[node] |= Collector::first_side;
    for (const NodeId node : rows_.edges.targets) flags[node] |= Collector::second_side;
    if (asked) return true;
    std::array<std::size_t, 4> counts{};
    for (const std::uint8_t flag : flags) ++counts[flag & both_sides];
    // A star or a few pairs would pass by chance.
    if (counts[0] + counts[both_sides] > 0 || std::min(counts[1], counts[2]) < 2 ||
        rows_.edges.size() < std::max<std::size_t>(10, flags.size()))
      return false;
    from_.note(
        "No node is both a source and a target, so they were read as the two sides of a two-mode network "
        "(--one-mode undoes this).");
    return true;
  }

  void name_nodes() {
    const Names& typed = from_.ids_.names();
    const bool ascii = is_ascii(typed.characters);
    NameIndex composed;
    node_of_.resize(typed.size());
    std::iota(node_of_.begin(), node_of_.end(), 0);
    for (NodeId node = 0; !ascii && node < typed.size(); ++node)
      node_of_[node] = composed.intern(normalised(typed[node]));
    NameIndex& ids = ascii ? from_.ids_ : composed;
    const Names& names = ids.names();
    from_.tally({"Merged ", "name", " with another that differs only in how Unicode stores its accents."},
                typed.size() - names.size());
    std::vector<std::uint8_t> flags(names.size());
    for (NodeId node = 0; node < from_.flags_.size(); ++node) flags[node_of_[node]] |= from_.flags_[node];
    if (!ascii) renumber_edges(node_of_, node_of_);
    if (from_.lists_nodes) {
      from_.tally(
          {"Added ", "node", " that the edges name but the list of nodes lacks."},
          std::ranges::count_if(flags, [](std::uint8_t flag) { return (flag & Collector::declared) == 0; }));
    }
    const bool two_mode = find_sides(flags);
    if (two_mode &&
        std::ranges::any_of(flags, [](std::uint8_t flag) { return (flag & both_sides) == both_sides; }))
      return split_sides(ids, flags);
    for (NodeId node = 0; two_mode && node < names.size(); ++node)
      builder_.sides.push_back((flags[node] & Collector::second_side) != 0 ? 1 : 0);
    builder_.set_nodes(std::move(ids));
  }

  /// For two sides that use the same ids.
  void split_sides(const NameIndex& ids, const std::vector<std::uint8_t>& flags) {
    const Names& names = ids.names();
    std::size_t marks = 1;
    for (NodeId node = 0; node < names.size(); ++node) {
      if (names[node].ends_with('\''))
        marks = std::max(marks, names[node].size() - names[node].find_last_not_of('\''));
    }
    const std::string mark(marks, '\'');
    std::vector<NodeId> first(names.size());
    std::vector<NodeId> second(names.size());
    const auto add = [&](std::string_view id, std::uint8_t side) {
      builder_.sides.push_back(side);
      return builder_.node(id);
    };
    for (NodeId node = 0; node < names.size(); ++node) {
      const std::uint8_t sides = flags[node] & both_sides;
      if ((sides & Collector::second_side) != 0)
        first[node] = second[node] = add(concat(names[node], mark), 1);
      if (sides != Collector::second_side) first[node] = add(names[node], 0);
    }
    renumber_edges(first, second);
    for (NodeId& node : node_of_) node = first[node];
    from_.note(concat("The two sides use the same ids, so those of the second side were given the ending ",
                      mark, " to keep them apart."));
  }

  void renumber_edges(const std::vector<NodeId>& sources, const std::vector<NodeId>& targets) {
    for (NodeId& node : rows_.edges.sources) node = sources[node];
    for (NodeId& node : rows_.edges.targets) node = targets[node];
  }

  void name_layers() {
    const Names& typed = from_.layers_.names();
    for (std::uint32_t layer = 0; layer < typed.size(); ++layer)
      layer_of_.push_back(builder_.layer(normalised(typed[layer])));
    from_.tally({"The layer \"(none)\" holds ", "edge", " with no layer."},
                std::ranges::count(rows_.layers, no_group));
    renumber_layers(rows_.layers);
  }

  void renumber_layers(Partition& layers) {
    for (GroupId& layer : layers) layer = layer == no_group ? builder_.layer("(none)") : layer_of_[layer];
  }

  void settle_times() {
    double first = INFINITY;
    double last = -INFINITY;
    std::vector<std::vector<double>*> all = {&rows_.times, &rows_.ends};
    for (Column& column : from_.columns_) all.push_back(&column.times);
    for (const std::vector<double>* times : all) {
      for (const double time : *times) {
        if (std::isfinite(time)) first = std::min(first, time), last = std::max(last, time);
      }
    }
    if (first > last) {
      for (std::vector<double>* times : all) times->clear();
      return;
    }
    std::size_t timeless = 0;
    for (std::size_t row = 0; row < rows_.times.size(); ++row) {
      double& time = rows_.times[row];
      const bool unknown = std::isnan(time);
      timeless += unknown ? 1 : 0;
      time = unknown ? first : std::clamp(time, first, last);
      if (rows_.ends.empty()) continue;
      double& end = rows_.ends[row];
      end = !std::isnan(end) ? std::clamp(end, time, last) : unknown ? last : time;
    }
    if (rows_.ends == rows_.times) rows_.ends.clear();
    from_.tally({"The earliest time was given to ", "edge", " with none."}, timeless);
    for (Column& column : from_.columns_) {
      if (!column.times.empty()) column.times.resize(column.nodes.size(), NAN);
      for (double& time : column.times) time = std::isnan(time) ? first : std::clamp(time, first, last);
    }
    rows_.dated = from_.dated;
    const auto read_as_dates = [&](std::string_view unit, const auto& to_seconds) {
      if (std::exchange(rows_.dated, true)) return;
      from_.note(concat("The times were read as ", unit, ", and are shown as dates."));
      for (std::vector<double>* times : all) std::ranges::transform(*times, times->begin(), to_seconds);
    };
    for (const double unit : {1, 1000}) {
      if (first < 3e8 * unit || last > 4e9 * unit) continue;  // The years 1979 to 2096.
      read_as_dates(unit == 1 ? "seconds since 1970" : "milliseconds since 1970",
                    [&](double time) { return time / unit; });
    }
    if (from_.called_dates && first >= 10'000 && last <= 73'000)  // The years 1927 to 2099.
      read_as_dates("a spreadsheet's days since 1900",
                    [](double time) { return std::round((time - 25569) * 86400); });
  }

  void keep_rows(const std::vector<std::uint32_t>& kept) {
    reorder(rows_, kept);
    reorder(builder_.uncounted, kept);
  }

  void settle_direction() {
    const auto has = [&](Direction direction) {
      return std::ranges::find(from_.directions_, direction) != from_.directions_.end();
    };
    const bool arrows = from_.said_directed_ || has(Direction::directed);
    const bool matrix = has(Direction::unless_symmetric);
    builder_.directed = options_.directed.value_or(arrows);
    if (builder_.directed) {
      if (!options_.directed && has(Direction::undirected)) add_return_edges();
      return;
    }
    if (arrows) from_.note("The file gives the edges directions, which were left out as asked.");
    if (!is_mirrored(rows_)) {
      if (!matrix) return;
      builder_.directed = !options_.directed;
      from_.note(builder_.directed
                     ? "The matrix is not symmetric, so the network is directed, from rows to columns."
                     : "The matrix is not symmetric, so the weights of the two directions were added.");
      return;
    }
    std::vector<std::uint32_t> kept;
    for (std::uint32_t row = 0; row < rows_.edges.size(); ++row) {
      if (rows_.edges.sources[row] <= rows_.edges.targets[row]) kept.push_back(row);
    }
    if (kept.size() == rows_.edges.size()) return;
    keep_rows(kept);
    from_.note(
        matrix ? "The matrix is symmetric, so the network is undirected and each pair counts once."
               : "Every pair is listed once in each direction with the same weight, so each counts once.");
  }

  void add_return_edges() {
    EdgeList& edges = rows_.edges;
    const std::size_t count = edges.size();
    std::vector<std::uint32_t> kept(count);
    std::iota(kept.begin(), kept.end(), 0);
    for (std::uint32_t row = 0; row < count; ++row) {
      if (from_.directions_[row] == Direction::undirected && edges.sources[row] != edges.targets[row])
        kept.push_back(row);
    }
    keep_rows(kept);
    for (std::size_t row = count; row < edges.size(); ++row)
      std::swap(edges.sources[row], edges.targets[row]);
    from_.tally({"Some edges are directed, so both directions were given to ", "undirected edge", "."},
                edges.size() - count);
  }

  void take_attributes() {
    if (std::uint64_t{builder_.node_count()} * from_.columns_.size() > most_attribute_cells) {
      throw DataError(concat("The nodes times their attributes come to more than ",
                             grouped_number(most_attribute_cells), ", which is the limit."));
    }
    for (Column& column : from_.columns_) {
      from_.context.checkpoint();
      const Names values = tidy_values(column.values.names(), column.name, from_);
      for (NodeId& node : column.nodes) node = node_of_[node];
      if (column.times.empty() && column.layers.empty()) {
        take_plain(column, values);
      } else {
        take_sliced(column, values);
      }
    }
  }

  void take_plain(const Column& column, const Names& values) {
    if (column.nodes.empty()) return;
    Partition chosen(builder_.node_count(), no_group);
    std::vector<bool> disputed(chosen.size());
    for (std::size_t row = 0; row < column.nodes.size(); ++row) {
      const std::string_view value = values[column.codes[row]];
      GroupId& code = chosen[column.nodes[row]];
      if (value.empty()) continue;
      if (code != no_group && values[code] != value) disputed[column.nodes[row]] = true;
      if (code == no_group || value < values[code]) code = column.codes[row];
    }
    for (NodeId node = 0; node < chosen.size(); ++node) {
      if (chosen[node] != no_group) builder_.set_attribute(column.name, node, values[chosen[node]]);
    }
    if (const auto count = std::count(disputed.begin(), disputed.end(), true); count > 0) {
      from_.note(concat("The column ", in_quotes(column.name), " has several values for ",
                        counted(count, "node"), ". The first in alphabetical order was kept."));
    }
  }

  void take_sliced(Column& column, const Names& values) {
    if (!column.layers.empty()) column.layers.resize(column.nodes.size(), no_group);
    renumber_layers(column.layers);
    NameIndex distinct;
    for (GroupId& code : column.codes)
      code = values[code].empty() ? no_group : static_cast<GroupId>(distinct.intern(values[code]));
    builder_.sliced_attributes.push_back(
        {make_attribute(column.name, distinct.names(), std::move(column.codes)), std::move(column.nodes),
         std::move(column.times), std::move(column.layers)});
  }

  void note_repeats(const Dataset& data, std::size_t row_count) {
    if (data.kind != DataKind::network) return;
    const Events& events = data.events;
    std::size_t repeats = events.edges.size() == 0 ? row_count - data.graph.edge_count : 0;
    for (std::size_t row = 1; row < events.edges.size(); ++row) {
      const auto same = [&](const auto& column) { return column.empty() || column[row] == column[row - 1]; };
      if (same(events.edges.sources) && same(events.edges.targets) && same(events.times) &&
          same(events.layers))
        ++repeats;
    }
    const bool unsaid = !data.graph.directed && !options_.directed && from_.may_be_two_mode;
    from_.tally({"Added the weight of ", "repeated row",
                 unsaid ? " to that of the same pair. If ties have a direction, use --directed."
                        : " to that of the same pair."},
                repeats);
  }

  Collector& from_;
  const ReadOptions& options_;
  DatasetBuilder builder_;
  Events& rows_;
  std::vector<NodeId> node_of_;  ///< The builder's number for each of the collector's nodes.
  Partition layer_of_;
};

Dataset Collector::finish() && { return Finisher(*this).finish(); }

}  // namespace mesoscope::io
