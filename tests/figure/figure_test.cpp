#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <numeric>

#include "figure/arrange.hpp"
#include "figure/charts.hpp"
#include "figure/matrix.hpp"
#include "figure/svg.hpp"
#include "layout/layout.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;

TEST_CASE("a user's text stays text in SVG", "[figure]") {
  const Figure figure{.title = "a\x01<b>", .panels = {bar_panel({"<script>&", "%s"}, {1, 2}, "\"x\"")}};
  const Colouring none;
  const std::string svg = to_svg(arrange(figure, {none, none}).scene);
  CHECK(svg.find("<script>") == std::string::npos);
  CHECK(svg.find('\x01') == std::string::npos);
  CHECK(svg.find(">&#60;script&#62;&#38;</text>") != std::string::npos);
}

TEST_CASE("a click finds the mark, and the mark its nodes", "[figure]") {
  const Colouring colouring{.groups = {0, 0, 1, 2}};
  const Presentation shown{colouring, colouring};
  const auto nodes_at = [&](const Figure& figure, double x, double y) {
    const auto [scene, frames] = arrange(figure, shown);
    return nodes_of_mark(figure, scene.mark_at({frames[0].x.place(x), frames[0].y.place(y)}), shown);
  };
  CHECK(nodes_at({.panels = {block_matrix_panel(Matrix(3, 3, 1), "Edges")}}, 2, 0) ==
        std::vector<NodeId>{0, 1, 3});
  Matrix places(4, 2);
  places.values = {0, 0, 1, 5, 2, 3, 3, 1};
  CHECK(nodes_at(pair_plot(places, {}), 2, 3) == std::vector<NodeId>{2});
  const std::vector<Partition> stages = {colouring.groups, {0, 1, 1, 1}};
  CHECK(nodes_at({.panels = {alluvial_panel(stages, {"a", "b"})}}, 0.5, 0.5) == std::vector<NodeId>{0});
}

TEST_CASE("the palette's colours can be told apart", "[figure]") {
  const auto closest = [](GroupId count) {
    double least = 1;
    for (GroupId a = 0; a < count; ++a) {
      for (GroupId b = 0; b < a; ++b)
        least = std::min(least, colour_difference(palette_colour(a), palette_colour(b)));
    }
    return least;
  };
  // About 0.02 is the least difference that can be seen; this is with red-green colour blindness.
  CHECK(closest(12) > 0.06);
  CHECK(closest(40) > 0.03);
  CHECK(closest(200) > 0.01);
}

TEST_CASE("the point index equals a search of all points", "[figure]") {
  Random random(1);
  Positions places(3000);
  for (Point& place : std::span(places).first(2000)) {  // The rest share one place.
    place.x = static_cast<float>(random.normal());
    place.y = static_cast<float>(random.normal());
  }
  const std::vector<NodeId> order = random.permutation(3000);
  const PointIndex index(places, order);
  const Box area = {-0.3F, -1, 0.8F, 0.1F};
  std::vector<NodeId> expected;
  std::ranges::copy_if(order, std::back_inserter(expected),
                       [&](NodeId node) { return area.contains(places[node]); });
  CHECK(index.within(area, SIZE_MAX) == expected);
  for (NodeId node = 0; node < 100; ++node) CHECK(index.nearest(places[node], 0.1F) == node);
  CHECK(!index.nearest({50, 50}, 1));
}

TEST_CASE("the network's labels never collide, and its matrix has every edge", "[figure]") {
  const Dataset data = fixtures::sample("football");
  const NetworkStyle style{.colouring = {.groups = data.attribute("conference").codes},
                           .sizes = degree_sizes(data.graph)};
  const Positions positions = force_layout(data.graph, style.colouring.groups);
  const NetworkPicture picture(data, data.graph, positions, style);
  const Camera camera = picture.overview(900, 700);
  Scene scene;
  picture.draw_labels(scene, camera);
  std::vector<Box> boxes;
  for (const Shape& shape : scene.shapes) {
    const Point at = scene.points_of(shape)[0];
    const float half = text_width(scene.texts[shape.text].content, shape.size) / 2;
    const Box box = {at.x - half, at.y - shape.size / 2, at.x + half, at.y + shape.size / 2};
    CHECK(std::ranges::none_of(boxes, [&](const Box& other) { return other.overlaps(box); }));
    boxes.push_back(box);
  }
  CHECK(boxes.size() > 30);
  CHECK(picture.node_at(camera.to_picture(positions[7]), camera) == 7);

  const MatrixPicture matrix(data, data.graph, style);
  Scene cells;
  matrix.draw_cells(cells, matrix.overview(900, 700));
  CHECK(cells.shapes.size() == 2 * data.graph.edge_count);
}
