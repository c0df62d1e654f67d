// A save that fails leaves the old file whole.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { json, native, scratch } from "./support.js";

const generate = ["generate", "erdos-renyi", "--nodes", "100000", "-o"];

function oldFile(folder) {
  mkdirSync(scratch(folder));
  return scratch(`${folder}/work.graphml`, "the old work");
}

test("when there is no room left", () => {
  const path = oldFile("full");
  // A limit on the size of files makes the write fail half-way, as a full disk does.
  const limited = 'trap "" XFSZ; ulimit -f 64; exec "$@"';
  const { status, stderr } = spawnSync("sh", ["-c", limited, "sh", ...native, ...generate, path], {
    encoding: "utf8",
  });
  assert.equal(status, 1);
  assert.match(stderr, /Cannot write/);
  assert.equal(readFileSync(path, "utf8"), "the old work");
  assert.deepEqual(readdirSync(scratch("full")), ["work.graphml"]);
});

test("when the program is killed in the middle", async () => {
  const path = oldFile("killed");
  const child = spawn(native[0], [...generate, path]);
  const size = (name) => statSync(scratch(`killed/${name}`), { throwIfNoEntry: false })?.size;
  const deadline = Date.now() + 60_000;
  while (Date.now() < deadline && !readdirSync(scratch("killed")).some((name) => size(name) > 1000));
  child.kill("SIGKILL");
  await once(child, "exit");
  if (readFileSync(path, "utf8") !== "the old work") assert.equal(json(["info", path]).nodes, 100000);
  assert.equal(json([...generate, path]).nodes, 100000);
});
