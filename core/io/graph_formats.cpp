#include "io/graph_formats.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/unicode.hpp"
#include "io/vocabulary.hpp"

namespace mesoscope::io {
namespace {

constexpr std::size_t shown_rows = 12;
constexpr std::size_t shown_properties = 30;
constexpr std::array edge_roles = {ColumnRole::weight, ColumnRole::time, ColumnRole::end, ColumnRole::layer};

}  // namespace

GraphSink::GraphSink(const Source& from, Collector& to, FilePreview& preview)
    : source(from),
      collector(to),
      numbers(to.options),
      times(to.options),
      preview_(preview),
      first_edge_(to.edge_count()) {
  preview_.header = true;
  preview_.columns = {"source", "target"};
  preview_.roles = {ColumnRole::source, ColumnRole::target};
  preview_.choices = {ColumnRole::unused, ColumnRole::weight, ColumnRole::time, ColumnRole::end,
                      ColumnRole::layer};
}

std::size_t GraphSink::property(std::string_view name, std::optional<ColumnRole> usual) {
  const std::size_t index = names_.intern(name);
  if (index < roles_.size()) return index;
  ColumnRole role = ColumnRole::unused;
  for (const ColumnRole candidate : edge_roles) {
    // Other words for a time, such as "year", are as often plain facts about an edge here.
    const bool named =
        usual ? usual == candidate
              : is_name_for(name, candidate) &&
                    (candidate != ColumnRole::time || is_among(name, "time timestamp date datetime start"));
    const bool free = usual || std::ranges::count(roles_, candidate) == 0 || candidate == ColumnRole::weight;
    if (named && free && option_for(collector.options, candidate).empty()) role = candidate;
  }
  for (const ColumnRole candidate : edge_roles) {
    const std::string& wanted = option_for(collector.options, candidate);
    if (!wanted.empty() && wanted != "none" && folded(wanted) == folded(name)) role = candidate;
  }
  roles_.push_back(role);
  used_.push_back(false);
  return index;
}

void GraphSink::set(std::size_t property, std::string_view value) {
  if (value.empty()) return;
  used_[property] = true;
  if (preview_.rows.size() < shown_rows && property < shown_properties) {
    shown_.resize(std::max(shown_.size(), property + 1));
    shown_[property] = value;
  }
  switch (roles_[property]) {
    case ColumnRole::weight:
      tie.weight = numbers.require(value, "weight");
      weighted_ = true;
      break;
    case ColumnRole::time:
      if (!means_missing(value)) tie.time = times.read(value);
      break;
    case ColumnRole::end:
      if (!means_missing(value)) tie.end = times.read(value);
      break;
    case ColumnRole::layer:
      tie.layer = layer_ = value;
      break;
    default:
      break;
  }
}

void GraphSink::add_edge(std::string_view source_id, std::string_view target_id) {
  if (source_id.empty() || target_id.empty())
    throw DataError(concat("An edge has no ", source_id.empty() ? "source." : "target."));
  collector.add_edge(source_id, target_id, tie);
  end_edge(source_id, target_id);
}

void GraphSink::add_edge(NodeId source_node, NodeId target_node, std::string_view source_id,
                         std::string_view target_id) {
  collector.add_edge(source_node, target_node, tie);
  end_edge(source_id, target_id);
}

void GraphSink::end_edge(std::string_view source_id, std::string_view target_id) {
  if (tie.end < tie.time) throw DataError("An edge ends before it begins.");
  weighted_count_ += weighted_ ? 1 : 0;
  skip_edge();
  if (preview_.rows.size() >= shown_rows) return;
  shown_.insert(shown_.begin(), {std::string(source_id), std::string(target_id)});
  for (std::size_t index = preview_.columns.size() - 2; index + 2 < shown_.size(); ++index) {
    preview_.columns.emplace_back(names_.names()[index]);
    preview_.roles.push_back(roles_[index]);
  }
  preview_.rows.push_back(std::exchange(shown_, {}));
  for (std::vector<std::string>& row : preview_.rows) row.resize(preview_.columns.size());
}

NodeId GraphSink::declare(std::string_view id) {
  if (id.empty()) throw DataError("A node has no id.");
  collector.lists_nodes = true;
  return collector.declare(id);
}

std::size_t GraphSink::node_attribute(std::string_view name, bool has_label) {
  return collector.attribute(!has_label && is_word(name, "name") ? "label" : name);
}

void GraphSink::finish(Direction direction) {
  collector.state_direction(first_edge_, direction);
  collector.note(numbers.notes());
  collector.note(times);
  if (weighted_count_ > 0)
    collector.tally(missing_weight, collector.edge_count() - first_edge_ - weighted_count_);
  std::vector<std::string> unused;
  for (const std::uint32_t index : natural_order(names_.names())) {
    if (used_[index] && roles_[index] == ColumnRole::unused && unused.size() < 12)
      unused.push_back(in_quotes(names_.names()[index]));
  }
  for (const ColumnRole role : edge_roles) {
    const std::string& wanted = option_for(collector.options, role);
    if (wanted.empty() || wanted == "none" || std::ranges::count(roles_, role) > 0) continue;
    source.fail(concat("The edges have nothing called ", in_quotes(wanted), '.',
                       unused.empty() ? "" : concat(" They have ", listed(unused), '.')));
  }
  if (unused.empty()) return;
  collector.note(concat("The edges' ", listed(unused), unused.size() == 1 ? " was" : " were",
                        " not used. --weight-column, --time-column and --layer-column put one to use."));
}

std::uint64_t whole_number(std::string_view word, std::string_view what) {
  // std::from_chars looks for overflow with products of 128 bits, which WebAssembly lacks.
  constexpr std::uint64_t most = INT64_MAX / 2;
  std::uint64_t number = 0;
  std::size_t at = 0;
  for (; at < word.size() && is_digit(word[at]) && number <= most / 10; ++at)
    number = 10 * number + (word[at] - '0');
  if (at > 0 && at == word.size() && number <= most) return number;
  throw DataError(word.empty()
                      ? concat("The ", what, " is missing.")
                      : concat("The ", what, ' ', in_quotes(word), " is not a whole number within bounds."));
}

void check_depth(std::size_t depth) {
  if (depth > most_depth)
    throw DataError(concat("Its parts are nested more than ", most_depth, " deep, which is the limit."));
}

}  // namespace mesoscope::io
