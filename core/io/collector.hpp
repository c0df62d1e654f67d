#pragma once

#include <cmath>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "graph/builder.hpp"
#include "io/read.hpp"
#include "io/values.hpp"

namespace mesoscope::io {

enum class Direction : std::uint8_t {
  unstated,
  undirected,
  directed,
  unless_symmetric,  ///< A cell of a matrix.
};

/// All of an edge but its two nodes.
struct Tie {
  double weight = 1;
  double time = NAN;  ///< Minus infinity: from the first time on.
  double end = NAN;   ///< Infinity: until the last time.
  std::string_view layer;
  Direction direction = Direction::unstated;
  bool counted = true;  ///< Otherwise it is a further spell of a tie that is counted already.
};

/// A note with a count in it, such as "Skipped " "row" " of totals.".
struct Remark {
  std::string_view before, thing, after;
  auto operator<=>(const Remark&) const = default;
};
inline constexpr Remark missing_weight = {"The weight 1 was given to ", "edge", " with none."};

/// What every parser reports to. It applies the conventions that all formats share, and keeps the notes.
/// Names are given to it trimmed.
class Collector {
 public:
  Collector(const ReadOptions& read_options, const Context& job) : options(read_options), context(job) {}

  NodeId node(std::string_view id) { return ids_.intern(id); }
  /// A node that the file lists for its own sake. `side` is 0 or 1 if the file has two modes.
  NodeId declare(std::string_view id, int side = -1);
  void add_edge(std::string_view source, std::string_view target, const Tie& tie);
  void add_edge(NodeId source, NodeId target, const Tie& tie);
  /// Makes room for about this many edges in all.
  void expect_edges(std::uint64_t count);
  /// Gives a direction to the edges that have none of their own, from the `first` on.
  void state_direction(std::size_t first, Direction direction);
  /// Gives one time to the edges from the `first` on. False if they have times of their own.
  bool stamp(std::size_t first, double time);
  [[nodiscard]] std::size_t edge_count() const { return directions_.size(); }
  /// The ids so far, in the form that the data set will have.
  [[nodiscard]] NameIndex known_ids();

  /// The number of an attribute, for `set_value`. `sliced` ones change with time or layer.
  std::size_t attribute(std::string_view name, bool sliced = false);
  void set_value(std::size_t attribute, NodeId node, std::string_view value, double time = NAN,
                 std::string_view layer = {});

  void note(std::string sentence);
  void note(const std::vector<std::string>& sentences);
  void tally(const Remark& remark, std::size_t count = 1);
  /// Takes over a reader's notes, and whether its times are dates.
  void note(const TimeReader& times);

  [[nodiscard]] Dataset finish() &&;

  const ReadOptions& options;
  Context context;
  bool lists_nodes = false;       ///< The files claim to list every node.
  bool sides_from_edges = false;  ///< Sources are one kind of node and targets another.
  bool may_be_two_mode = false;   ///< The format cannot say, so the edges may.
  bool dated = false;
  bool called_dates = false;  ///< The name of the column of times says that they are dates.
  Matrix points;              ///< A row for each node so far.
  std::vector<std::string> coordinate_names;
  Sequence sequence;

 private:
  friend class Finisher;
  enum Flag : std::uint8_t { first_side = 1, second_side = 2, declared = 4 };
  struct Column {
    std::string name;
    bool sliced = false;
    NameIndex values;
    std::vector<NodeId> nodes;
    Partition codes;
    std::vector<double> times;
    Partition layers;
  };
  void add_tie(const Tie& tie);
  void flush();

  NameIndex ids_;
  /// The nodes of the last few edges, which are looked up together. Its characters are kept with room to
  /// spare.
  Names waiting_;
  std::vector<std::uint8_t> flags_;
  Events rows_;
  std::vector<Direction> directions_;
  std::vector<std::uint8_t> uncounted_;
  bool said_directed_ = false;
  NameIndex layers_;
  NameIndex column_keys_;
  std::vector<Column> columns_;
  std::vector<std::string> notes_;
  std::map<Remark, std::size_t> tallies_;
};

}  // namespace mesoscope::io
