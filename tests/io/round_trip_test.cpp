// What is written reads back, and the order of a file's rows changes nothing.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <array>
#include <cmath>

#include "catalogue/catalogue.hpp"
#include "catalogue/export.hpp"
#include "catalogue/project.hpp"
#include "graph/builder.hpp"
#include "io/packing.hpp"
#include "io/support.hpp"
#include "support/examples.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using namespace mesoscope::fixtures;
using Catch::Matchers::ContainsSubstring;

namespace {

constexpr std::array awkward_names = {"=1+1", "'=1",  "<script>", "%s",        "#1",  "-3",    "+3",
                                      "@a",   "007",  "7",        "7.0",       "NA",  "a,b",   "a;b",
                                      "a|b",  "a\tb", "a\nb",     "\"q\"",     "B&B", "&amp;", "\\n",
                                      "Zoë",  "明子", "Total",    "two words", "]]>", "{x",    "```"};

Dataset awkward_network(Random& random) {
  DatasetBuilder builder;
  const auto any_name = [&] { return awkward_names[random.below(awkward_names.size())]; };
  builder.directed = random.chance(0.5);
  const bool weighted = random.chance(0.5);
  const bool layered = random.chance(0.3);
  const bool timed = random.chance(0.4);
  const bool lasting = timed && random.chance(0.4);
  builder.rows.dated = timed && random.chance(0.5);
  for (std::uint32_t left = 1 + random.below(30); left > 0; --left) {
    const NodeId source = builder.node(any_name());
    const NodeId target = builder.node(any_name());
    const double thousandths = random.below(3000) / 1000.0;
    builder.rows.edges.add(source, target,
                           !weighted            ? 1
                           : random.chance(0.5) ? thousandths
                                                : random.normal() * 1e-7);
    if (layered) builder.rows.layers.push_back(builder.layer(any_name()));
    if (timed) builder.rows.times.push_back(random.below(9) * 21600.25);
    if (lasting) builder.rows.ends.push_back(builder.rows.times.back() + 1 + random.below(100000));
  }
  builder.node(any_name());
  for (NodeId node = 0; node < builder.node_count(); ++node) {
    builder.set_attribute("a \"note\"", node, node == 0 ? "text" : random.chance(0.7) ? any_name() : "");
    builder.set_attribute("size", node, exact_number(random.normal()));
  }
  return std::move(builder).finish();
}

Dataset written_and_read(const std::string& name, const Dataset& data) {
  std::vector<InputFile> files = {{name, export_bytes(name, {data})}};
  for (const std::string& other : companion_files(name, data))
    files.push_back({other, export_bytes(other, {data})});
  return read_dataset(files);
}

std::string everything_in(Dataset data) {
  data.name.clear();
  return save_project({std::move(data)});
}

std::string repacked(std::string_view project, const auto& change) {
  const std::size_t start = project.find('\n') + 1;
  std::string inside = io::gunzip(project.substr(start));
  change(inside);
  return io::gzip(inside, std::string(project.substr(0, start)));
}

}  // namespace

TEST_CASE("a network survives writing and reading", "[io]") {
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    const Dataset data = awkward_network(random);
    for (const std::string name : {"a.csv", "a.tsv.gz", "a.graphml", "a.gexf", "a.json"}) {
      INFO(export_bytes(name.substr(0, name.find(".gz")), {data}));
      const Dataset read = written_and_read(name, data);
      REQUIRE(sketch(read) == sketch(data));
      REQUIRE(read.graph.out.fields() == data.graph.out.fields());
      for (const Attribute& attribute : data.attributes)
        REQUIRE(values_of(read.attribute(attribute.name)) == values_of(attribute));
    }
    const Dataset labelled = written_and_read("a.gml", data);
    for (NodeId node = 0; node < data.node_count(); ++node)
      REQUIRE(labelled.label(node) == data.node_ids[node]);
    REQUIRE(labelled.graph.out.fields() == data.graph.out.fields());
    REQUIRE(labelled.events.times == data.events.times);
  }
}

TEST_CASE("ids of every length survive in a file of many rows", "[io]") {
  Random random(5);
  DatasetBuilder builder;
  for (std::size_t length = 1; length <= 150; ++length) {
    builder.node(std::string(length, 'x'));
    builder.node(concat(std::string(length, 'y'), "&\u00e9z"));
  }
  for (NodeId edge = 0; edge < 6000; ++edge) builder.rows.edges.add(edge % 300, random.below(300));
  const Dataset data = std::move(builder).finish();
  for (const std::string name : {"a.csv", "a.tsv", "a.graphml", "a.gexf", "a.json", "a.net"})
    CHECK((sketch(written_and_read(name, data)) == sketch(data)));
}

TEST_CASE("the plainer formats keep the graph", "[io]") {
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    const Dataset data = make_dataset(random_graph(random, 12, trial % 2 == 0, trial % 3 == 0));
    for (const std::string name : {"a.net", "a.mtx", "a.matrix.csv", "a.gml"}) {
      INFO(export_bytes(name, {data}));
      REQUIRE(written_and_read(name, data).graph.out.fields() == data.graph.out.fields());
    }
  }
  const Dataset women = sample("southern-women");
  for (const std::string name : {"a.csv", "a.net", "a.matrix.csv", "a.graphml", "a.gexf", "a.json", "a.gml"})
    CHECK(written_and_read(name, women).sides == women.sides);
  CHECK(export_losses("a.net", sample("aucs")).size() == 2);
  const Dataset spells = from_text(file_bytes("tests/data/inputs/dynamic_spells.gexf"));
  CHECK(written_and_read("a.gexf", spells).graph.total_weight == 5.5);
}

TEST_CASE("points, sequences and changing labels survive too", "[io]") {
  Dataset points = from_text(file_bytes("assets/samples/iris.points.csv"));
  points.attributes.push_back(make_attribute("batch", Partition(150, 3)));
  const Dataset read = written_and_read("a.csv", points);
  CHECK(read.points.fields() == points.points.fields());
  CHECK(values_of(read.attribute("batch")) == values_of(points.attribute("batch")));

  for (const Dataset& text : {from_text("a, \"b\"\n#=é\n", {.tokens = Tokens::letters}),
                              from_text("path,token,wait,epoch\n1,a,0,x\n1,b,0.5,y\n2,a,2,\n")}) {
    const Dataset again = written_and_read("a.csv", text);
    CHECK(again.node_ids.characters == text.node_ids.characters);
    CHECK(again.sequence.paths.fields() == text.sequence.paths.fields());
    CHECK(again.sequence.waits == text.sequence.waits);
    CHECK(again.sequence.epochs.codes == text.sequence.epochs.codes);
  }

  const Dataset changing = read_dataset(std::vector<InputFile>{
      {"l", "node,time,group\nb,2,0\na,2,1\na,1,0\n"}, {"e", "source,target,time\na,b,1\n"}});
  for (const std::string name : {"a.csv", "a.gexf", "a.graphml"}) {
    const SlicedAttribute sliced = written_and_read(name, changing).sliced_attributes.at(0);
    CHECK((values_of(sliced.labels) == "0|1|0" && sliced.times == changing.sliced_attributes[0].times));
  }
}

TEST_CASE("the order of the rows changes nothing, notes included", "[io]") {
  Random random(3);
  const auto shuffled = [&](std::string header, std::vector<std::string> rows) {
    random.shuffle(rows);
    for (const std::string& row : rows) header += '\n' + row;
    return header;
  };
  std::string first;
  for (int trial = 0; trial < 30; ++trial) {
    const std::vector<InputFile> files = {
        {"e", shuffled("source;target;weight;date",
                       {"a;b;0,1;01/02/2024", "b;a;1.234;13/02/2024", "a;b;0,7;01/02/2024",
                        "A;e\u0301;;01/02/2024", "\u00e9;\u00e9;-1;", "lone;;;", "Total;;7;"})},
        {"n", shuffled("id,team,age", {"a,red,1", "a,blue,1", "b,Red,NA", "z,red,2"})}};
    const std::string bytes = everything_in(read_dataset(files));
    if (trial == 0) first = bytes;
    REQUIRE(bytes == first);
  }
}

TEST_CASE("results as tables", "[io]") {
  const Dataset data = from_text("source,target\n=1+1,b\nb,c\n");
  Result result{.groups = {0, 0, 1}, .levels = {{0, 0, 1}, {0, 0, 0}}};
  result.memberships.add_node({{0, 1}});
  result.memberships.add_node({{0, 3}, {1, 1}});
  result.memberships.add_node({{1, 1}});
  result.tables = {{"best", "Best", {{.name = "node", .nodes = {0}}, {.name = "score", .numbers = {-0.5}}}}};
  const std::vector<std::string> names = {"Left, mostly"};
  const ExportSource source{data, &result, names};
  const std::string groups = export_bytes("a.csv", source);
  CHECK(groups ==
        "node,group,level_2,group_name,share,share_0,share_1\n'=1+1,0,0,\"Left, "
        "mostly\",1,1,0\nb,0,0,\"Left, mostly\",0.75,0.75,0.25\nc,1,0,Group 1,1,0,1\n");
  CHECK(read_partition({"a", groups}, data) == result.levels);
  CHECK(export_bytes("a.best.csv", source) == "node,score\n'=1+1,-0.5\n");
  CHECK(export_bytes("a.memberships.tsv", source).ends_with("b\t1\t0.25\nc\t1\t1\n"));
  for (const ExportFormat& format : export_formats(source))
    CHECK(!export_bytes("a" + format.ending, source).empty());
  result.slices = {{"2019", {0, no_group, 1}}};
  CHECK(export_bytes("a.csv", {data, &result}) == "node,time,group\n'=1+1,2019,0\nc,2019,1\n");
  CHECK_THROWS_AS(check_export("a.docx", nullptr, true), UsageError);
  CHECK_THROWS_AS(check_export("a.points.csv", &data, true), DataError);
}

TEST_CASE("every method's result can be saved, opened and exported", "[io][contract]") {
  for (const Dataset& data : ordinary_data()) {
    Project project{.data = data,
                    .positions = std::vector<float>(2 * data.node_count(), 0.5F),
                    .pinned = {1},
                    .view = {{"tab", 2.0}}};
    for (const Method& method : methods()) {
      // Each method runs once, on the first data that suits it.
      static std::vector<std::string> done;
      if (!method.misfit(data).empty() || std::ranges::count(done, method.id) > 0) continue;
      INFO(method.id << " on " << data.name);
      done.push_back(method.id);
      project.runs = {{run(data, {.method = method.id}), "A run", {"Zoë's"}}};
      const std::string bytes = save_project(project);
      CHECK(save_project(open_project(bytes)) == bytes);
      const ExportSource source{data, &project.runs[0].result, {}, project.positions};
      for (const ExportFormat& format : export_formats(source))
        CHECK(!export_bytes(format.ending, source).empty());
    }
  }
}

TEST_CASE("a project of format version 1 opens", "[io]") {
  const Project project = open_project(file_bytes("tests/data/projects/version-1.mesoscope"));
  CHECK((project.data.node_count() == 34 && project.data.graph.edge_count == 78 &&
         project.data.label(0) == "Mr. Hi"));
  const SavedRun& saved = project.runs.at(0);
  CHECK((saved.result.request.method == "leiden" && saved.result.request.seed == 7 &&
         saved.result.request.truth == "club"));
  CHECK(find_setting(saved.result.request.settings, "restarts") == Value(10.0));
  CHECK(std::abs(*saved.result.score("modularity") - 0.4198) < 1e-4);
  CHECK(saved.group_names == std::vector<std::string>{"Officer’s friends", "", "=1+1"});
  CHECK((project.positions.size() == 68 && project.positions[3] == 1.5F &&
         project.pinned == std::vector<NodeId>{33}));
  check_result(project.data, saved.result);
}

TEST_CASE("a damaged or newer project gets a message", "[io]") {
  const std::string sound = file_bytes("tests/data/projects/version-1.mesoscope");
  std::string newer = sound;
  newer[newer.find('\n') - 1] = '2';
  CHECK_THROWS_WITH(open_project(newer), ContainsSubstring("newer"));
  CHECK_THROWS_WITH(open_project(sound.substr(0, sound.size() - 1)), ContainsSubstring("damaged"));
  std::string flipped = sound;
  flipped[flipped.size() / 2] ^= 1;
  CHECK_THROWS_WITH(open_project(flipped), ContainsSubstring("damaged"));

  const auto check_refused = [&](const auto& spoil) {
    Project project = open_project(sound);
    spoil(project, project.runs[0].result);
    CHECK_THROWS_WITH(open_project(save_project(project)), ContainsSubstring("damaged"));
  };
  check_refused([](Project& project, Result&) { project.data.graph.out.neighbours[0] = 34; });
  check_refused([](Project& project, Result&) { project.data.graph.out.neighbours[0] = 30; });
  check_refused([](Project& project, Result&) { project.data.attributes[0].codes[0] = 99; });
  check_refused([](Project& project, Result&) { project.positions[0] = NAN; });
  check_refused([](Project&, Result& result) { result.groups[0] = INT32_MAX; });
  check_refused([](Project&, Result& result) { result.figures[0].panels[0].series[0].cells.rows += 1; });
  check_refused([](Project&, Result& result) { result.figures[0].id = "../elsewhere"; });

  // Behind a correct checksum, any change is either refused or leaves something that can be used.
  Random random(4);
  for (int trial = 0; trial < 300; ++trial) {
    const std::string bytes = repacked(sound, [&](std::string& inside) {
      const std::uint32_t at = random.below(inside.size());
      inside[at] = static_cast<char>(inside[at] ^ 1 << random.below(8));
    });
    try {
      const Project project = open_project(bytes);
      CHECK(!export_bytes("a.gexf", {project.data, project.runs.empty() ? nullptr : &project.runs[0].result})
                 .empty());
    } catch (const DataError& error) {
      CHECK(std::string_view(error.what()).ends_with('.'));
    }
  }
}
