#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "base/matrix.hpp"
#include "figure/figure.hpp"
#include "graph/partition.hpp"
#include "method/parameter.hpp"

namespace mesoscope {

struct Score {
  std::string name;  ///< In snake_case; it is the JSON key.
  double value = 0;
  MESOSCOPE_FIELDS(name, value)
};

/// Exactly one of its arrays is in use. Writers turn `nodes` into ids.
struct TableColumn {
  std::string name;
  std::vector<double> numbers;
  std::vector<std::string> texts;
  std::vector<NodeId> nodes;
  MESOSCOPE_FIELDS(name, numbers, texts, nodes)

  std::size_t size() const { return numbers.size() + texts.size() + nodes.size(); }
};

struct Table {
  std::string name;  ///< In snake_case; it is the JSON key and names the exported file.
  std::string title;
  std::vector<TableColumn> columns;
  MESOSCOPE_FIELDS(name, title, columns)

  std::size_t row_count() const { return columns.empty() ? 0 : columns[0].size(); }
};

/// The groups at one time or in one layer. A number means the same group in every slice.
struct Slice {
  std::string name;
  Partition groups;  ///< `no_group` marks an absent node.
  /// The events that it covers: those of one layer, or those with from <= time < until.
  GroupId layer = no_group;
  std::optional<double> from, until;
  MESOSCOPE_FIELDS(name, groups, layer, from, until)
};

/// A second answer that is worth showing beside the first.
struct Alternative {
  std::string name;
  Partition groups;
  MESOSCOPE_FIELDS(name, groups)
};

/// What was asked for: enough to repeat a run exactly.
struct Request {
  std::string method;
  Settings settings;
  std::uint64_t seed = default_seed;
  std::string truth;  ///< An attribute to score the answer against. Methods never see it.
  MESOSCOPE_FIELDS(method, settings, seed, truth)
};

/// What every method returns. Only `groups` is required.
struct Result {
  /// Numbered as `canonical` numbers them. With memberships or slices, each node's main group, in the
  /// numbering that those use.
  Partition groups;
  std::vector<Partition> levels;     ///< If nested: a group for each node at each level, finest first.
  Memberships memberships;           ///< If groups overlap or are uncertain.
  std::vector<Slice> slices;         ///< If in time or in layers.
  std::vector<GroupId> edge_groups;  ///< If edges have groups, in the order of `Graph::for_each_edge`.
  Matrix embedding;                  ///< A position for each node, if the method finds one.
  std::vector<Alternative> alternatives;

  std::string verdict;  ///< The finding in one plain sentence.
  std::vector<Score> scores;
  std::vector<std::string> notes;  ///< What the user should know, a sentence each.
  std::vector<Table> tables;
  std::vector<Figure> figures;
  double objective = 0;  ///< Lower is better: what decides among restarts.

  // The catalogue fills these in.
  Request request;          ///< With every default written out.
  std::uint32_t start = 0;  ///< Which restart this is.
  double seconds = 0;
  std::vector<Step> steps;
  MESOSCOPE_FIELDS(groups, levels, memberships, slices, edge_groups, embedding, alternatives, verdict, scores,
                   notes, tables, figures, objective, request, start, seconds, steps)

  [[nodiscard]] std::optional<double> score(std::string_view name) const;
  void set_score(std::string_view name, double value);
};

}  // namespace mesoscope
