// Windows, tracking, known labels and the generators.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalogue/export.hpp"
#include "dynamic/persistence.hpp"
#include "dynamic/slice_labels.hpp"
#include "dynamic/support.hpp"
#include "dynamic/tracking.hpp"
#include "generate/generator.hpp"
#include "method/slices.hpp"

using namespace mesoscope;
using namespace mesoscope::dynamic;
using namespace mesoscope::fixtures;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;

namespace {

Dataset events_at(std::initializer_list<const char*> times) {
  std::string text = "source,target,time\n";
  for (const char* time : times) text += concat("a,b,", time, '\n');
  return from_text(text);
}

/// Each window's name and weight.
std::string cut(const Dataset& data, const WindowOptions& options = {}) {
  std::string text;
  for (const Slice& slice : cut_windows(data, options).slices)
    text += concat(text.empty() ? "" : " ", slice.name, '=', slice_graph(data, slice).total_weight);
  return text;
}

/// Groups that are runs of nodes, from first to last.
Partition runs(std::initializer_list<std::pair<NodeId, NodeId>> ranges) {
  Partition groups(29, no_group);
  for (GroupId group = 0; const auto& [first, last] : ranges)
    std::fill(groups.begin() + first, groups.begin() + last + 1, group++);
  return groups;
}

std::vector<std::pair<std::size_t, EventKind>> kinds_of(const Tracks& tracks) {
  std::vector<std::pair<std::size_t, EventKind>> kinds;
  for (const Event& event : tracks.events) kinds.emplace_back(event.step, event.kind);
  return kinds;
}

}  // namespace

TEST_CASE("events are cut by width, by count or by the calendar", "[dynamic]") {
  const Dataset numbers = events_at({"1", "2", "3", "3", "9"});
  CHECK(cut(numbers) == "1=1 2=1 3=2 9=1");
  CHECK(cut(numbers, {.window_width = 2}) == "1=2 3=2 9=1");
  CHECK(cut(numbers, {.windows = 2}) == "1=4 5=1");
  CHECK(cut_windows(numbers, {.window_width = 2}).notes.back() == "Left out 2 windows with no events.");
  CHECK(cut(events_at({"0", "0.3", "0.7"}), {.window_width = 0.1}) == "0=1 0.3=1 0.7=1");
  CHECK(cut(events_at({"5"}), {.windows = 3}) == "5=1");

  const Dataset dates = events_at({"2023-12-31 23:59", "2024-01-01", "2024-02-29 12:00", "2024-04-01"});
  CHECK(cut(dates, {.window_unit = TimeUnit::day}) == "2023-12-31=1 2024-01-01=1 2024-02-29=1 2024-04-01=1");
  CHECK(cut(dates, {.window_unit = TimeUnit::week}) == "2023-12-25=1 2024-01-01=1 2024-02-26=1 2024-04-01=1");
  CHECK(cut(dates, {.window_unit = TimeUnit::month, .window_width = 2}) ==
        "2023-12-01=2 2024-02-01=1 2024-04-01=1");
  CHECK(cut(dates, {.window_unit = TimeUnit::quarter}) == "2023-10-01=1 2024-01-01=2 2024-04-01=1");
  CHECK(cut(dates, {.window_unit = TimeUnit::year}) == "2023-01-01=1 2024-01-01=3");

  const Dataset lasting = from_text("source,target,start,end\na,b,1,4\nb,c,2,2\n");
  CHECK(cut(lasting, {.window_width = 1}) == "1=1 2=2 3=1 4=1");
  CHECK(cut(sample("aucs")).starts_with("coauthor=21 facebook=124"));

  CHECK_THROWS_WITH(cut(numbers, {.window_unit = TimeUnit::day}), ContainsSubstring("not dates"));
  CHECK_THROWS_WITH(cut(lasting, {.window_width = 1e-6}), ContainsSubstring("at most 2,000 snapshots"));
  CHECK_THROWS_AS(cut(dates, {.window_width = 1e-9}), DataError);
  CHECK_THROWS_AS(cut(numbers, {.window_width = 1, .windows = 2}), UsageError);
}

TEST_CASE("the usual windows are few, and every event is in exactly one", "[dynamic]") {
  Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    Dataset data = stacked({two_triangles()});
    data.events = {.dated = trial % 2 == 0};
    const double span = std::pow(10, random.uniform(-2, 10));
    const double origin = random.uniform(-1e8, 1e9);
    for (int event = 0; event < 300; ++event) {
      data.events.edges.add(0, 1);
      data.events.times.push_back(origin + span * random.uniform());
    }
    std::ranges::sort(data.events.times);
    const std::vector<Slice> slices = cut_windows(data).slices;
    INFO(origin << " and " << span);
    CHECK((slices.size() >= 3 && slices.size() <= 31));
    double weight = 0;
    for (const Slice& slice : slices) weight += slice_graph(data, slice).total_weight;
    CHECK(weight == 300);
  }
}

TEST_CASE("tracking gives the events of Greene's sample", "[dynamic][published]") {
  const Partition second = runs({{1, 4}, {24, 28}, {10, 17}, {18, 20}, {21, 23}, {5, 9}});
  const Partition third = runs({{1, 4}, {24, 28}, {10, 17}, {18, 20}, {21, 23}});
  History history = {runs({{1, 4}, {5, 9}, {10, 13}, {14, 17}, {18, 23}}), second, third, second};
  using enum EventKind;
  for (const double threshold : {0.1, 0.3}) {
    const Tracks tracks = track_events(history, threshold);
    CHECK(tracks.timelines == 7);
    CHECK(kinds_of(tracks) == decltype(kinds_of(tracks)){{1, birth}, {1, merge}, {1, split}});
  }
  match_labels(history);
  CHECK(history[3][5] == history[0][5]);
  CHECK(history[3][1] == history[0][1]);
  CHECK(total_group_count(history) == 7);

  const Partition later = runs({{1, 9}, {10, 13}});
  const Tracks tracks = track_events({runs({{1, 7}, {8, 13}, {20, 25}}), later, later, later, later});
  CHECK(kinds_of(tracks) == decltype(kinds_of(tracks)){{1, death}, {1, growth}, {1, shrinkage}});
}

TEST_CASE("nodes may come and go, and the result exports as node, time, group", "[dynamic]") {
  const Dataset data = from_text("source,target,time\na,b,1\nc,d,1\na,b,2\na,b,5\nc,d,5\nb,e,5\nlone,,\n");
  for (const Method& method : methods()) {
    if (!method.misfit(data).empty() ||
        std::ranges::count(method.parameters, "match_threshold", &Parameter::name) == 0)
      continue;
    INFO(method.id);
    const Result result = run(data, {.method = method.id});
    check_result(data, result);
    REQUIRE(result.slices.size() == 3);
    CHECK(std::ranges::count(result.slices[1].groups, no_group) == 4);
  }
  const Result result = run(data, {.method = "multislice", .settings = {{"coupling", 0.5}}});
  CHECK(export_bytes("x.csv", {data, &result}) ==
        "node,time,group\na,1,0\nb,1,0\nc,1,1\nd,1,1\na,2,0\nb,2,0\na,5,0\nb,5,0\nc,5,1\nd,5,1\ne,5,0\n");
}

TEST_CASE("known labels may change with time", "[dynamic]") {
  const Dataset data = read_dataset(
      std::vector<InputFile>{{"edges", "source,target,time\na,b,1\nc,d,1\na,c,2\nb,d,2\na,c,3\nb,d,3\n"},
                             {"labels", "node,time,team\na,1,x\nb,1,x\nc,1,y\nd,1,y\nb,2,y\nc,2,x\n"}});
  CHECK(labels_by_slice(data, "team", cut_windows(data).slices) ==
        History{{0, 0, 1, 1}, {0, 1, 0, 1}, {0, 1, 0, 1}});
  const Result apart = run(data, {.method = "per-snapshot", .truth = "team"});
  CHECK(apart.score("nmi") == 1);
  CHECK(table_of(apart, "switchers").row_count() == 2);
  CHECK(apart.score("switch_rate") == 0.25);
  CHECK_THAT(*run(data, {.method = "leiden", .truth = "team"}).score("nmi"), WithinAbs(0.5, 1e-12));
}

TEST_CASE("the generators in time have the degrees, mixing and switching that they promise",
          "[dynamic][generate]") {
  const auto tally_of = [](const Dataset& data) {
    const Timeline timeline = make_timeline(data, {});
    return tally_history(timeline, labels_by_slice(data, "group", timeline.slices));
  };
  const Tally planted = tally_of(generate("dynamic-planted"));
  CHECK_THAT(planted.weight, WithinAbs(10 * 128 * 8, 300));
  CHECK_THAT(planted.inside / planted.weight, WithinAbs(0.5, 0.02));
  CHECK(planted.links - planted.kept == 9 * 13);

  const Tally corrected = tally_of(generate("dynamic-dcsbm"));
  CHECK_THAT(corrected.weight / 2500, WithinAbs(499 * (0.9 * 0.1 + 0.1 * 0.275), 1));
  CHECK_THAT(corrected.kept / corrected.links, WithinAbs(0.91, 0.015));

  const Dataset edited = generate("edited");
  const Timeline timeline = make_timeline(edited, {});
  CHECK_THAT(tally_of(edited).inside / tally_of(edited).weight, WithinAbs(0.85, 0.03));
  CHECK_THAT(summed_graph(timeline, 0, 2).edge_count / 2100.0, WithinAbs(1.02, 0.005));
  const Tracks tracks = track_events(labels_by_slice(edited, "group", timeline.slices));
  CHECK(kinds_of(tracks) == decltype(kinds_of(tracks)){{4, EventKind::merge}, {8, EventKind::split}});
  CHECK_THROWS_AS(generate("edited", {{"k", 1.0}}), UsageError);
  CHECK_THROWS_AS(generate("dynamic-dcsbm", {{"nodes", 1e6}}), UsageError);
}
