// The npm package. docs/javascript.md describes it.
import { compile, cores, spawn } from "#threads";
import type { Generators, Methods, Reading } from "./catalogue.ts";
import { type Data, type FileContent, type Id, toFile, toFiles } from "./data.ts";
import { Pool } from "./pool.ts";
import type { Answer, Job } from "./protocol.ts";
import type { Catalogue, Info, Result, Scores } from "./results.ts";

export type * from "./catalogue.ts";
export type { Data, Edge, FileContent, Id, NodeLink } from "./data.ts";
export type * from "./results.ts";

/** The request is wrong whatever the data: an unknown method, or a setting out of range. */
export class UsageError extends Error {
  override name = "UsageError";
}
/** The data cannot be read, or does not suit the method. */
export class DataError extends Error {
  override name = "DataError";
}

export interface JobOptions {
  /** The same seed gives the same answer, here and on the command line. Default: 1. */
  seed?: number;
  /** Stops the work at once. The promise is rejected with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (fraction: number, stage: string) => void;
  /** Names of files to make, such as "groups.csv" or "network.graphml". The ending chooses the format. */
  outputs?: string[];
  /** Lay the nodes out. */
  layout?: boolean;
}

export interface DataOptions extends JobOptions {
  /** A table of the nodes and their attributes. */
  nodeTable?: FileContent;
  /** A column of known groups to score against. */
  truth?: string;
  /** How to read the data, where its content does not say. */
  reading?: Reading;
}

export interface RunOptions extends DataOptions {
  /** Draw the network, its matrix and the method's figures as SVG. */
  figures?: boolean;
}

let pool: Promise<Pool<Job, Answer>> | undefined;
let freeCores = cores;
const waiting = new Set<() => void>();

/** Jobs beyond the number of cores wait their turn, so that a thousand calls do not start a thousand workers. */
async function inTurn(job: Job, { signal, onProgress }: JobOptions): Promise<Answer> {
  while (freeCores === 0 && !signal?.aborted) {
    await new Promise<void>((resolve) => {
      const wake = () => {
        waiting.delete(wake);
        signal?.removeEventListener("abort", wake);
        resolve();
      };
      waiting.add(wake);
      signal?.addEventListener("abort", wake);
    });
  }
  --freeCores;
  try {
    pool ??= compile().then((module) => new Pool(spawn, module, cores));
    return await (await pool).run(job, signal, onProgress);
  } finally {
    ++freeCores;
    waiting.values().next().value?.();
  }
}

async function call<Outcome>(
  request: Pick<Job, "verb"> & Partial<Job>,
  options: RunOptions,
  data?: Data,
): Promise<Outcome> {
  const {
    seed = 1,
    signal,
    onProgress,
    outputs = [],
    layout = false,
    figures = false,
    nodeTable,
    truth = "",
    reading = {},
    ...settings
  } = options;
  if (!Number.isSafeInteger(seed) || seed < 0)
    throw new UsageError("The seed must be a whole number, at least 0.");
  const takesData = !["generate", "catalogue"].includes(request.verb);
  const files = takesData ? await toFiles(data as Data) : [];
  if (nodeTable !== undefined)
    files.push({ ...(await toFile(nodeTable, "the node table")), nodeTable: true });
  const job = { id: "", settings, seed, truth, files, reading, outputs, figures, layout, ...request };
  const { json, errorName, error, ...rest } = await inTurn(job, { signal, onProgress });
  if (errorName) throw new { UsageError, DataError }[errorName](error);
  return { ...JSON.parse(json ?? ""), ...rest };
}

/** Finds groups. The method's own settings stand among the options. */
export function run<Method extends keyof Methods>(
  method: Method,
  data: Data,
  options?: Methods[Method] & RunOptions,
): Promise<Result> {
  return call({ verb: "run", id: method }, options ?? {}, data);
}

/** Says what the data holds. With `outputs`, it converts it. */
export function info(data: Data, options: DataOptions = {}): Promise<Info> {
  return call({ verb: "info" }, options, data);
}

/** Scores groups that you already have, given as each node's id with its group. */
export async function score(
  data: Data,
  groups: Record<string, Id> | Map<Id, Id>,
  options: DataOptions = {},
): Promise<Scores> {
  const cell = (value: Id) => `"${String(value).replaceAll('"', '""')}"`;
  const rows = [...(groups instanceof Map ? groups : Object.entries(groups))].map((row) =>
    row.map(cell).join(","),
  );
  return call(
    { verb: "score", partition: new TextEncoder().encode(["node,group", ...rows].join("\n")) },
    options,
    data,
  );
}

/** Makes data with known groups, in the column "group". `data` can be passed to `run`. */
export async function generate<Model extends keyof Generators>(
  model: Model,
  options?: Generators[Model] & JobOptions,
): Promise<Info & { data: Uint8Array }> {
  const own = "generated.mesoscope";
  const made = await call<Info>(
    { verb: "generate", id: model },
    { ...options, outputs: [...(options?.outputs ?? []), own] },
  );
  const { [own]: data = new Uint8Array(), ...files } = made.files;
  return { ...made, files, data };
}

/** Every method, generator and reading setting, with help and defaults. */
export function catalogue(): Promise<Catalogue> {
  return call({ verb: "catalogue" }, {});
}
