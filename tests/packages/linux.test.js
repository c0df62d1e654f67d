import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { showsGroups, until, withApp } from "../desktop/display.js";
import { emptyFolder, football, packaged, plainly } from "./support.js";

async function checkInstalled(prefix) {
  for (const program of ["mesoscope", "mesoscope-desktop"]) {
    const libraries = plainly(prefix, ["ldd", `bin/${program}`]);
    assert.ok(
      !libraries.includes(process.env.MESOSCOPE_CACHE) && !libraries.includes("not found"),
      libraries,
    );
  }
  assert.equal(
    JSON.parse(plainly(prefix, ["bin/mesoscope", "run", "auto", football, "--json"])).groups.length,
    115,
  );
  const icon = /^Icon=(.*)$/m.exec(readFileSync(`${prefix}/share/applications/mesoscope.desktop`, "utf8"))[1];
  assert.ok(existsSync(`${prefix}/share/icons/hicolor/scalable/apps/${icon}.svg`));
  await withApp([`${prefix}/bin/mesoscope-desktop`, football], { HOME: prefix }, () =>
    until(showsGroups, "the groups are drawn"),
  );
}

test("the archive runs where it is unpacked", async () => {
  const folder = emptyFolder("archive");
  plainly(folder, ["tar", "--extract", "--file", packaged(".tar.gz")]);
  await checkInstalled(`${folder}/${readdirSync(folder)[0]}`);
});

test("the .deb can be installed, and runs", { skip: !existsSync("/usr/bin/apt-get") }, async () => {
  const folder = emptyFolder("deb");
  assert.match(plainly(folder, ["apt-get", "install", "--simulate", packaged(".deb")]), /mesoscope/);
  plainly(folder, ["dpkg-deb", "--extract", packaged(".deb"), "."]);
  await checkInstalled(`${folder}/usr`);
});
