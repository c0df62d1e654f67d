import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { catalogue, DataError, generate, info, run, score, UsageError } from "mesoscope";
import { json, sample } from "../cli/support.js";

const football = readFileSync("assets/samples/football.edges.csv");
const nodeTable = readFileSync("assets/samples/football.nodes.csv");
const triangles = [
  ["a", "b"],
  ["b", "c"],
  ["a", "c"],
  ["c", "d"],
  ["d", "e"],
  ["e", "f"],
  ["d", "f"],
];

test("a file's bytes give what the command line gives", async () => {
  const { files, figures, ...result } = await run("sbm", football, {
    nodeTable,
    truth: "conference",
    seed: 3,
    k: 9,
  });
  const expected = json([
    "run",
    "sbm",
    ...sample("football"),
    "--truth",
    "conference",
    "--seed",
    "3",
    "--k",
    "9",
  ]);
  assert.deepEqual({ ...result, seconds: 0 }, { ...expected, seconds: 0 });
  assert.deepEqual([files, figures], [{}, {}]);
});

test("edge arrays, edge objects, text and a graphology export are the same network", async () => {
  const exported = {
    options: { type: "undirected", multi: false, allowSelfLoops: true },
    attributes: {},
    nodes: [..."abcdef"].map((key) => ({ key })),
    edges: triangles.map(([source, target], index) => ({ key: `geid_${index}`, source, target })),
  };
  const objects = triangles.map(([source, target]) => ({ source, target }));
  for (const data of [
    triangles,
    objects,
    exported,
    { export: () => exported },
    triangles.join("\n"),
    [new Blob([triangles.join("\n")])],
  ]) {
    const { nodes, groups, scores } = await run("leiden", data);
    assert.deepEqual([nodes.join(""), groups.join("")], ["abcdef", "000111"]);
    assert.ok(Math.abs(scores.modularity - 5 / 14) < 1e-12);
  }
  const weighted = await info(
    [
      [1, 2, 0.5],
      [2, 1, 2],
    ],
    { reading: { directed: true } },
  );
  assert.deepEqual([weighted.edges, weighted.total_weight, weighted.directed], [2, 2.5, true]);
  const timed = await info(
    [1, 2].map((day) => ({ source: "a", target: "b", time: new Date(Date.UTC(2020, 0, day)) })),
  );
  assert.deepEqual([timed.times.events, timed.times.dated], [2, true]);
});

test("errors are ordinary, and the next call works", async () => {
  await assert.rejects(
    run("leyden", triangles),
    (error) => error instanceof UsageError && /no method/.test(error.message),
  );
  await assert.rejects(run("leiden", triangles, { resolutoin: 2 }), UsageError);
  await assert.rejects(run("sbm", triangles, { k: 50 }), DataError);
  await assert.rejects(run("leiden", [["a", "b", NaN]]), TypeError);
  await assert.rejects(run("leiden"), TypeError);
  const { scores } = await score(triangles, { a: "x", b: "x", c: "x", d: 'y,"', e: 'y,"', f: 'y,"' });
  assert.ok(Math.abs(scores.modularity - 5 / 14) < 1e-12);
});

test("progress is reported, and a signal stops running and waiting jobs", async () => {
  const { data } = await generate("lfr", { nodes: 3000 });
  const controller = new AbortController();
  const endless = () =>
    run("leiden", data, {
      restarts: 100_000,
      signal: controller.signal,
      onProgress: () => controller.abort(),
    });
  const outcomes = await Promise.allSettled(Array.from({ length: 70 }, endless));
  assert.deepEqual(new Set(outcomes.map(({ reason }) => reason.name)), new Set(["AbortError"]));
  const results = await Promise.all(
    [1, 2, 3, 4, 5].map((seed) => run("leiden", data, { truth: "group", seed })),
  );
  assert.ok(results.every(({ scores }) => scores.nmi > 0.8));
});

test("files, pictures and the catalogue come back", async () => {
  const { files, figures, positions } = await run("sbm", football, {
    outputs: ["a.graphml", "a.mesoscope"],
    figures: true,
  });
  for (const bytes of Object.values(files)) assert.equal((await info(bytes)).edges, 613);
  assert.equal(positions.length, 2 * 115);
  for (const name of ["network", "matrix", "block-matrix"]) assert.match(figures[name], /^<svg/);
  assert.deepEqual((await catalogue()).methods, json(["methods"]));
});
