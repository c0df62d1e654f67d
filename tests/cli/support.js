import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

export const native = ["build/native/mesoscope"];
export const wasm = [process.execPath, "build/web/mesoscope.cjs"];

/** Runs the command line, and returns its status, stdout and stderr. */
export function mesoscope(words, [program, ...first] = native) {
  return spawnSync(program, [...first, ...words], { encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Runs the command line with --json, and throws unless it succeeds. */
export function json(words, program) {
  const { status, stdout, stderr } = mesoscope([...words, "--json"], program);
  if (status !== 0) throw new Error(`mesoscope ${words.join(" ")}: ${stderr}`);
  return JSON.parse(stdout);
}

/** The words that name a sample network and its node table. */
export function sample(name) {
  return [`assets/samples/${name}.edges.csv`, "--nodes", `assets/samples/${name}.nodes.csv`];
}

const folder = mkdtempSync(join(tmpdir(), "mesoscope-"));
after(() => rmSync(folder, { recursive: true }));

/** A path in a folder that is removed after the tests, with this content if any is given. */
export function scratch(name, content) {
  const path = join(folder, name);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}
