import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { json, mesoscope, native, sample, scratch } from "./support.js";

const football = [...sample("football"), "--truth", "conference"];
const timeless = (result) => ({ ...result, seconds: 0 });

/** Has GNU Parallel write three shards, and returns their paths. */
function shards(name, words) {
  const flags = ["--shard", "{}/3", "-o", scratch(`${name}-{}.mesoscope`)];
  execFileSync("parallel", ["--will-cite", "--quote", ...native, ...words, ...flags, ":::", "1", "2", "3"]);
  return [1, 2, 3].map((index) => scratch(`${name}-${index}.mesoscope`));
}

for (const words of [
  ["run", "louvain", "--restarts", "7", "--resolution", "2", "--seed", "4"],
  ["run", "sbm", "--restarts", "4"],
  ["sweep", "leiden", "--over", "resolution", "--values", "0.2:2:0.3"],
  ["stability", "louvain", "--seeds", "8", "--seed", "5"],
]) {
  test(`the shards of ${words.slice(0, 2).join(" ")} merge to the result of one process`, () => {
    const merged = json(["merge", ...shards(words[0], [...words, ...football]).reverse()]);
    assert.deepEqual(timeless(merged), timeless(json([...words, ...football])));
  });
}

test("shards that are missing, repeated or of other work are refused", () => {
  const words = ["run", "louvain", "--restarts", "3", ...football];
  const [first, second, third] = shards("one", words);
  const [, , other] = shards("other", [...words, "--seed", "2"]);
  for (const [files, message] of [
    [[first, third], /2\/3 is missing/],
    [[first, second, second, third], /twice/],
    [[first, second, other], /other data, settings/],
  ]) {
    const { status, stderr } = mesoscope(["merge", ...files]);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  assert.equal(mesoscope([...words, "--shard", "4/3", "-o", scratch("no.mesoscope")]).status, 2);
});
