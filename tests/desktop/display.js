// An Xvfb display for the desktop app. What the app draws is read from the server's frame buffer.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { scratch } from "../cli/support.js";

const folder = scratch("display");
mkdirSync(folder);
const server = spawn("Xvfb", [
  "-displayfd",
  "1",
  "-screen",
  "0",
  "1280x800x24",
  "-fbdir",
  folder,
  "-nolisten",
  "tcp",
  "-noreset",
]);
after(() => server.kill("SIGKILL"));
export const display = {
  DISPLAY: `:${String(await once(server.stdout, "data")).trim()}`,
  PATH: "/usr/bin:/bin",
};

/** How many pixels of the screen have the colour 0xRRGGBB. */
function pixels(colour) {
  const screen = readFileSync(`${folder}/Xvfb_screen0`).subarray(-1280 * 800 * 4);
  let count = 0;
  for (let at = 0; at < screen.length; at += 4) count += (screen.readUInt32LE(at) & 0xffffff) === colour;
  return count;
}

export async function until(condition, what) {
  for (let tries = 0; tries < 600 && !condition(); tries++) await setTimeout(100);
  assert.ok(condition(), what);
}

export async function withApp([program, ...words], env, use) {
  const app = spawn(program, words, { env: { ...display, ...env }, stdio: "inherit" });
  try {
    await use();
    assert.equal(app.exitCode, null);
  } finally {
    app.kill();
    await until(() => pixels(0x0072b2) === 0, "the window closes");
  }
}

export const showsGroups = () => [0x0072b2, 0xe69f00, 0x009e73].every((colour) => pixels(colour) > 300);
