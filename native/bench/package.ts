// Times the npm package, and prints JSON: for each run, the seconds of the method and of the whole call.
// Usage: package.ts METHOD=FILE...
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { run } = (await import(pathToFileURL("dist/node.js").href)) as {
  run(method: string, data: Uint8Array): Promise<{ seconds: number }>;
};

const timings = [];
for (const word of process.argv.slice(2)) {
  const [method = "", path = ""] = word.split("=");
  const data = readFileSync(path);
  const started = performance.now();
  const { seconds } = await run(method, data);
  timings.push({ method: seconds, call: (performance.now() - started) / 1000 });
}
console.log(JSON.stringify(timings));
