// Times calls of the npm package, given as a JSON list. For each it prints the seconds of the method and of the
// whole call, and the most memory that the process has held so far.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

interface Call {
  /** Without one, the data is only read. */
  method?: string;
  files: string[];
  /** The file is node-link JSON, and is passed as an object or as an array of edges. */
  form?: "object" | "array";
  options?: object;
}

const { run, info } = (await import(pathToFileURL("dist/node.js").href)) as {
  run(method: string, data: unknown, options?: object): Promise<{ seconds?: number }>;
  info(data: unknown, options?: object): Promise<{ seconds?: number }>;
};

function dataOf({ files, form }: Call): unknown {
  const contents = files.map((path) => readFileSync(path));
  if (!form) return contents;
  const graph = JSON.parse(String(contents[0])) as { edges: object[] };
  return form === "object" ? graph : graph.edges.map(Object.values);
}

// The first call compiles the engine.
await info([["a", "b"]]);
const timings = [];
for (const call of JSON.parse(process.argv[2] ?? "") as Call[]) {
  const data = dataOf(call);
  const started = performance.now();
  const { seconds } = await (call.method ? run(call.method, data, call.options) : info(data, call.options));
  timings.push({
    method: seconds,
    call: (performance.now() - started) / 1000,
    megabytes: process.resourceUsage().maxRSS / 1024,
  });
}
console.log(JSON.stringify(timings));
