import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { json, mesoscope, native, scratch, wasm } from "./support.js";

test("a generated network comes with its groups, which a method then finds", () => {
  const model = ["generate", "sbm", "--sizes", "50,40", "--matrix", "0.6,0.1;0.1,0.6", "--shuffle"];
  const edges = scratch("sbm.csv");
  const whole = scratch("sbm.graphml");
  const made = json([...model, "-o", edges, "-o", whole]);
  assert.equal(json(["info", edges]).edges, made.edges);
  for (const input of [[edges, "--nodes", scratch("sbm.nodes.csv")], [whole]]) {
    assert.equal(json(["run", "ase", ...input, "--truth", "group"]).scores.ari, 1);
  }
});

test("generated points are read back as points", () => {
  const path = scratch("circles.csv");
  json(["generate", "circles", "-o", path]);
  assert.equal(json(["run", "spectral", path, "--k", "2", "--truth", "group"]).scores.ari, 1);
});

test("every model draws the same natively and in WebAssembly", () => {
  for (const model of ["sbm", "dcsbm", "lfr", "rdpg", "erdos-renyi", "moons", "circles", "blobs"]) {
    const [first, second] = [native, wasm].map((program) => {
      json(["generate", model, "--seed", "4", "-o", scratch("same.csv")], program);
      return readFileSync(scratch("same.csv"), "utf8");
    });
    assert.ok(first === second, model);
  }
});

test("generate names what is wrong", () => {
  for (const [words, cause] of [
    [["sbm"], /with -o/],
    [["sbm", "--nodes", "5000000", "-o", scratch("huge.csv")], /the most that can be generated/],
    [["maze"], /There is no "maze"/],
  ]) {
    const { status, stderr } = mesoscope(["generate", ...words]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});
