// Whole files: the collected examples, the formats made for networks, several files together, and limits.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "io/packing.hpp"
#include "io/preview.hpp"
#include "io/support.hpp"
#include "io/unicode.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using namespace mesoscope::fixtures;
using Catch::Matchers::ContainsSubstring;

namespace {

InputFile example(const std::string& name) { return {name, file_bytes("tests/data/" + name)}; }

void check_expected(const Dataset& data, const nlohmann::json& expected) {
  CHECK(data.node_count() == expected["nodes"]);
  CHECK(data.graph.edge_count == expected.value("edges", data.graph.edge_count));
  CHECK(data.graph.directed == expected.value("directed", data.graph.directed));
  CHECK(std::abs(data.graph.total_weight - expected.value("total_weight", data.graph.total_weight)) < 1e-6);
  for (const std::string& id : expected.value("has_nodes", std::vector<std::string>()))
    CHECK(NameIndex(data.node_ids).find(id));
  for (const std::string& label : expected.value("has_labels", std::vector<std::string>()))
    CHECK(NameIndex(data.attribute("label").values).find(label));
}

}  // namespace

TEST_CASE("each example loads as expected.json says, whatever its name, and gzipped", "[io]") {
  const auto all = nlohmann::json::parse(example("inputs/expected.json").bytes);
  for (const auto& [name, expected] : all.items()) {
    INFO(name);
    std::vector<InputFile> files = {{"file", example("inputs/" + name).bytes}};
    if (expected.contains("error_mentions")) {
      CHECK_THAT(outcome(files), ContainsSubstring(expected["error_mentions"]));
      continue;
    }
    const ReadOptions options{.encoding = expected.value("encoding", "")};
    if (!options.encoding.empty()) CHECK_THAT(outcome(files), ContainsSubstring("--encoding UTF-16"));
    check_expected(read_dataset(files, options), expected);
    CHECK(outcome({{"file", io::gzip(files[0].bytes)}}, options) == outcome(files, options));
    CHECK(preview_input(files, options).directed == expected["directed"]);
    if (!expected.contains("with_node_table")) continue;
    files.push_back(example("inputs/" + expected["with_node_table"]["file"].get<std::string>()));
    check_expected(read_dataset(files), expected["with_node_table"]);
  }
}

TEST_CASE("the samples have their published sizes", "[io]") {
  CHECK(sample("polblogs", {.directed = true}).graph.edge_count == 19022);
  CHECK(sample("school-friends", {.directed = true}).events.times.size() == 506);
  CHECK(sample("aucs").events.layer_names.size() == 5);
  CHECK(sample("windsurfers").node_count() == 95);
  CHECK(std::ranges::count(sample("southern-women").sides, 0) == 18);
  CHECK(!sample("adjnoun").two_mode());
  for (const std::string truth : {"", "digit"}) {
    const Dataset digits = from_text(file_bytes("assets/samples/digits.points.csv"), {.truth = truth});
    CHECK((digits.points.rows == 1797 && digits.points.columns == 64 &&
           digits.attribute("digit").values.size() == 10));
  }
  const std::string novel = file_bytes("assets/samples/persuasion.txt");
  CHECK(from_text(novel).sequence.paths.nodes.size() == 466854);
  CHECK(from_text(novel, {.tokens = Tokens::words}).sequence.paths.nodes.size() == 83283);
}

TEST_CASE("a few lines of a novel are not taken for lists of neighbours", "[io]") {
  const std::string novel = file_bytes("assets/samples/persuasion.txt");
  std::string_view rest = novel;
  for (int passage = 0; passage < 300; ++passage) {
    std::string text;
    for (int line = 0; line < 3 + passage % 20; ++line) {
      for (const std::size_t begin = text.size(); text.size() < begin + 40;)
        text += concat(io::take_word(rest), ' ');
      text.back() = '\n';
    }
    std::erase_if(text, [](char letter) { return letter != '\n' && letter != ' ' && letter < 'A'; });
    INFO(text);
    CHECK(outcome({{"file", text}}) == "sequence");
  }
}

TEST_CASE("the formats made for networks", "[io]") {
  for (
      const auto& [text, expected, options] : std::vector<Case>{
          {R"(<graphml><key id="w" for="edge" attr.name="Weight"><default>2</default></key><graph edgedefault="directed">
               <node id="g"><graph><node id="a"/><edge source="a" target="b"/></graph></node>
               <edge source="b" target="c" directed="false"><data key="w"> 3 </data></edge></graph></graphml>)",
           "a>b:2 b>c:3 c>b:3 g"},
          {"<?xml version='1.0' encoding='ISO-8859-1'?><g:graphml xmlns:g='x'><g:graph><g:node "
           "id='Zo\xeb'/></g:graph></g:graphml>",
           "Zoë"},
          {R"(<gexf><graph timeformat="date"><edges><edge source="a" target="b" start="2020-01-02"/>
               <edge source="b" target="c" end="2020-03-01" kind="k" weight="2"/></edges></graph></gexf>)",
           "a-b@2020-01-02..2020-03-01/(none) b-c:2@2020-01-02..2020-03-01/k"},
          {R"(<gexf><graph defaultedgetype="directed"><attributes class="edge" mode="dynamic"><attribute id="weight"/></attributes><edges>
               <edge source="a" target="b"><attvalues><attvalue for="weight" value="2" timestamp="1"/>
               <attvalue for="weight" value="3" timestamp="2"/></attvalues></edge></edges></graph></gexf>)",
           "a>b:2@1 a>b:3@2"},
          {"# note\ngraph[node[id 1 graphics[x 1]]edge[source 1 target 2 weight 2 value 9]directed 1]",
           "1>2:2"},
          {"*Vertices 3\n1 a\n2 \"a\"\n*Arcs\n1 2 c Blue\n*Edges\n2 3 2.5",
           "3>a (2):2.5 a (1)>a (2) a (2)>3:2.5"},
          {"*vertices 2\n*matrix\n0 2\n2 0\n", "1-2:2"},
          {"*Vertices 3 1\n*Matrix\n0 2\n", "1-3:2 2"},
          {"%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 0.5\n2 2 0\n", "1>2:0.5"},
          {"%%MatrixMarket matrix coordinate integer skew-symmetric\n2 2 1\n2 1 3\n", "1>2:-3 2>1:3"},
          {"%%MatrixMarket matrix array integer skew\n2 2\n3\n", "1>2:-3 2>1:3"},
          {"%%MatrixMarket matrix array real symmetric\n3 3\n0\n1\n0\n0\n2\n0\n", "1-2 2-3:2"},
          {"%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 2\n", "1-2' 1'"},
          {R"({"edges": [{"target": [0, 1], "source": [0, 0], "weight": "2"}], "directed": true})",
           "(0, 0)>(0, 1):2"},
          {R"({"nodes": [{"name": "x"}, {"name": "y"}], "links": [{"source": 1, "target": 0, "value": 4}]})",
           "0-1:4",
           {.weight_column = "value"}},
          {R"({"nodes": [{"name": "x"}, {"name": "y"}], "links": [{"source": "y", "target": "x"}]})", "x-y"},
          {R"({"elements": {"nodes": [{"data": {"id": "c"}}], "edges": [{"data": {"source": "a", "target": "b"}}]}})",
           "a-b c"},
          {R"({"options": {"type": "directed"}, "nodes": [{"key": "c"}], "edges": [{"source": "a", "target": "b", "attributes": {"weight": 2}}]})",
           "a>b:2 c"},
          {R"({"graph": {"nodes": {"c": {"label": "C"}}, "edges": [{"source": {"id": "a"}, "target": "b", "relation": "r"}]}})",
           "a-b/r c"},
          {"// note\n[[\"a\", \"b\", 2], {\"from\": 1.0, \"to\": 1, \"time\": 3}]", "1-1.0@3 a-b:2@3"},
      }) {
    INFO(text);
    CHECK(outcome({{"file", text}}, options) == expected);
  }
  CHECK(from_text("graph [ node [ id 1 label \"Zo&euml; &#x41;&bad;\" ] ]").label(0) == "Zoë A&bad;");
  CHECK(values_of(
            from_text("*Vertices 2\n*Edges\n1 2\n*Partition club\n*Vertices 2\n5\n7\n").attribute("club")) ==
        "5|7");
}

TEST_CASE("damage and excess are refused with the cause", "[io]") {
  const auto repeated = [](std::string_view part) {
    std::string text;
    for (int count = 0; count < 100000; ++count) text += part;
    return text;
  };
  const std::string packed = io::gzip(repeated("a b\n"));
  for (const auto& [text, expected, options] : std::vector<Case>{
           {"<graphml>\n<graph>\n<node id=\"a\">\n</graph>", "line 4"},
           {"<graphml><graph>\n<edge source=\"a\"/></graph></graphml>", "line 2: An edge has no target"},
           {"<html><body>Not found</body></html>", "web page"},
           {"{\"links\": [\n{\"source\": 1, \"target\": 2},\n]}", "line 3: The JSON is broken"},
           {"{\"rows\": []}", "no list called"},
           {"graph [\n node [ id 1 ]\n", "brackets"},
           {"*Vertices 2\n*Edges\n1 3\n", "line 3: There is no node 3"},
           {"%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n", "cut short"},
           {"*Vertices 4000000000\n", "limit"},
           {"%%MatrixMarket matrix array real general\n99999999999 99999999999\n", "limit"},
           {"graph [ " + repeated("a [ "), "nested"},
           {repeated("["), "nested"},
           {"<graphml>" + repeated("<graph><node id='a'>") + repeated("</node></graph>") + "</graphml>",
            "nested"},
           {packed.substr(0, packed.size() - 5), "damaged"},
           {example("workbooks/clubs.xlsx").bytes.substr(0, 3000), "damaged"},
       }) {
    CHECK_THAT(outcome({{"file", text}}, options), ContainsSubstring(expected));
  }
}

TEST_CASE("a workbook's sheets are sorted out, and its cells read as shown", "[io]") {
  const std::vector<InputFile> files = {example("workbooks/clubs.xlsx")};
  const Dataset data = read_dataset(files);
  CHECK(sketch(data) == "007-Zoë:1.125@2024-01-31 #tag-Zoë:0.3@2024-02-01 09:30:00 12");
  CHECK(values_of(data.attribute("club")) == "||two\nlines|chess");
  CHECK(has_note(data, "\"About\" was not used"));
  CHECK(read_dataset(files, {.sheet = "people"}).graph.edge_count == 0);
  CHECK_THAT(outcome(files, {.sheet = "9"}), ContainsSubstring("\"About\", \"Ties\" and \"People\""));
  CHECK_THAT(outcome(files, {.weight_column = "Remark"}), ContainsSubstring("sheet \"Ties\", row 6"));
}

TEST_CASE("a long sheet loses no row, even where its cells end like one", "[io]") {
  const Dataset data = read_dataset(std::vector{example("workbooks/long.xlsx")});
  CHECK(data.graph.edge_count == 5000);
  CHECK(data.graph.total_weight == 5000);
  CHECK(data.node_ids[5000] == "arrow>");
}

TEST_CASE("several files are sorted out by their content", "[io]") {
  const InputFile edges{"b", "a b\nb c\n"};
  for (const std::string text :
       {"id,team,age\nb,red,2\na,blue,NA\nd,red,\"3,5\"\n", "age;Name;team\n2;b;red\n;a;blue\n3,5;d;red\n",
        "who\tteam\tage\nb\tred\t2\na\tblue\t\nd\tred\t3.5\n",
        "Id,Label,team,age\n1,b,red,2\n2,a,blue,\n3,d,red,3.5\n"}) {
    INFO(text);
    for (const std::string name : {"a", "c"}) {
      const Dataset data = read_dataset(std::vector<InputFile>{{name, text}, edges});
      CHECK(sketch(data) == "a-b b-c d");
      CHECK(values_of(data.attribute("team")) == "blue|red||red");
      CHECK(data.attribute("age").numbers == std::vector{2.0, 3.5});
    }
  }
  CHECK(values_of(
            read_dataset(std::vector<InputFile>{edges, {"n", "a 1\nb 2\n", true}}).attribute("column 2")) ==
        "1|2|");
  CHECK(values_of(read_dataset(std::vector<InputFile>{edges, {"n", "p,q\na,x\n", true}}).attribute("q")) ==
        "x||");
  CHECK_THAT(outcome({edges, {"n", "id,team\nx,red\n"}}), ContainsSubstring("None of the ids"));

  CHECK(outcome({{"t10.txt", "a c"}, {"t9.txt", "a b"}}) == "a-b@9 a-c@10");
  CHECK(outcome({{"2024-02.csv", "a,c"}, {"2024-01.csv", "a,b"}}) == "a-b@2024-01-01 a-c@2024-02-01");
  CHECK(outcome({{"spring", "a c"}, {"autumn", "graph [ edge [ source a target b ] ]"}}) == "a-b@1 a-c@2");
  CHECK(outcome({{"x", "a b"}, {"y", "a c"}}, {.time_column = "none"}) == "a-b a-c");

  const Dataset changing = read_dataset(std::vector<InputFile>{
      {"l", "node,time,label\nb,2,x\na,2,y\na,1,x\n"}, {"e", "source,target,time\na,b,1\n"}});
  REQUIRE(changing.sliced_attributes.size() == 1);
  CHECK(values_of(changing.sliced_attributes[0].labels) == "x|y|x");
  CHECK(changing.sliced_attributes[0].nodes == std::vector<NodeId>{0, 0, 1});
  CHECK(changing.sliced_attributes[0].times == std::vector<double>{1, 2, 2});
}

TEST_CASE("a partition is read with or without a header", "[io]") {
  const Dataset data = from_text("a b\nb c\n");
  CHECK(read_partition({"p", "c 1\na 2\nb 2\n"}, data) == std::vector<Partition>{{0, 0, 1}});
  CHECK(read_partition({"p", "node,fine,coarse\nc,x,z\na,x,z\nb,y,z\n"}, data) ==
        std::vector<Partition>{{0, 1, 0}, {0, 0, 0}});
  CHECK_THROWS_WITH(read_partition({"p", "node,group\na,1\nb,1\n"}, data),
                    ContainsSubstring("\"c\" has none"));
  CHECK_THROWS_WITH(read_partition({"p", "node,group\na,1\nx,1\n"}, data), ContainsSubstring("line 3"));
}

TEST_CASE("a preview shows the roles, survives bad data, and lets them be changed", "[io]") {
  using Role = ColumnRole;
  const std::vector<InputFile> files = {{"pasted", "from\tto\tweight\tcalls\na\tb\toops\t4\n"}};
  const ReadPreview preview = preview_input(files);
  REQUIRE(preview.files.size() == 1);
  const FilePreview& file = preview.files[0];
  CHECK(file.format == "Edge list, separated by tabs");
  CHECK(file.roles == std::vector{Role::source, Role::target, Role::weight, Role::unused});
  CHECK(file.rows == std::vector<std::vector<std::string>>{{"a", "b", "oops", "4"}});
  CHECK_THAT(preview.error, ContainsSubstring("line 2"));

  Settings reading = {{"directed", true}};
  assign_role(reading, file, 3, Role::weight);
  assign_role(reading, file, 1, Role::source);
  CHECK(outcome(files, read_parameters().read(reading)) == "b>a:4");

  std::string large = "<graphml><graph edgedefault=\"directed\">";
  while (large.size() < 2'100'000) large += "<edge source=\"a\" target=\"b\"/>\n";
  const ReadPreview head = preview_input(std::vector<InputFile>{{"large", large}});
  CHECK((head.error.empty() && head.directed && head.files.at(0).rows.size() == 12));
}
