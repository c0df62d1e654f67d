// Fills dist/, the content of the npm package, from a WebAssembly build. Usage: pack-npm.ts BUILD_FOLDER
import { buildSync } from "esbuild";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import typescript from "typescript";
import type { Generator, Parameter } from "../web/api/results.ts";
import { readCatalogue } from "./catalogue.ts";

const [build = ""] = process.argv.slice(2);
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

// The loader's last lines offer it to CommonJS, which a module must not.
const loader = `const createEngine = ((module, exports, define) => {\n${readFileSync(`${build}/mesoscope-engine.js`, "utf8")}\nreturn createEngine;\n})();`;
for (const platform of ["node", "browser"] as const) {
  const options = { bundle: true, format: "esm", target: "es2022", platform } as const;
  buildSync({ ...options, entryPoints: ["web/api/index.ts"], outfile: `dist/${platform}.js` });
  buildSync({
    ...options,
    entryPoints: ["web/api/worker.ts"],
    outfile: `dist/worker-${platform}.js`,
    banner: { js: loader },
  });
}
copyFileSync(`${build}/mesoscope-engine.wasm`, "dist/engine.wasm");
copyFileSync(`${build}/mesoscope.wasm`, "dist/mesoscope.wasm");
writeFileSync(
  "dist/mesoscope.cjs",
  `#!/usr/bin/env node\n${readFileSync(`${build}/mesoscope.cjs`, "utf8")}`,
  { mode: 0o755 },
);

for (const name of ["index", "data", "protocol", "results"]) {
  const { outputText } = typescript.transpileDeclaration(readFileSync(`web/api/${name}.ts`, "utf8"), {});
  writeFileSync(`dist/${name}.d.ts`, outputText.replaceAll('.ts"', '.js"'));
}

const comment = (text: string) => `/** ${text.replaceAll("*/", "* /")} */`;
function members(parameters: Parameter[]): string {
  const lines = parameters.map(({ name, type, help, choices, default: usual }) => {
    const types = {
      boolean: "boolean",
      integer: "number",
      number: "number",
      text: "string",
      attribute: "string",
      choice: choices?.map((choice) => JSON.stringify(choice)).join(" | "),
    };
    return `    ${comment(usual === null ? help : `${help} Default: ${usual}.`)}\n    ${name}?: ${types[type]};\n`;
  });
  return `{\n${lines.join("")}  }`;
}
const entries = (list: Generator[]) =>
  list
    .map(({ id, summary, parameters }) => `  ${comment(summary)}\n  "${id}": ${members(parameters)};\n`)
    .join("");
const { methods, generators, reading } = readCatalogue(process.execPath, "dist/mesoscope.cjs");
writeFileSync(
  "dist/catalogue.d.ts",
  `export interface Methods {\n${entries(methods)}}\nexport interface Generators {\n${entries(generators)}}\nexport interface Reading ${members(reading)}\n`,
);
