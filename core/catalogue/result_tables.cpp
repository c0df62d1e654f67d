#include "catalogue/result_tables.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "io/csv_writer.hpp"

namespace mesoscope {
namespace {

/// More groups than this get no column each; the table of memberships has them all.
constexpr GroupId most_share_columns = 50;

bool has_names(const ExportSource& source) {
  return std::ranges::any_of(source.group_names, [](const std::string& name) { return !name.empty(); });
}

std::string name_of(const ExportSource& source, GroupId group) {
  const bool named = std::cmp_less(group, source.group_names.size()) && !source.group_names[group].empty();
  return named ? source.group_names[group] : concat("Group ", group);
}

/// What a result says of each node, beginning with its group.
std::vector<Attribute> result_columns(const ExportSource& source) {
  const Result& result = *source.result;
  std::vector<Attribute> columns = {make_attribute("group", result.groups)};
  for (std::size_t level = 1; level < result.levels.size(); ++level)
    columns.push_back(make_attribute(concat("level_", level + 1), result.levels[level]));
  if (has_names(source)) {
    NameIndex names;
    Partition codes = result.groups;
    for (GroupId& code : codes)
      code = code == no_group ? code : static_cast<GroupId>(names.intern(name_of(source, code)));
    columns.push_back(make_attribute("group_name", names.names(), std::move(codes)));
  }
  const Memberships& memberships = result.memberships;
  if (memberships.empty()) return columns;
  const auto add_shares = [&](std::string name, const auto& group_of) {
    std::vector<double> shares(result.groups.size());
    for (NodeId node = 0; node < shares.size(); ++node) {
      const std::span<const GroupId> groups = memberships.groups_of(node);
      const std::size_t at = std::ranges::find(groups, group_of(node)) - groups.begin();
      if (at < groups.size()) shares[node] = memberships.shares_of(node)[at];
    }
    columns.push_back(io::number_attribute(std::move(name), shares));
  };
  add_shares("share", [&](NodeId node) { return result.groups[node]; });
  const GroupId count = group_count(memberships.groups);
  for (GroupId group = 0; group < count && count <= most_share_columns; ++group)
    add_shares(concat("share_", group), [&](NodeId) { return group; });
  return columns;
}

std::string slices_csv(const ExportSource& source, char separator) {
  const std::vector<Slice>& slices = source.result->slices;
  CsvWriter csv(separator);
  const bool named = has_names(source);
  csv.ready("node").ready(slices[0].layer == no_group ? "time" : "layer").ready("group");
  if (named) csv.ready("group_name");
  csv.end_row();
  for (const Slice& slice : slices) {
    for (NodeId node = 0; node < slice.groups.size(); ++node) {
      if (slice.groups[node] == no_group) continue;
      csv.text(source.data.node_ids[node]).text(slice.name).number(slice.groups[node]);
      if (named) csv.text(name_of(source, slice.groups[node]));
      csv.end_row();
    }
  }
  return std::move(csv).finish();
}

}  // namespace

std::string groups_csv(const ExportSource& source, char separator) {
  if (!source.result->slices.empty()) return slices_csv(source, separator);
  const Dataset& data = source.data;
  const std::vector<Attribute> columns = result_columns(source);
  bool labelled = false;
  for (NodeId node = 0; node < data.node_count() && !labelled; ++node)
    labelled = data.label(node) != data.node_ids[node];
  CsvWriter csv(separator);
  csv.ready("node");
  for (const Attribute& column : columns) csv.ready(column.name);
  if (labelled) csv.ready("label");
  csv.end_row();
  for (NodeId node = 0; node < data.node_count(); ++node) {
    csv.text(data.node_ids[node]);
    for (const Attribute& column : columns) csv.text(column.text(node));
    if (labelled) csv.text(data.label(node));
    csv.end_row();
  }
  return std::move(csv).finish();
}

std::string memberships_csv(const ExportSource& source, char separator) {
  const Result& result = *source.result;
  CsvWriter csv(separator);
  csv.ready("node").ready("group").ready("share").end_row();
  for (NodeId node = 0; node < source.data.node_count(); ++node) {
    const auto row = [&](GroupId group, double share) {
      csv.text(source.data.node_ids[node]).number(group).number(share).end_row();
    };
    if (result.memberships.empty()) {
      row(result.groups[node], 1);
      continue;
    }
    for (std::uint32_t at = result.memberships.offsets[node]; at < result.memberships.offsets[node + 1]; ++at)
      row(result.memberships.groups[at], result.memberships.shares[at]);
  }
  return std::move(csv).finish();
}

std::string embedding_csv(const ExportSource& source, char separator) {
  const Dataset points{.kind = DataKind::points,
                       .node_ids = source.data.node_ids,
                       .attributes = {make_attribute("group", source.result->groups)},
                       .points = source.result->embedding};
  return io::points_csv({.data = points, .separator = separator});
}

std::string scores_csv(const ExportSource& source, char separator) {
  CsvWriter csv(separator);
  csv.ready("score").ready("value").end_row();
  for (const Score& score : source.result->scores) csv.text(score.name).number(score.value).end_row();
  return std::move(csv).finish();
}

io::Annotated annotate(const ExportSource& source, char separator) {
  io::Annotated annotated{.data = source.data, .separator = separator};
  if (source.positions.size() == 2 * std::size_t{source.data.node_count()})
    annotated.positions = source.positions;
  if (source.result == nullptr) return annotated;
  annotated.groups = source.result->groups;
  annotated.edge_groups = source.result->edge_groups;
  for (Attribute& column : result_columns(source)) annotated.add(std::move(column));
  SlicedAttribute sliced;
  Partition groups;
  for (const Slice& slice : source.result->slices) {
    for (NodeId node = 0; node < slice.groups.size() && slice.from; ++node) {
      sliced.nodes.push_back(node);
      sliced.times.push_back(*slice.from);
      groups.push_back(slice.groups[node]);
    }
  }
  sliced.labels = make_attribute(annotated.free_name("group_in_time"), std::move(groups));
  if (!sliced.nodes.empty()) annotated.added_sliced.push_back(std::move(sliced));
  return annotated;
}

}  // namespace mesoscope
