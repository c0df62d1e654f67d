import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { scratch } from "../cli/support.js";

export const football = resolve("assets/samples/football.edges.csv");

/** The file in build/packages with this ending. */
export function packaged(ending) {
  return resolve(
    "build/packages",
    readdirSync("build/packages").find((name) => name.endsWith(ending)),
  );
}

export function emptyFolder(name) {
  mkdirSync(scratch(name));
  return scratch(name);
}

/** Runs a program in a folder with nothing of the build's environment, and returns what it prints. */
export function plainly(cwd, [program, ...words], { env, ...options } = {}) {
  return execFileSync(program, words, {
    cwd,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    env: { PATH: "/usr/bin:/bin", HOME: cwd, ...env },
    ...options,
  });
}

/** The address of a new git repository that holds the project as it is now, committed or not. */
export function gitAddress() {
  const folder = emptyFolder("repository");
  const names = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    encoding: "utf8",
  });
  const deleted = execFileSync("git", ["ls-files", "-z", "--deleted"], { encoding: "utf8" }).split("\0");
  for (const name of names.split("\0")) if (!deleted.includes(name)) cpSync(name, `${folder}/${name}`);
  plainly(folder, ["git", "init", "--quiet", "--initial-branch=main"]);
  plainly(folder, ["git", "add", "."]);
  plainly(folder, [
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "--quiet",
    "--message=All",
  ]);
  return pathToFileURL(folder).href;
}
