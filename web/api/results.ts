// What the package returns. Apart from `Outputs`, it is the JSON of the command line.

export interface Outputs {
  /** The bytes of each file that `outputs` named. */
  files: Record<string, Uint8Array>;
  /** With `figures`: each picture as SVG, by name. */
  figures: Record<string, string>;
  /** With `layout` or `figures`: x and y of each node in turn. */
  positions?: Float32Array;
}

export interface Scores {
  scores: Record<string, number>;
  notes: string[];
}

export interface Result extends Scores, Outputs {
  method: string;
  parameters: Record<string, string | number | boolean | null>;
  /** The finding in one sentence. */
  verdict: string;
  /** Of the method alone, without reading. */
  seconds: number;
  /** The ids, in the order of every other array. */
  nodes: string[];
  /** Numbered from 0, largest first. */
  groups: number[];
  tables: Record<string, Record<string, string | number>[]>;
  /** If nested: the groups at each level, finest first. */
  levels?: number[][];
  /** If groups overlap or are uncertain: those of each node, and its share in each. */
  memberships?: number[][];
  membership_shares?: number[][];
  /** If in time or in layers. Null marks an absent node. */
  slices?: { name: string; groups: (number | null)[] }[];
  alternatives?: { name: string; groups: number[] }[];
  embedding?: number[][];
}

export interface Info extends Outputs {
  kind: string;
  nodes: number;
  edges: number;
  directed: boolean;
  weighted: boolean;
  two_mode: boolean;
  total_weight: number;
  layers: string[];
  attributes: string[];
  node_ids: string[];
  /** What was dropped, merged or guessed. */
  notes: string[];
}

export interface Parameter {
  name: string;
  flag: string;
  type: "boolean" | "integer" | "number" | "choice" | "text" | "attribute";
  default: string | number | boolean | null;
  expects: string;
  help: string;
  minimum?: number;
  maximum?: number;
  choices?: string[];
}

export interface Generator {
  id: string;
  title: string;
  summary: string;
  parameters: Parameter[];
}

export interface Method extends Generator {
  question: string;
  inputs: string[];
  references: { citation: string; doi: string }[];
  departures: string;
}

export interface Catalogue {
  methods: Method[];
  generators: Generator[];
  reading: Parameter[];
}
