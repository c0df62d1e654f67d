// Jobs in workers: the page's side and the worker's.
import { type Answer, type Engine, type Part, type Send, startEngine } from "./engine.ts";

type Reply = { fraction: number; stage: string } | (Answer & { reusable: boolean });

const crashed = "This ran out of memory or failed, and was stopped. Your work is unchanged.";
// WebAssembly's memory never shrinks, so a worker that has grown past this is replaced.
const mostKeptMemory = 256 << 20;

export function serveJobs(): void {
  let engine: Promise<Engine>;
  const reply = (message: Reply, transfer: Transferable[] = []) => postMessage(message, { transfer });
  onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Part[]>) => {
    if (!Array.isArray(data)) {
      engine = startEngine(data);
      return;
    }
    try {
      const bytes = async (part: Part) => (part instanceof Blob ? new Uint8Array(await part.arrayBuffer()) : part);
      const parts = await Promise.all(data.splice(0).map(bytes));
      const answer = (await engine).perform(parts, (fraction, stage) => reply({ fraction, stage }));
      const reusable = (await engine).HEAPU8.length <= mostKeptMemory;
      reply({ ...answer, reusable }, answer.parts.map((part) => part.buffer));
    } catch (error) {
      const unreadable = error instanceof DOMException;
      reply({ parts: [], error: unreadable ? "The file has changed or cannot be read. Open it again." : crashed, reusable: false });
    }
  };
}

export class Workers {
  readonly slots = Math.min(8, Math.max(1, navigator.hardwareConcurrency));
  readonly #idle: Worker[] = [];
  readonly #busy = new Map<number, Worker>();
  readonly #address: string;
  readonly #module: WebAssembly.Module;
  readonly #send: Send;

  constructor(program: string, module: WebAssembly.Module, send: Send) {
    this.#address = URL.createObjectURL(new Blob([program], { type: "text/javascript" }));
    this.#module = module;
    this.#send = send;
    this.#idle.push(this.#spawn());
  }

  start(id: number, parts: Part[]): void {
    const worker = this.#idle.pop() ?? this.#spawn();
    this.#busy.set(id, worker);
    const finish = (answer: Answer, reusable: boolean) => {
      this.#busy.delete(id);
      if (reusable && this.#idle.length < this.slots) this.#idle.push(worker);
      else worker.terminate();
      this.#send((app) => app.answer(id, answer.parts, answer.error));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      finish({ parts: [], error: crashed }, false);
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (this.#busy.get(id) !== worker) return;
      if ("parts" in data) finish(data, data.reusable);
      else this.#send((app) => app.progress(id, data.fraction, data.stage));
    };
    worker.postMessage(parts);
  }

  /** Ending the worker stops a job at once, wherever it is. */
  cancel(id: number): void {
    this.#busy.get(id)?.terminate();
    this.#busy.delete(id);
  }

  #spawn(): Worker {
    const worker = new Worker(this.#address);
    worker.postMessage(this.#module);
    return worker;
  }
}
