#include "io/collector.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/short_text.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/unicode.hpp"

namespace mesoscope::io {
namespace {

constexpr std::size_t batch_size = 256;

/// Sets the value of a row in a column that stays empty until some row has one.
template <class Item>
void set_row(std::vector<Item>& column, std::size_t row, Item value, Item absent) {
  if (column.size() < row) column.resize(row, absent);
  column.push_back(value);
}

}  // namespace

NodeId Collector::declare(std::string_view id, int side) {
  const NodeId number = node(id);
  if (number >= flags_.size()) flags_.resize(number + 1);
  flags_[number] |= declared | (side < 0 ? 0 : first_side << side);
  return number;
}

void Collector::add_tie(const Tie& tie) {
  const std::size_t row = edge_count();
  if (row % 16384 == 0) context.checkpoint();
  if (row == most_edges) {
    throw DataError(concat("There are more than ", counted(most_edges, "edge"), ", which is the limit",
                           small_memory ? " here. The desktop app and the command line take more." : "."));
  }
  directions_.push_back(tie.direction);
  if (tie.weight != 1) set_row(rows_.edges.weights, row, tie.weight, 1.0);
  if (!std::isnan(tie.time)) set_row<double>(rows_.times, row, tie.time, NAN);
  if (!std::isnan(tie.end)) set_row<double>(rows_.ends, row, tie.end, NAN);
  if (!tie.layer.empty()) set_row<GroupId>(rows_.layers, row, layers_.intern(tie.layer), no_group);
  if (!tie.counted) set_row<std::uint8_t>(uncounted_, row, 1, 0);
}

void Collector::add_edge(std::string_view source, std::string_view target, const Tie& tie) {
  add_tie(tie);
  std::string& characters = waiting_.characters;
  const std::size_t begin = waiting_.empty() ? 0 : waiting_.ends.back();
  const std::size_t end = begin + source.size() + target.size();
  if (characters.size() < end) characters.resize(end);
  copy_text(target, copy_text(source, characters.data() + begin));
  waiting_.ends.push_back(static_cast<std::uint32_t>(begin + source.size()));
  waiting_.ends.push_back(static_cast<std::uint32_t>(end));
  if (waiting_.size() == batch_size) flush();
}

void Collector::add_edge(NodeId source, NodeId target, const Tie& tie) {
  if (!waiting_.empty()) flush();
  add_tie(tie);
  rows_.edges.sources.push_back(source);
  rows_.edges.targets.push_back(target);
}

void Collector::expect_edges(std::uint64_t count) {
  const auto room = static_cast<std::size_t>(std::min<std::uint64_t>(count, most_edges));
  directions_.reserve(room);
  rows_.edges.sources.reserve(room);
  rows_.edges.targets.reserve(room);
  for (std::vector<double>* column : {&rows_.edges.weights, &rows_.times, &rows_.ends}) {
    if (!column->empty()) column->reserve(room);
  }
}

void Collector::flush() {
  std::array<NodeId, batch_size> nodes{};
  ids_.intern(waiting_, nodes);
  for (std::size_t at = 0; at < waiting_.size(); at += 2) {
    rows_.edges.sources.push_back(nodes[at]);
    rows_.edges.targets.push_back(nodes[at + 1]);
  }
  waiting_.ends.clear();
}

void Collector::state_direction(std::size_t first, Direction direction) {
  std::ranges::replace(std::span(directions_).subspan(first), Direction::unstated, direction);
  said_directed_ |= direction == Direction::directed && first == edge_count();
}

bool Collector::stamp(std::size_t first, double time) {
  if (rows_.times.size() > first) return false;
  rows_.times.resize(first, NAN);
  rows_.times.resize(edge_count(), time);
  return true;
}

NameIndex Collector::known_ids() {
  flush();
  if (is_ascii(ids_.names().characters)) return ids_;
  NameIndex known;
  for (NodeId index = 0; index < ids_.names().size(); ++index) known.intern(normalised(ids_.names()[index]));
  return known;
}

std::size_t Collector::attribute(std::string_view name, bool sliced) {
  const std::string plain = is_word(name, "label") ? "label" : normalised(name);
  const std::size_t index = column_keys_.intern(concat(sliced ? '1' : '0', plain));
  if (index == columns_.size()) columns_.push_back({plain, sliced});
  return index;
}

void Collector::set_value(std::size_t attribute, NodeId node, std::string_view value, double time,
                          std::string_view layer) {
  if (value.empty()) return;
  Column& column = columns_[attribute];
  if (!std::isnan(time)) set_row<double>(column.times, column.nodes.size(), time, NAN);
  if (!layer.empty()) set_row<GroupId>(column.layers, column.nodes.size(), layers_.intern(layer), no_group);
  column.nodes.push_back(node);
  column.codes.push_back(static_cast<GroupId>(column.values.intern(value)));
}

void Collector::note(std::string sentence) {
  if (std::ranges::find(notes_, sentence) == notes_.end()) notes_.push_back(std::move(sentence));
}

void Collector::note(const std::vector<std::string>& sentences) {
  for (const std::string& sentence : sentences) note(sentence);
}

void Collector::note(const TimeReader& times) {
  note(times.notes());
  dated |= times.dated();
}

void Collector::tally(const Remark& remark, std::size_t count) {
  if (count > 0) tallies_[remark] += count;
}

}  // namespace mesoscope::io
