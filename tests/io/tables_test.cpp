// Tables as people and programs write them.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "io/support.hpp"
#include "support/fixtures.hpp"

using namespace mesoscope;
using namespace mesoscope::fixtures;
using Catch::Matchers::ContainsSubstring;

namespace {

void check_cases(const std::vector<Case>& cases) {
  for (const auto& [text, expected, options] : cases) {
    INFO(text);
    CHECK(outcome({{"file", text}}, options) == expected);
  }
}

}  // namespace

TEST_CASE("one edge list in many spellings", "[io]") {
  for (const char* text : {
           "source,target,weight\na,b,2\nb,c,0.5\n",
           "SOURCE ; Target ; Weight (kg)\ra;b;2\rb;c;0,5",
           "weight\tto\tfrom\r\n2\tb\ta\r\n5e-1\tc\tb\r\n",
           "a b 2\nb   c\t0.5\n",
           "a b 2,0\nb c 0,5\n",
           "a b {'weight': 2, 'colour': 'red'}\nb c {'weight': np.float64(0.5)}\n",
           "My network\n\nsource,target,weight\na,b,2\n,,\nb,c,0.5\nTotal,,2.5\n",
           "Exported,2024-01-01\nBy,Ana\n\nwho,whom,weight\na,b,2\nb,c,0.5\n",
           "Ends,,Size\nsource,target,weight\n,,(kg)\na,b,2\nsource,target,weight\nb,c,0.5\n",
           "sep=;\nsource;target;weight\na;b;2\nb;c;0.5\n",
           "```csv\nsource,target,weight\na,b,2\nb,c,0.5\n```\n",
           "| source | target | weight |\n|---|---|--:|\n| a | b | 2 |\n| b | c | 0.5 |\n",
           ",source,target,weight\n0,a,b,2\n1,b,c,0.5\n",
           "\"\",\"V1\",\"V2\",\"weight\"\n\"1\",\"a\",\"b\",2\n\"2\",\"b\",\"c\",0.5\n",
           "\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 2\n\"2\" \"b\" \"c\" 0.5\n",
           "# source, target, weight\na,b,2\nb,c,0.5\n",
           "Person A,Person B,Weight,Remark\na,b,2,\"met, once\"\nb,c,0.5,x;y\n",
           "name,friend,weight\na,b,2\nb,c,0.5\n",
           "source,target,weight,\na,b,2,checked\nb,c,0.5,\n",
           "source,target,weight\na\u00a0,b,２\nb,c,.5\n",
       }) {
    INFO(text);
    CHECK(outcome({{"file", text}}) == "a-b:2 b-c:0.5");
  }
}

TEST_CASE("a header is told from a first edge", "[io]") {
  check_cases({
      {"actor,movie\nAnn,Up\nBob,Up\n", "Ann-Up Bob-Up"},
      {"V1,V2\nAnn,Bob\n", "Ann-Bob"},
      {"u v\n1 2\n2 3\n", "1-2 2-3"},
      {"Ann,Bob\nCy,Dee\n", "Ann-Bob Cy-Dee"},
      {"node1,node2\nnode2,node3\n", "node1-node2 node2-node3"},
      {"geneA geneB\ngeneC geneD\n", "geneA-geneB geneC-geneD"},
      {"the end\nfrom to\nto the\n", "end-the from-to the-to"},
      {"a,b,NA\nb,c,1\n", "file, line 1: The weight \"NA\" is not a number."},
      {"lone\na b\nb c\n", "a-b b-c lone"},
      {"Ann Lee,Bob Ray\nBob Ray,Cy van Dam\n", "Ann Lee-Bob Ray Bob Ray-Cy van Dam"},
      {"Lee, Ann\tRay, Bob\nRay, Bob\tDam, Cy\n", "Dam, Cy-Ray, Bob Lee, Ann-Ray, Bob"},
      {"p,q\na,b\n", "a-b", {.header = true}},
      {"source,target\na,b\n", "a-b source-target", {.header = false}},
      {"x y z\n1 2\na b\n", "a-b", {.skip_lines = 2}},
  });
}

TEST_CASE("rows keep to the conventions", "[io]") {
  check_cases({
      {"source,target\n\"Weird Al\" Y,5\" disk\n", "\"Weird Al\" Y-5\" disk"},
      {"source,target\n\"two\r\nlines\",b\n", "b-two\nlines"},
      {"source,target\nZoe\u0308,a\nZo\u00eb,b\n", "Zoë-a Zoë-b"},
      {"source,target\n'=1+1,'tis\n", "'tis-=1+1"},
      {"source,target,weight\nTotal,Shell,3\n", "Shell-Total:3"},
      {"source,target,weight\na,b,3\nTotal\n", "a-b:3"},
      {"source,target,value\na,b,3\n", "a-b"},
      {"source,target,value\na,b,3\n", "a-b:3", {.weight_column = "Value"}},
      {"a b 3\n", "a-b@3", {.time_column = "3"}},
      {"source,target,weight\na,b,3\n",
       "b>a",
       {.directed = true, .source_column = "target", .weight_column = "none"}},
      {"source,target,type\na,b,Directed\nb,c,Undirected\n", "a>b b>c c>b"},
      {"a b\nb a\nb c\n", "a-b:2 b-c"},
      {"a b 1\nb a 2\n", "a-b:3"},
      {"a b\nb a\na b\nb a\n", "a-b:4"},
      {"source,target,time\na,b,1\nb,a,2\n", "a-b@1 a-b@2"},
      {"source,target,time\na,b,1\nb,a,1\n", "a-b@1"},
      {"% bip unweighted\n1 1\n1 2\n2 2\n", "1-1' 1-2' 2-2'"},
      {"% asym positive\n1\t2 3 100\n2\t1 4 50\n", "2>1:4@50 1>2:3@100"},
      {"1 2 3 4 5\n2 3\n3 4 5\n6\n", "1-2 1-3 1-4 1-5 2-3 3-4 3-5 6"},
      {"a: b c\nb: a\n", "a>b a>c b>a", {.directed = true, .format = Format::lists}},
      {"source,target,wave\na,b,spring\n", "a-b/spring"},
      {"source,target,start,end\na,b,1,3\nb,c,2,\n", "a-b@1..3 b-c@2..3"},
  });
}

TEST_CASE("lists of neighbours and other shorthands give every tie", "[io]") {
  const std::string ties = "Ann>Bob Ann>Cy Ann>Di Bob>Ann Bob>Cy Cy>Di Di>Ann Di>Bob";
  const std::string clubs = "A-art A-go A-judo B-go C-art C-judo D-go D-judo";
  const ReadOptions directed{.directed = true};
  check_cases({
      {"student,friend 1,friend 2,friend 3\nAnn,Bob,Cy,Di\nBob,Ann,Cy,\nCy,Di,NA,\nDi,Ann,Bob,\n", ties,
       directed},
      {"Class 4b\n\nName;Sex;First choice;Second choice;Third choice\n"
       "Ann;F;Bob;Cy;Di\nBob;M;Ann;Cy\nCy;M;Di\nDi;F;Ann;Bob\n",
       ties, directed},
      {"Timestamp,Name,friend1,friend2,friend3\n2024-01-31,Ann,Bob,Cy,Di\n2024-01-31,Bob,Ann,Cy,\n"
       "2024-02-01,Cy,Di,,\n2024-02-02,Di,Ann,Bob,\n",
       ties, directed},
      {"Ann Bob Cy Di\nBob Ann Cy\nCy Di\nDi Ann Bob\n", ties, directed},
      {"a b c d e\nb a c d e\nc a b d e\nd a b c e\ne a b c d\n", "a-b a-c a-d a-e b-c b-d b-e c-d c-e d-e"},
      {"id,friend1,friend2,friend3\n1,2,3,4\n2,1,,\n3,4,1,\n4,3,,\n", "1>2 1>3 1>4 2>1 3>1 3>4 4>3",
       directed},
      {"id,name,friend1,friend2,friend3\n1,A,2,3,4\n2,B,1,,\n3,C,4,1,\n4,D,3,,\n",
       "1>2 1>3 1>4 2>1 3>1 3>4 4>3", directed},
      {"Name,Friends\nAnn,\"Bob, Cy, Di\"\nBob,\"Ann, Cy\"\nCy,Di\nDi,\"Ann, Bob\"\n", ties, directed},
      {"Name,Knows\nAnn,Bob; Cy; Di\nBob,Ann; Cy\nCy,Di\nDi,Ann; Bob;\n", ties, directed},
      {"Paper,Authors\nP1,\"Lee, A; Ray, B\"\nP2,\"Ray, B\"\n", "Lee, A-P1 P1-Ray, B P2-Ray, B"},
      {"Ann: Bob, Cy, Di\nBob: Ann, Cy\nCy: Di\nDi: Ann, Bob\n", ties, directed},
      {"Authors,Paper\nAnn; Bob,P1\nBob,P2\n", "Ann-P1 Bob-P1 Bob-P2"},
      {"Ann: Bob Cy Di\nBob: Ann Cy\nCy: Di\nDi: Ann Bob\n", ties, directed},
      {"source,target\nAnn,Bob\n,Cy\n,Di\nBob,Ann\n,Cy\nCy,Di\nDi,Ann\n,Bob\n", ties, directed},
      {"Ann Lee -> Bob\nBob -> Cy\n", "Ann Lee>Bob Bob>Cy"},
      {"a <-> b\nb <-> c\n", "a-b b-c"},
      {"Ann - Bob Ray\nBob Ray - Jo-Ann\n", "Ann-Bob Ray Bob Ray-Jo-Ann"},
      {"a pp b\nb pp c\nc pd a\n", "a-c/pd a-b/pp b-c/pp"},
      {"subject,predicate,object\na,knows,b\nb,likes,c\n", "a-b/knows b-c/likes"},
      {"Employee,Reports to\nAnn,Bob\nCy,Bob\n", "Ann-Bob Bob-Cy"},
      {"First friend,Second friend,Third friend,Class,Name\nBob,Cy,Di,4b,Ann\nAnn,Cy,,4b,Bob\nDi,,,4b,Cy\n"
       "Ann,Bob,,4b,Di\n",
       ties, directed},
      {"id,label,friend 1,friend 2,friend "
       "3\nAnn,Ann,Bob,Cy,Di\nBob,Bob,Ann,Cy,\nCy,Cy,Di,,\nDi,Di,Ann,Bob,\n",
       ties, directed},
      {"pupil,club 1,club 2,club 3\nA,art,go,judo\nB,go,,\nC,judo,art,\nD,go,judo,\n", clubs},
      {"Clubs,,,\npupil,club 1,club 2,club 3\nA,art,go,judo\nB,go,,\nC,judo,art,\nD,go,judo,\n", clubs},
      {"pupil,first,second,third\nA,art,go,judo\nB,go,,\nC,judo,art,\nD,go,judo,\n", clubs},
      {"Date,Name,Sex,club1,club2,club3\n2024-01-31,A,F,art,go,judo\n2024-01-31,B,M,go\n"
       "2024-01-31,C,F,judo,art\n2024-01-31,D,M,go,judo\n",
       clubs},
      {"A art go judo\nB go\nC judo art\nD go judo\n", clubs},
      {"pupil,club 1,club 2\nA,art,go\nB,go,\nC,judo,\n", "A-art A-go B-go C-judo"},
      {"author 1,author 2,author 3\nA,B,C\nA,B,\nC,D,A\nE,,\n", "A-B:2 A-C:2 A-D B-C C-D E"},
      // These only look alike.
      {"match,team 1,team 2\nM1,A,B\nM2,B,C\nM3,C,A\n", "A-B A-C B-C"},
      {"person,boss,skill 1,skill 2,skill 3\nA,B,x,y,z\nB,C,y,,\nC,D,z,x,\nD,B,x,,\n", "A-B B-C B-D C-D"},
      {"person,friend,q1,q2,q3\nA,E,no,no,yes\nB,F,yes,no,yes\nC,G,no,yes,yes\n", "A-E B-F C-G"},
      {"Paper,Author\nP1,\"Lee, A\"\nP2,\"Ray, B\"\n", "Lee, A-P1 P2-Ray, B"},
      {"Paper,Authors\nP1,\"Lee, A\"\nP2,\"Ray, B\"\n", "Lee, A-P1 P2-Ray, B"},
      {"source,target\na,b;c\nb,a;c\n", "a-b;c a;c-b"},
      {"Name,Knows\na,b;c\nb,a;c\n", "a-b;c a;c-b", {.format = Format::edges}},
      {"source,target\na,b\n,c\na,d\n,e\n", "a-b a-d c e"},
      {"Cat: a small animal that purrs\nDog: an animal that barks at night\n", "sequence"},
      {"a - x,b\nb - y,c\n", "a - x-b b - y-c"},
      {"source,target,via\na,b,c\nb,c,a\nc,a,b\n", "a-b a-c b-c"},
      {"tie,person1,person2\nx,a,b\ny,b,c\nz,c,d\n", "a-b b-c c-d"},
      {"id,friend1,friend2\n1,1,2\n2,2,3\n3,3,4\n", "1-2 2-3 3-4"},
  });
}

TEST_CASE("the ends of ties are found among other columns", "[io]") {
  const std::string ring = "A-B A-D B-C C-D";
  check_cases({
      {"Class,Student,Sex,Friend\n4a,A,F,B\n4a,B,M,C\n4b,C,F,D\n4b,D,F,A\n", ring},
      {"Name,Age,Department,Manager\nA,31,IT,B\nB,45,IT,C\nC,28,HR,D\nD,50,HR,A\n", ring},
      {"Mail,Author,Topic,Addressee,Size\nm1,A,hi,B,1\nm2,B,re,C,2\nm3,C,hi,D,3\nm4,D,fw,A,4\n", ring},
      {"Round,Winner,Loser\n1,1,2\n1,3,4\n2,1,3\n", "1-2 1-3 3-4"},
      {"Person A,Age A,Person B,Age B\n1,30,2,40\n2,40,3,50\n", "1-2 2-3"},
      {"Name,Sex,Age,Clubs\nA,F,12,art; go\nB,M,13,go\n", "A-art A-go B-go"},
      {"pupil,friend 1,friend 2\n1,2,3\n2,3,1\n3,4,1\n4,1,\n", "1-2:2 1-3:2 1-4 2-3 3-4"},
      {"wave,pupil,sex,friend 1,friend 2,friend 3\n1,A,F,B,C,D\n1,B,M,C,,\n2,A,F,C,,\n2,B,M,D,C,A\n",
       "A-B@1 A-C@1 A-D@1 B-C@1 A-B@2 A-C@2 B-C@2 B-D@2"},
      {"7,A,B,C\n8,A,C\n", "A-B@7 A-C@7 A-C@8", {.format = Format::lists, .time_column = "1"}},
      {"Name,Class,Age,A,B,C\nA,4a,12,0,1,0\nB,4a,13,1,0,1\nC,4b,12,0,1,0\n", "A-B B-C"},
      {"Name,A,B,C\nA,-,Yes,No\nB,Y,-,TRUE\nC,x,✓,-\n", "A-B B-C"},
      {"Name,Sex,art,go,judo\nA,F,x,,x\nB,M,,x,\nC,M,,x,x\nD,F,x,,\n", "A-art A-judo B-go C-go C-judo D-art"},
      {"Timestamp,Your name?,Your class?,Your friends?\n1/2/2024 9:00,A,4a,\"B, D\"\n1/2/2024 9:05,B,4a,C\n"
       "1/2/2024 9:06,C,4b,\"D, A\"\n1/2/2024 9:09,D,4b,\n",
       "A-B A-C A-D B-C C-D"},
      {",age,bee,cat\nA,1,0,1\nB,0,1,0\n", "A-age A-cat B-bee"},
      // Here the first two are the ends after all.
      {"i,j,home i,home j,n\n1,2,x,y,1\n2,3,y,z,1\n3,4,z,x,1\n4,1,x,z,1\n", "1-2 1-4 2-3 3-4"},
      {"left,right,tags,n\nA,P,x;y,1\nB,Q,y;z,2\n", "A-P B-Q"},
      {"actor,film,born,lives\nA,P,x,y\nB,P,y,z\nC,Q,z,x\n", "A-P B-P C-Q"},
      {"name,x,y,nearest\nA,1.5,2.5,B\nB,1.6,2.6,C\nC,1.7,2.7,A\n", "points"},
      {"name,height,weight,guess,truth\nA,1.5,2.5,x,x\nB,1.6,2.6,y,y\nC,1.7,2.7,z,x\n", "points"},
  });
}

TEST_CASE("the columns beside lists and matrices are attributes", "[io]") {
  for (const char* text : {
           "Name,Class,friend 1,friend 2,Remarks\nA,4a,B,C,new\nB,4a,A,C,\nC,4b,A,B,left\n",
           "Name,Class,A,B,C,Remarks\nA,4a,0,1,1,new\nB,4a,1,0,1,\nC,4b,1,1,0,left\n",
       }) {
    INFO(text);
    const Dataset data = from_text(text);
    CHECK(sketch(data) == "A-B A-C B-C");
    CHECK(values_of(data.attribute("Class")) == "4a|4a|4b");
    CHECK(values_of(data.attribute("Remarks")) == "new||left");
  }
}

TEST_CASE("the whole column decides what a number or a date means", "[io]") {
  const auto column = [](std::string_view name, std::string_view first, std::string_view second) {
    return concat("source\ttarget\t", name, "\na\tb\t", first, "\nb\tc\t", second, '\n');
  };
  check_cases({
      {column("weight", "1,234", "2.5"), "a-b:1234 b-c:2.5"},
      {column("weight", "1,234", "2,5"), "a-b:1.234 b-c:2.5"},
      {column("weight", "1.234", "2,5"), "a-b:1234 b-c:2.5"},
      {column("weight", "1.234", "2"), "a-b:1.234 b-c:2"},
      {column("weight", "1,234", "2"), "a-b:1234 b-c:2", {.decimal_mark = DecimalMark::point}},
      {column("weight", "1\u00a0234,5", "−1'000"), "a-b:1234.5 b-c:-1000"},
      {column("date", "01/02/2024", "13/02/2024"), "a-b@2024-02-01 b-c@2024-02-13"},
      {column("date", "01/02/2024", "1/13/24 2:05 PM"), "a-b@2024-01-02 b-c@2024-01-13 14:05:00"},
      {column("date", "01/02/2024", "2024/3/1"),
       "a-b@2024-01-02 b-c@2024-03-01",
       {.date_order = DateOrder::month_first}},
      {column("date", "01.02.2024", "March 3rd, 2024"), "a-b@2024-02-01 b-c@2024-03-03"},
      {column("time", "2024-01-31T23:30:00.25-01:00", "Wed Oct 9 20:19:24 +0200 2024"),
       "a-b@2024-02-01 00:30:00.250000 b-c@2024-10-09 18:19:24"},
      {column("time", "2021-W01", "2021Q3"), "a-b@2021-01-04 b-c@2021-07-01"},
      {column("time", "20240131", "20240201"), "a-b@2024-01-31 b-c@2024-02-01"},
      {column("time", "1353303380", "1353303400"), "a-b@2012-11-19 05:36:20 b-c@2012-11-19 05:36:40"},
      {column("date", "45322", "45323.5"), "a-b@2024-01-31 b-c@2024-02-01 12:00:00"},
      {column("time", "45322", "45323.5"), "a-b@45322 b-c@45323.5"},
      {column("time", "0:01", "10:00:30"), "a-b@60 b-c@36030"},
  });
  CHECK_THAT(outcome({{"f", column("weight", "2", "1,234")}}),
             ContainsSubstring("line 3") && ContainsSubstring("--decimal-mark"));
  CHECK_THAT(outcome({{"f", column("date", "01/02/2024", "03/04/2024")}}),
             ContainsSubstring("line 2") && ContainsSubstring("--date-order"));
  CHECK_THAT(outcome({{"f", column("date", "13/02/2024", "02/13/2024")}}), ContainsSubstring("one way"));
  CHECK_THAT(outcome({{"f", column("date", "2023-02-28", "2023-02-29")}}), ContainsSubstring("line 3"));
  CHECK_THAT(outcome({{"f", column("date", "2023-02-28", "7")}}), ContainsSubstring("is no date"));
}

TEST_CASE("matrices, with or without labels", "[io]") {
  check_cases({
      {",a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n", "a-b b-c:2"},
      {"Who;a;b;c\nc;;2,5;\na;;1;\nb;1;;2,5\n", "a-b b-c:2.5"},
      {"a b c\na 0 1 0\nb 0 0 2\nc 0 0 0\n", "a>b b>c:2"},
      {"a,b,c\n0,1,0\n1,0,2\n0,2,0\n", "a-b b-c:2"},
      {"a,0,1,0\nb,1,0,2\nc,0,2,0\n", "a-b b-c:2"},
      {",1,2,3\n1,0,1,0\n2,1,0,2\n3,0,2,0\n", "1-2 2-3:2"},
      {"\"\",\"X1\",\"X2\"\n\"1\",0,3\n\"2\",3,0\n", "1-2:3"},
      {",a,b,c\na,,,\nb,1,,\nc,0,2,\n", "a-b b-c:2"},
      {",a,b,Total\na,0,1,1\nb,1,0,1\nTotal,1,1,2\n", "a-b"},
      {"0 1 0\n1 0 2\n0 2 0\n", "1-2 2-3:2"},
      {"0 1 0\n1 0 2\n0 2 0\n", "1>2 2>1 2>3:2 3>2:2", {.directed = true}},
      {"1 2 1\n2 3 1\n3 1 5\n", "1-2 1-3:5 2-3"},
      {"name,E1,E2,E3\nAnn,1,0,0\nBob,1,1,0\n", "Ann-E1 Bob-E1 Bob-E2 E3"},
      {",E1,E2\nAnn,x,\nBob,x,x\nCy,,x\n", "Ann-E1 Bob-E1 Bob-E2 Cy-E2"},
      {"1 0 0 1\n0 1 0 0\n", "1-1' 1-4' 2-2' 3'"},
  });
  CHECK(from_text("name,E1,E2\nAnn,1,0\nBob,1,1\n").sides == std::vector<std::uint8_t>{0, 0, 1, 1});
}

TEST_CASE("ids, text and classes are no coordinates", "[io]") {
  const auto coordinates = [](const std::string& text, const ReadOptions& options = {}) {
    return listed(from_text(text, options).coordinate_names);
  };
  CHECK(coordinates("x,y\n1.5,2\n3,4.5\n") == "x and y");
  CHECK(coordinates("1.5 2.5\n3.25 4.5\n0.1 7.5\n") == "column 1 and column 2");
  CHECK(coordinates(",a,b,kind\n0,1.5,2,oak\n1,3,4.5,elm\n") == "a and b");
  CHECK(coordinates("id,height,weight,class\n7,170,60,1\n9,180,80,2\n") == "height and weight");
  CHECK(coordinates("country,gdp,people,area\nChad,1,2,3\nPeru,4,5,6\n") == "gdp, people and area");
  CHECK(coordinates(",Place,,\nid,x,y,kind\np,1.5,2,oak\nq,3,4.5,elm\n") == "x and y");
  CHECK(coordinates("id,a,b,c\n1,0.5,2,3\n2,1.5,3,4\n", {.truth = "b"}) == "a and c");
  CHECK(coordinates("id,a,b,class\n1,0.5,2,3\n2,1.5,3,4\n", {.attribute_columns = "none"}) ==
        "a, b and class");

  const Dataset data = from_text("name;x;y;kind\nn10;1,5;2;oak\nn2;3;4,5;elm\nn3;NA;1;elm\n");
  CHECK(data.points.values == std::vector{3.0, 4.5, 1.5, 2.0});
  CHECK(values_of(data.attribute("kind")) == "elm|oak");
  CHECK(has_note(data, "1 row with a missing coordinate"));
}

TEST_CASE("text becomes a sequence", "[io]") {
  const auto tokens = [](const std::string& text, const ReadOptions& options = {}) {
    const Dataset data = from_text(text, options);
    std::string all;
    for (std::size_t path = 0; path < data.sequence.paths.size(); ++path) {
      for (const NodeId node : data.sequence.paths[path]) all += concat(data.node_ids[node], ' ');
      all += '|';
    }
    return all;
  };
  CHECK(tokens("a e\u0301\r\n", {.tokens = Tokens::letters}) == "a (space) é (new line) |");
  CHECK(tokens("“It is,” it\nsaid.", {.tokens = Tokens::words}) == "“It is,” it said. |");
  CHECK(tokens("“It is,” it\nsaid -- don't.", {.tokens = Tokens::plain_words}) == "it is it said don't |");
  CHECK(tokens("New York,Rome\nRome,Oslo,New York\n", {.tokens = Tokens::paths}) ==
        "New York Rome |Rome Oslo New York |");
  CHECK(tokens("red\ngreen\nred\n") == "red green red |");
  CHECK(tokens("ACGT") == "A C G T |");
  CHECK(sketch(from_text("It was a long way from here to there, and we were tired.\n")) == "sequence");
  const Dataset timed = from_text("session,time,token\nb,5,x\na,9,y\na,2,x\n");
  CHECK(timed.sequence.paths.nodes == std::vector<NodeId>{0, 1, 0});
  CHECK(timed.sequence.waits == std::vector<double>{0, 7, 0});
}

TEST_CASE("a table that cannot be read gets its line and the cause", "[io]") {
  for (const auto& [text, expected, options] : std::vector<Case>{
           {"", "empty"},
           {"source,target\n", "no nodes"},
           {"# only this\n", "only comments"},
           {"source,target\ra,b\rLee, Ann,b\r", "line 3: The row has 3 cells"},
           {"source,target\na,b\n\"c,d\n", "line 3: A quotation mark"},
           {"source,target\na,b\nZo\xeb,b\n", "Line 3 is not text in the UTF-8 encoding"},
           {"source,target,weight\na,b,1e308\nb,a,1e307\n", "too large"},
           {"source,target\na,b\n", "The columns are \"source\" and \"target\"", {.weight_column = "size"}},
           {"source,weight\na,1\n", "a column of sources and one of targets"},
           {"target,weight\na,1.5\n", "a column of sources and one of targets"},
           {"x,y\n1.5,2\n2.5,3\n3.5,ca. 4\n", "line 4"},
           {",a,b\na,0,1\na,1,0\n", "line 3: There is already a row", {.format = Format::matrix}},
           {"\xd0\xcf\x11\xe0....", ".xlsx"},
       }) {
    CHECK_THAT(outcome({{"file", text}}, options), ContainsSubstring(expected));
  }
  CHECK(outcome({{"file", "source,target\nZo\xeb,\x80\n"}}, {.encoding = "windows-1252"}) == "Zoë-€");
  CHECK_THROWS_AS(from_text("a b", {.encoding = "klingon"}), UsageError);
  CHECK(from_text("node\na\nb\n", {.format = Format::lists}).node_count() == 2);
}

TEST_CASE("what was dropped, merged or guessed has a note", "[io]") {
  CHECK(has_note(from_text("source,target\nAnn,ann\n"), "\"Ann\" and \"ann\" differ only in letter case"));
  CHECK(has_note(from_text("source,target\nZoe\u0308,Zo\u00eb\n"), "Merged 1 name"));
  CHECK(has_note(from_text("source,target\na,b\n#tag,b\n"), "1 comment line"));
  for (const char* hashtags :
       {"source,target\n#a,#b\n# a note\n#b,#c\n", "#a #b\n#b #c\n", "#a;#b;2\n#b;#c;1\n"})
    CHECK(from_text(hashtags).graph.edge_count == 2);
  CHECK(has_note(from_text("source,target,value\na,b,1\n"), "\"value\" was not used"));
  CHECK(has_note(from_text("source,target,weight\na,b,\nb,c,2\n"), "weight 1 was given to 1 edge"));
  CHECK(has_note(from_text("a b\nb c\n"), "no header"));
  CHECK(from_text("source,target,weight\na,b,2\n").notes.empty());
}
