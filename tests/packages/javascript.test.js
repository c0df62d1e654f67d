// The npm package and the page, away from the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browser } from "../web/support.js";
import { User } from "../web/user.js";
import { emptyFolder, football, gitAddress, packaged, plainly } from "./support.js";

// Node and npm alone, without the compilers that stand beside them.
const programs = emptyFolder("programs");
for (const name of ["node", "npm", "npx"])
  symlinkSync(
    realpathSync(execFileSync("which", [name], { encoding: "utf8" }).trim()),
    `${programs}/${name}`,
  );
const env = { PATH: `${programs}:/usr/bin:/bin` };

function project(name) {
  const folder = emptyFolder(name);
  writeFileSync(`${folder}/package.json`, '{ "type": "module" }');
  copyFileSync(football, `${folder}/football.csv`);
  return folder;
}

function checkInstalled(folder) {
  const [example] = /(?<=```js\n).*?(?=```)/s.exec(readFileSync("docs/javascript.md", "utf8"));
  writeFileSync(`${folder}/example.js`, example);
  const { verdict } = JSON.parse(
    plainly(folder, ["npx", "--offline", "mesoscope", "run", "sbm", "football.csv", "--json"], { env }),
  );
  assert.ok(plainly(folder, ["node", "example.js"], { env }).includes(verdict));
}

const fromTarball = project("tarball");
plainly(fromTarball, ["npm", "install", "--offline", packaged(".tgz")], { env });

test("from the tarball, the manual's example and npx run", () => checkInstalled(fromTarball));

test("the types know each method's settings", () => {
  writeFileSync(
    `${fromTarball}/typed.ts`,
    `import { run } from "mesoscope";
    export const groups: number[] = (await run("leiden", [[1, 2]], { resolution: 2, quality: "cpm" })).groups;
    // @ts-expect-error
    await run("leiden", [[1, 2]], { k: 2 });
    // @ts-expect-error
    await run("leyden", [[1, 2]]);`,
  );
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  assert.equal(
    plainly(fromTarball, ["node", resolve("node_modules/typescript/bin/tsc"), ...flags, "typed.ts"], { env }),
    "",
  );
});

test("the package runs in a browser with no bundler", async (context) => {
  const server = createServer((request, response) => {
    const name = /^\/([\w-]+\.(js|wasm))$/.exec(request.url)?.[1];
    response.setHeader("content-type", name ? "text/javascript" : "text/html");
    response.end(name && readFileSync(`${fromTarball}/node_modules/mesoscope/dist/${name}`));
  }).listen(0, "127.0.0.1");
  context.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const groups = await page.evaluate(
    async () =>
      (
        await (
          await import("/browser.js")
        ).run("leiden", [
          [1, 2],
          [3, 4],
        ])
      ).groups,
  );
  assert.deepEqual(groups, [0, 0, 1, 1]);
});

test("from a git address, npm builds the package", () => {
  const folder = project("git");
  // The build needs the user's settings for npm and the toolchain's cache, but no tool on the path.
  plainly(folder, ["npm", "install", `git+${gitAddress()}`], { env: { ...process.env, ...env } });
  checkInstalled(folder);
});

test("the page works alone in an empty folder", async () => {
  const page = `${emptyFolder("page")}/index.html`;
  copyFileSync(packaged(".html"), page);
  const user = await User.arrive(browser, { address: pathToFileURL(page).href });
  await user.drop(football);
  await user.find("tab", /^Automatic · 12 groups/).waitFor();
  await user.leave();
});
