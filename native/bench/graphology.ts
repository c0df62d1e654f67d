// Times graphology on an edge list, and prints JSON. Usage: graphology.ts louvain|layout|first FILE
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

interface Graph {
  mergeEdge(source: string, target: string): void;
  updateEachNodeAttributes(update: () => object): void;
}
const require = createRequire(import.meta.url);
const { UndirectedGraph } = require("graphology") as { UndirectedGraph: new () => Graph };
const louvain = require("graphology-communities-louvain") as {
  (graph: Graph): unknown;
  detailed(graph: Graph): { modularity: number };
};
const forceAtlas2 = require("graphology-layout-forceatlas2") as {
  assign(graph: Graph, options: object): void;
  inferSettings(graph: Graph): object;
};

function seconds(work: () => unknown): number {
  const before = process.threadCpuUsage();
  work();
  const { user, system } = process.threadCpuUsage(before);
  return (user + system) / 1e6;
}

const [task, path = ""] = process.argv.slice(2);
const graph = new UndirectedGraph();
const started = performance.now();
for (const line of readFileSync(path, "utf8").trimEnd().split("\n").slice(1)) {
  const [source = "", target = ""] = line.split(",");
  graph.mergeEdge(source, target);
}

if (task === "first") {
  louvain(graph);
  console.log(JSON.stringify({ seconds: (performance.now() - started) / 1000 }));
} else if (task === "louvain") {
  const { modularity } = louvain.detailed(graph); // It also warms the compiler up.
  const times = [0, 1, 2].map(() => seconds(() => louvain(graph))).sort((a, b) => a - b);
  console.log(JSON.stringify({ seconds: times[1], modularity }));
} else {
  graph.updateEachNodeAttributes(() => ({ x: 1000 * Math.random(), y: 1000 * Math.random() }));
  const settings = { ...forceAtlas2.inferSettings(graph), barnesHutOptimize: true };
  const run = (iterations: number) => seconds(() => forceAtlas2.assign(graph, { iterations, settings }));
  run(1);
  // The difference leaves out the copying of the graph into arrays.
  console.log(JSON.stringify({ seconds: (run(4) - run(1)) / 3 }));
}
