#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "catalogue/truth.hpp"
#include "figure/arrange.hpp"
#include "support/fixtures.hpp"

namespace mesoscope::fixtures {
namespace {

bool all_finite(std::span<const double> values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

void check_figure(const Figure& figure, const Colouring& colouring) {
  INFO("figure " << figure.id);
  CHECK((!figure.id.empty() && !figure.title.empty() && !figure.caption.empty() && !figure.panels.empty()));
  for (const Panel& panel : figure.panels) {
    for (const Series& series : panel.series) {
      for (const auto* values :
           {&series.x, &series.y, &series.x2, &series.y2, &series.sizes, &series.cells.values})
        CHECK(all_finite(*values));
    }
  }
  const Presentation presentation{colouring, colouring};
  const Scene scene = arrange(figure, presentation).scene;
  CHECK(std::ranges::all_of(scene.points, [](Point point) { return std::isfinite(point.x + point.y); }));
  for (std::size_t shape = 0; shape < scene.shapes.size(); shape += 1 + scene.shapes.size() / 50) {
    static_cast<void>(describe_mark(figure, scene.shapes[shape].mark, presentation));
    const std::vector<NodeId> nodes = nodes_of_mark(figure, scene.shapes[shape].mark, presentation);
    CHECK(std::ranges::all_of(nodes, [&](NodeId node) { return node < colouring.groups.size(); }));
  }
}

}  // namespace

void check_result(const Dataset& data, const Result& result) {
  REQUIRE(result.groups.size() == data.node_count());
  CHECK(std::ranges::min(result.groups) >= 0);
  if (result.slices.empty() && result.memberships.empty()) CHECK(result.groups == canonical(result.groups));
  CHECK(!result.verdict.empty());
  for (const Partition& level : result.levels) CHECK(level.size() == data.node_count());
  if (!result.levels.empty()) CHECK(result.levels[0] == result.groups);
  for (const Slice& slice : result.slices) CHECK(slice.groups.size() == data.node_count());
  if (!result.memberships.empty()) {
    REQUIRE(result.memberships.offsets.size() == data.node_count() + 1);
    CHECK(all_finite(result.memberships.shares));
  }
  if (!result.edge_groups.empty()) CHECK(result.edge_groups.size() == data.graph.edge_count);
  if (!result.embedding.empty()) CHECK(result.embedding.rows == data.node_count());
  CHECK(all_finite(result.embedding.values));
  CHECK(std::isfinite(result.objective));
  for (const Score& score : result.scores) {
    INFO("score " << score.name);
    CHECK(std::isfinite(score.value));
  }
  for (const Table& table : result.tables) {
    for (const TableColumn& column : table.columns) {
      INFO("table " << table.name << ", column " << column.name);
      CHECK(column.size() == table.row_count());
      CHECK(all_finite(column.numbers));
    }
  }
  const Colouring colouring = result_colouring(result);
  for (const Figure& figure : result.figures) check_figure(figure, colouring);
}

}  // namespace mesoscope::fixtures
