// The manual is true: its commands run, its links lead somewhere, and its reference is the catalogue's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { native, scratch } from "./support.js";

const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

for (const page of pages) {
  const text = readFileSync(page, "utf8");
  test(`the commands and links of ${page} work`, () => {
    // A page's commands run in turn, in a folder that holds the samples.
    const folder = scratch(page.replace("/", "-"));
    for (const place of [folder, `${folder}/assets/samples`])
      cpSync("assets/samples", place, { recursive: true });
    const env = {
      ...process.env,
      PATH: `${resolve(dirname(native[0]))}:${process.env.PATH}`,
      PARALLEL: "--will-cite",
    };
    for (const [, language, block] of text.matchAll(/^```(\w*)\n(.*?)^```/gms)) {
      if (!["", "sh", "bash"].includes(language)) continue;
      const commands = block
        .replaceAll("\\\n", "")
        .split("\n")
        .filter((line) => /^(parallel .*)?mesoscope /.test(line));
      for (const command of commands)
        execFileSync("sh", ["-c", command], { cwd: folder, env, maxBuffer: 1 << 28 });
    }
    for (const [, target] of text.matchAll(/\]\((?!https?:|#)([^)#]+)/g))
      assert.ok(existsSync(join(dirname(page), target)), target);
  });
}

test("docs/methods.md is up to date; ./run docs writes it", () => {
  const fresh = execFileSync(process.execPath, ["tools/method-reference.ts", ...native], {
    encoding: "utf8",
  });
  assert.ok(fresh === readFileSync("docs/methods.md", "utf8"));
});
