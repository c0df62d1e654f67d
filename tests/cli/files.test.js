import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { json, mesoscope, sample, scratch, wasm } from "./support.js";

test("every example is read alike natively and in WebAssembly", () => {
  const expected = JSON.parse(readFileSync("tests/data/inputs/expected.json", "utf8"));
  const cases = Object.entries(expected)
    .filter(([, { error_mentions }]) => !error_mentions)
    .map(([name, { encoding }]) => [
      `tests/data/inputs/${name}`,
      ...(encoding ? ["--encoding", encoding] : []),
    ]);
  cases.push(["tests/data/workbooks/clubs.xlsx"], ["tests/data/projects/version-1.mesoscope"]);
  cases.push([
    scratch("latin.csv", Buffer.from("source,target\nZo\xeb,\x80\n", "latin1")),
    "--encoding",
    "windows-1252",
  ]);
  for (const words of cases)
    assert.deepEqual(json(["info", ...words], wasm), json(["info", ...words]), words[0]);
});

test("convert writes what info then reads, and says what a format cannot hold", () => {
  const size = ({ nodes, edges, total_weight, layers }) => ({ nodes, edges, total_weight, layers });
  for (const ending of ["csv", "graphml", "gexf", "json", "gml", "csv.gz", "mesoscope"]) {
    json(["convert", ...sample("aucs"), scratch(`aucs.${ending}`)]);
    assert.deepEqual(
      size(json(["info", scratch(`aucs.${ending}`)])),
      size(json(["info", ...sample("aucs")])),
    );
  }
  assert.match(
    json(["convert", ...sample("aucs"), scratch("aucs.net")]).notes.join(),
    /layers added together/,
  );
});

test("a project keeps its runs, and opens in the other build", () => {
  const [first, second] = [scratch("first.mesoscope"), scratch("second.mesoscope")];
  const { groups } = json(["run", "leiden", ...sample("karate"), "--seed", "3", "-o", first], wasm);
  json(["run", "louvain", first, "--truth", "club", "-o", second]);
  assert.match(mesoscope(["info", second], wasm).stdout, /leiden, seed 3.*louvain, seed 1/s);
  json(["convert", first, scratch("result.json")]);
  assert.deepEqual(JSON.parse(readFileSync(scratch("result.json"), "utf8")).groups, groups);
});

test("figures and tables go into their folders", () => {
  const folder = scratch("everything");
  json(["run", "leiden", ...sample("karate"), "--truth", "club", "--figures", folder, "--tables", folder]);
  assert.equal(readFileSync(`${folder}/confusion-matrix.png`).toString("latin1", 1, 4), "PNG");
  assert.match(
    readFileSync(`${folder}/nodes.csv`, "utf8"),
    /^id,label,club,group,x,y\n1,Mr\. Hi,Mr\. Hi,\d,/,
  );
  assert.match(readFileSync(`${folder}/scores.csv`, "utf8"), /modularity,0\.41/);
});

test("an input is never written over, and one bad output stops all before the run", () => {
  const content = "source,target\na,b\n";
  const input = scratch("input.csv", content);
  const [link, good] = [scratch("link.csv"), scratch("good.csv")];
  symlinkSync(input, link);
  for (const [output, status, cause] of [
    [input, 2, /never written over/],
    [link, 2, /never written over/],
    [scratch("no/such/folder.csv"), 1, /Cannot write/],
    [scratch("out.docx"), 2, /\.graphml/],
    [scratch("out.points.csv"), 1, /not a table of points/],
  ]) {
    for (const words of [
      ["run", "leiden", input, "-o", good, "-o", output],
      ["convert", input, output],
    ]) {
      const outcome = mesoscope(words);
      assert.equal(outcome.status, status, words.join(" "));
      assert.match(outcome.stderr, cause);
    }
  }
  assert.equal(readFileSync(input, "utf8"), content);
  assert.ok(!existsSync(good));
  assert.ok(!readdirSync(dirname(input)).some((name) => name.endsWith(".part")));
});
