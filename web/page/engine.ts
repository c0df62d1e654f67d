// The WebAssembly module as the page sees it. browser.cpp is the other side.
import { instantiate } from "../api/pool.ts";

/** Bytes that C++ holds by reference. Only a worker reads a Blob. */
export type Part = Uint8Array<ArrayBuffer> | Blob;

export interface Answer {
  parts: Uint8Array<ArrayBuffer>[];
  error: string;
}

export interface StoredWork {
  key: string;
  title: string;
  detail: string;
  when: string;
}

/** A control or a text on the canvas, in CSS pixels. */
export interface Item {
  role: string;
  label: string;
  value: string;
  x: number;
  y: number;
  width: number;
  height: number;
  chosen: boolean;
  disabled: boolean;
  focused: boolean;
}

export interface Host {
  jobSlots: number;
  address: string;
  startJob(id: number, parts: Part[]): void;
  cancelJob(id: number): void;
  chooseFiles(): void;
  saveFile(name: string, content: Part): void;
  savePage(name: string, files: Record<string, Part>): void;
  storeWork(key: string, title: string, detail: string, project: Part): void;
  loadWork(key: string): void;
  removeWork(key: string): void;
  preference(name: string): string;
  setPreference(name: string, value: string): void;
  prefersDark(): boolean;
  copy(text: string): void;
}

export interface AppWindow {
  /** Returns the seconds until the next frame is due, or a negative number. */
  frame(width: number, height: number, ratio: number, seconds: number): number;
  shown(withItems: boolean): {
    cursor: number;
    typing: boolean;
    status: string;
    title: string;
    items?: Item[];
  };
  wake(): void;
  pointer(x: number, y: number, touch: boolean): void;
  button(down: boolean): void;
  wheel(x: number, y: number): void;
  pinch(zoom: number): void;
  modifiers(control: boolean, shift: boolean, alt: boolean, meta: boolean): void;
  /** Returns whether the window knows the key. */
  key(name: string, down: boolean): boolean;
  type(text: string): void;
  paste(text: string): void;
  focus(focused: boolean): void;
  files(files: File[], key: string): void;
  link(fragment: string): void;
  skipRestoring(): void;
  progress(job: number, fraction: number, stage: string): void;
  answer(job: number, parts: Part[], error: string): void;
  recent(works: StoredWork[]): void;
  stored(succeeded: boolean): void;
  error(message: string): void;
  graphicsRestored(): void;
  flush(): void;
  hasUnsavedWork(): boolean;
}

/** Tells the window of an event, and has it drawn again: at once, or if the event is minor, once and soon. */
export type Send = (event: (app: AppWindow) => unknown, minor?: boolean) => void;

export interface Engine {
  Window: new (host: Host, mac: boolean) => AppWindow;
  perform(parts: Uint8Array[], report: (fraction: number, stage: string) => void): Answer;
  HEAPU8: Uint8Array;
}

// Emscripten's loader, which stands before this code in the page's one script.
declare function createEngine(options: object): Promise<Engine>;

let pen: OffscreenCanvasRenderingContext2D | null = null;

/** A character from the browser's own fonts. */
function systemGlyph(code: number, size: number, bold: boolean): object {
  pen ??= new OffscreenCanvas(512, 256).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("The browser cannot draw text.");
  const character = String.fromCodePoint(code);
  pen.font = `${bold ? 600 : 400} ${size}px system-ui, sans-serif`;
  const metrics = pen.measureText(character);
  const left = -Math.ceil(metrics.actualBoundingBoxLeft) - 1;
  const top = -Math.ceil(metrics.actualBoundingBoxAscent) - 1;
  const width = Math.max(1, Math.ceil(metrics.actualBoundingBoxRight) + 1 - left);
  const height = Math.max(1, Math.ceil(metrics.actualBoundingBoxDescent) + 1 - top);
  pen.clearRect(0, 0, width, height);
  pen.fillText(character, -left, -top);
  const coverage = pen.getImageData(0, 0, width, height).data.filter((_, index) => index % 4 === 3);
  return { width, height, left, top, advance: metrics.width, coverage };
}

export function startEngine(module: WebAssembly.Module): Promise<Engine> {
  return instantiate(createEngine, module, { systemGlyph });
}
