// One seed gives one answer: natively and in WebAssembly, at any thread count, in any row order.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { json, mesoscope, sample, scratch, wasm } from "./support.js";

// Each method runs on the first two of these that it accepts.
const inputs = {
  network: [sample("football"), sample("lesmis"), sample("windsurfers"), sample("aucs")],
  points: [["assets/samples/iris.points.csv"]],
  sequence: [[scratch("words.txt", readFileSync("assets/samples/persuasion.txt").subarray(0, 20000))]],
};

function withRowsShuffled([path, ...rest]) {
  if (!path.endsWith(".csv")) return [path, ...rest];
  const [header, ...rows] = readFileSync(path, "utf8").trimEnd().split("\n");
  const keyed = rows.map((row, index) => [Math.imul(index + 1, 2654435761), row]);
  const shuffled = keyed.sort(([a], [b]) => a - b).map(([, row]) => row);
  return [scratch("shuffled.csv", [header, ...shuffled].join("\n")), ...rest];
}

function answer({ nodes, groups, scores, levels, memberships, slices }) {
  return { nodes, groups, scores, levels, memberships, slices };
}

for (const method of json(["methods"])) {
  test(`${method.id} gives the same answer everywhere`, () => {
    const words = (input, threads) => ["run", method.id, ...input, "--seed", "5", "--threads", threads];
    let accepted = 0;
    for (const input of method.inputs.flatMap((kind) => inputs[kind])) {
      if (accepted === 2) break;
      const first = mesoscope([...words(input, "1"), "--json"]);
      if (first.status === 1) continue;
      accepted++;
      const expected = answer(JSON.parse(first.stdout));
      assert.deepEqual(answer(json(words(input, "1"), wasm)), expected, `WebAssembly, ${input[0]}`);
      assert.deepEqual(answer(json(words(withRowsShuffled(input), "2"))), expected, `shuffled, ${input[0]}`);
    }
    assert.ok(accepted > 0);
  });
}

test("neither build writes its progress into a pipe", () => {
  for (const program of [undefined, wasm])
    assert.equal(mesoscope(["run", "sbm", ...sample("football")], program).stderr, "");
});
