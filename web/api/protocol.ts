// What passes between the package and its worker. engine.cpp is the other side.

export interface InputFile {
  name: string;
  bytes: Uint8Array;
  nodeTable?: boolean;
}

export interface Job {
  verb: "run" | "info" | "score" | "generate" | "catalogue";
  /** Of the method or the generator. */
  id: string;
  settings: object;
  seed: number;
  truth: string;
  files: InputFile[];
  reading: object;
  partition?: Uint8Array;
  outputs: string[];
  figures: boolean;
  layout: boolean;
}

export interface Answer {
  json?: string;
  files: Record<string, Uint8Array<ArrayBuffer>>;
  figures: Record<string, string>;
  positions?: Float32Array;
  errorName?: "UsageError" | "DataError";
  error?: string;
}
