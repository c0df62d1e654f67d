import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { scratch } from "../cli/support.js";
import { display, showsGroups, until, withApp } from "./display.js";

const app = "build/native/mesoscope-desktop";
const folder = scratch("desktop");
const chosen = `${folder}/chosen.mesoscope`;
mkdirSync(folder);
// It stands in for the system's dialog, and answers with a fixed file.
chmodSync(scratch("desktop/zenity", `#!/bin/sh\necho '${chosen}'\n`), 0o755);
const home = (name) => ({
  HOME: folder,
  XDG_DATA_HOME: `${folder}/${name}`,
  PATH: `${folder}:${display.PATH}`,
});

test("it draws a file from its command line, saves it, and brings it back", async () => {
  await withApp([app, "assets/samples/football.edges.csv"], home("first"), async () => {
    await until(showsGroups, "the groups are drawn");
    execFileSync("xdotool", ["mousemove", "265", "26", "sleep", "0.3", "click", "1"], { env: display });
    await until(() => existsSync(chosen), "Save writes the project");
    await until(
      () => readdirSync(`${folder}/first/mesoscope`).some((name) => name.endsWith(".about")),
      "the work is kept",
    );
  });
  await withApp([app], home("first"), () => until(showsGroups, "the work comes back"));
  await withApp([app, chosen], home("second"), () => until(showsGroups, "the saved project opens"));
});

test("it follows a link to a lesson", () =>
  withApp([app, "#lesson=1-communities&step=5"], home("third"), () =>
    until(showsGroups, "the lesson's step is drawn"),
  ));
