// Joins the shell, the scripts and the WebAssembly into one HTML file. Usage: pack-page.ts LOADER.js OUTPUT
import { buildSync } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const [loader = "", output = ""] = process.argv.slice(2);
const bundle = buildSync({
  entryPoints: ["web/page/main.ts"],
  bundle: true,
  minify: true,
  target: "es2022",
  write: false,
});
const parts: Record<string, string> = {
  ICON: encodeURIComponent(readFileSync("assets/icon.svg", "utf8").trim()),
  ENGINE: gzipSync(readFileSync(loader.replace(/\.js$/, ".wasm")), { level: 9 }).toString("base64"),
  PROGRAM: `${readFileSync(loader, "utf8")}\n${bundle.outputFiles[0]?.text}`.replaceAll(
    "</script",
    "<\\/script",
  ),
};
writeFileSync(
  output,
  readFileSync("web/page/shell.html", "utf8").replace(/%([A-Z]+)%/g, (_, name: string) => parts[name] ?? ""),
);
