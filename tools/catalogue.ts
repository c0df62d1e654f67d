import { execFileSync } from "node:child_process";
import type { Catalogue } from "../web/api/results.ts";

/** Asks a build of the command line. */
export function readCatalogue(program: string, ...first: string[]): Catalogue {
  return JSON.parse(execFileSync(program, [...first, "methods", "--all", "--json"], { encoding: "utf8" }));
}
