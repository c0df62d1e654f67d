// The C++ library, built by the system's own compiler and CMake.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { mesoscope } from "../cli/support.js";
import { emptyFolder, football, gitAddress, plainly } from "./support.js";

function buildAndRun(folder, ...settings) {
  plainly(folder, ["cmake", resolve("docs/examples/cpp"), ...settings]);
  plainly(folder, ["cmake", "--build", ".", "--parallel", "2"]);
  const [verdict, header] = plainly(folder, ["./groups"], { input: readFileSync(football) }).split("\n");
  assert.ok(verdict.length > 20 && mesoscope(["run", "auto", football]).stdout.includes(verdict), verdict);
  assert.match(header, /^node,group/);
}

test("the example runs with FetchContent, and with find_package after an install", () => {
  const [fetched, prefix] = [emptyFolder("fetched"), emptyFolder("prefix")];
  // The third-party sources that ./run has unpacked stand in for a network.
  buildAndRun(
    fetched,
    `-DMESOSCOPE_GIT=${gitAddress()}`,
    "-DMESOSCOPE_INSTALL=ON",
    `-DMESOSCOPE_LIBRARIES=${process.env.MESOSCOPE_LIBRARIES}`,
  );
  plainly(fetched, ["cmake", "--install", ".", "--prefix", prefix]);
  buildAndRun(emptyFolder("installed"), `-DCMAKE_PREFIX_PATH=${prefix}`);
});
