// Starts the desktop app under Xvfb, and reads what it draws from the server's frame buffer.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { scratch } from "../cli/support.js";

const folder = scratch("desktop");
const chosen = `${folder}/chosen.mesoscope`;
let server, env;

before(async () => {
  mkdirSync(folder);
  // It stands in for the system's dialog, and answers with a fixed file.
  chmodSync(scratch("desktop/zenity", `#!/bin/sh\necho '${chosen}'\n`), 0o755);
  server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x800x24", "-fbdir", folder, "-nolisten", "tcp"]);
  const [display] = await once(server.stdout, "data");
  env = { ...process.env, DISPLAY: `:${String(display).trim()}`, XDG_DATA_HOME: folder, PATH: `${folder}:${process.env.PATH}` };
});
after(() => server.kill());

/** How many pixels of the screen have the colour 0xRRGGBB. */
function pixels(colour) {
  const screen = readFileSync(`${folder}/Xvfb_screen0`).subarray(-1280 * 800 * 4);
  let count = 0;
  for (let at = 0; at < screen.length; at += 4) count += (screen.readUInt32LE(at) & 0xffffff) === colour;
  return count;
}

async function until(condition, what) {
  for (let tries = 0; tries < 600 && !condition(); tries++) await setTimeout(100);
  assert.ok(condition(), what);
}

async function withApp(files, use) {
  const app = spawn(process.env.MESOSCOPE_DESKTOP ?? resolve("build/native/mesoscope-desktop"), files, { env, stdio: "inherit" });
  try {
    await use();
    assert.equal(app.exitCode, null);
  } finally {
    app.kill();
    await until(() => pixels(0x0072b2) === 0, "the window closes");
  }
}

const showsGroups = () => [0x0072b2, 0xe69f00, 0x009e73].every((colour) => pixels(colour) > 500);

test("it draws a file from its command line, saves it, and brings it back", async () => {
  await withApp(["assets/samples/football.edges.csv"], async () => {
    await until(showsGroups, "the groups are drawn");
    execFileSync("xdotool", ["mousemove", "265", "26", "sleep", "0.3", "click", "1"], { env });
    await until(() => existsSync(chosen), "Save writes the project");
    await until(() => readdirSync(`${folder}/mesoscope`).some((name) => name.endsWith(".about")), "the work is kept");
  });
  await withApp([], () => until(showsGroups, "the work comes back"));
  env.XDG_DATA_HOME = `${folder}/another`;
  await withApp([chosen], () => until(showsGroups, "the saved project opens"));
});
