// The forms in which the package takes data, and how each becomes a file for the readers.
import type { InputFile } from "./protocol.ts";

export type Id = string | number;
export type Edge =
  | readonly [source: Id, target: Id, weight?: number]
  | { source: Id; target: Id; weight?: number; time?: number | string | Date; layer?: Id };
/** Node-link data, such as graphology's `graph.export()` gives. */
export type NodeLink = { nodes?: readonly unknown[] } & (
  { edges: readonly unknown[] } | { links: readonly unknown[] }
);
/** The content of a file in any format that Mesoscope reads. A string is the text itself, not a path. */
export type FileContent = Uint8Array | ArrayBuffer | Blob | string;
/** One file, several that belong together, edges, node-link data or a graphology graph. */
export type Data =
  | FileContent
  | readonly (Uint8Array | ArrayBuffer | Blob)[]
  | readonly Edge[]
  | NodeLink
  | { export(): NodeLink };

function isBinary(data: unknown): data is Uint8Array | ArrayBuffer | Blob {
  return data instanceof Uint8Array || data instanceof ArrayBuffer || data instanceof Blob;
}

export async function toFile(content: FileContent, name: string): Promise<InputFile> {
  if (typeof content === "string") return { name, bytes: new TextEncoder().encode(content) };
  if (content instanceof Uint8Array) return { name, bytes: content };
  if (content instanceof ArrayBuffer) return { name, bytes: new Uint8Array(content) };
  return { name: (content as File).name ?? name, bytes: new Uint8Array(await content.arrayBuffer()) };
}

/** JSON would turn these into null, and a weight would silently become 1. */
function checkEdges(edges: readonly Edge[]): void {
  const index = edges.findIndex((edge) => {
    const fields = Array.isArray(edge) ? edge : Object.values(edge ?? {});
    return fields.length < 2 || fields.some((field) => typeof field === "number" && !Number.isFinite(field));
  });
  if (index >= 0) throw new TypeError(`Edge ${index} lacks an end, or has a number that is not finite.`);
}

export async function toFiles(data: Data): Promise<InputFile[]> {
  if (typeof data === "string" || isBinary(data)) return [await toFile(data, "the data")];
  if (typeof data !== "object" || data === null)
    throw new TypeError("The data must be a file's content, an array of edges or a graph.");
  if (!Array.isArray(data))
    return [await toFile(JSON.stringify("export" in data ? data.export() : data), "the graph")];
  if (isBinary(data[0])) return Promise.all(data.map((file, index) => toFile(file, `file ${index + 1}`)));
  checkEdges(data);
  return [await toFile(JSON.stringify({ edges: data }), "the edges")];
}
