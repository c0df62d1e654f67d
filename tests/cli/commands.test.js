import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { json, mesoscope, sample, scratch } from "./support.js";

test("info gives the size of the network", () => {
  const info = json(["info", ...sample("karate")]);
  assert.deepEqual([info.nodes, info.edges, info.directed, info.total_weight], [34, 78, false, 78]);
  assert.deepEqual(info.node_ids.slice(8, 11), ["9", "10", "11"]);
  assert.equal(json(["info", ...sample("polblogs"), "--directed"]).edges, 19022);
});

test("run finds football's conferences, and score agrees with it", () => {
  const groups = scratch("groups.csv");
  const result = json(["run", "leiden", ...sample("football"), "--truth", "conference", "-o", groups]);
  assert.equal(result.method, "leiden");
  assert.equal(result.groups.length, 115);
  assert.ok(result.scores.nmi >= 0.85, `NMI ${result.scores.nmi}`);
  const { scores } = json(["score", ...sample("football"), "--partition", groups]);
  assert.ok(Math.abs(scores.modularity - result.scores.modularity) < 1e-12);
});

test("a method's flags reach it", () => {
  const count = (...flags) => json(["run", "louvain", ...sample("karate"), ...flags]).scores.groups;
  assert.equal(count("--resolution", "0"), 1);
  assert.ok(count("--resolution", "3") > count());
});

test("a switch takes a value too", () => {
  const corrected = (flag) => json(["run", "sbm", ...sample("karate"), flag]).parameters.degree_corrected;
  assert.equal(corrected("--degree-corrected=false"), false);
  assert.equal(corrected("--degree-corrected=true"), true);
  assert.equal(corrected("--no-degree-corrected"), false);
  for (const unclear of ["--degree-corrected=maybe", "--no-degree-corrected=false"])
    assert.equal(mesoscope(["run", "sbm", ...sample("karate"), unclear]).status, 2);
});

test("figures are written as SVG", () => {
  const folder = scratch("figures");
  json(["run", "leiden", ...sample("karate"), "--truth", "club", "--figures", folder]);
  assert.match(readFileSync(`${folder}/confusion-matrix.svg`, "utf8"), /<svg.*Mr\. Hi/s);
});

test("methods lists each method's parameters, and each has help", () => {
  for (const method of json(["methods"])) {
    const { status, stdout } = mesoscope(["run", method.id, "--help"]);
    assert.equal(status, 0);
    for (const { flag } of method.parameters) assert.ok(stdout.includes(flag), `${method.id} ${flag}`);
  }
});

test("bad usage exits with 2 and bad data with 1, each naming the cause", () => {
  const karate = sample("karate");
  for (const [words, status, cause] of [
    [[], 2, /run/],
    [["run", "leyden", ...karate], 2, /leyden.*leiden/],
    [["run", "leiden", ...karate, "--resolution", "-1"], 2, /--resolution.*at least 0/],
    [["run", "leiden", ...karate, "--colour"], 2, /--colour/],
    [["run", "leiden", "missing.csv"], 1, /missing\.csv/],
    [["run", "leiden", ...karate, "--truth", "team"], 1, /team.*club/],
    [["run", "leiden", scratch("signed.csv", "source,target,weight\na,b,-1\nb,c,2\n")], 1, /negative/],
  ]) {
    const outcome = mesoscope(words);
    assert.equal(outcome.status, status, words.join(" "));
    assert.match(outcome.stderr, cause);
    assert.equal(outcome.stdout, "");
  }
});
