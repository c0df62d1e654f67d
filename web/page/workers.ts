// The window's jobs in workers: the page's side and the worker's.
import { jobServer, Pool, webThread } from "../api/pool.ts";
import { type Answer, type Part, type Send, startEngine } from "./engine.ts";

export function serveJobs(): void {
  const bytes = async (part: Part) =>
    part instanceof Blob ? new Uint8Array(await part.arrayBuffer()) : part;
  const serve = jobServer(
    startEngine,
    async (engine, parts: Part[], report) => {
      const answer = engine.perform(await Promise.all(parts.splice(0).map(bytes)), report);
      return [answer, answer.parts.map((part) => part.buffer)];
    },
    (message, transfer) => postMessage(message, { transfer }),
  );
  onmessage = ({ data }) => serve(data);
}

function faultText(fault: unknown): string {
  return fault instanceof DOMException
    ? "The file has changed or cannot be read. Open it again."
    : "This ran out of memory or failed, and was stopped. Your work is unchanged.";
}

export class Workers {
  readonly slots = Math.min(8, Math.max(1, navigator.hardwareConcurrency));
  readonly #running = new Map<number, AbortController>();
  readonly #pool: Pool<Part[], Answer>;
  readonly #send: Send;

  constructor(program: string, module: WebAssembly.Module, send: Send) {
    const address = URL.createObjectURL(new Blob([program], { type: "text/javascript" }));
    this.#pool = new Pool(() => webThread(new Worker(address)), module, this.slots);
    this.#send = send;
  }

  async start(id: number, job: Part[]): Promise<void> {
    const controller = new AbortController();
    this.#running.set(id, controller);
    const { parts, error } = await this.#pool
      .run(job, controller.signal, (fraction, stage) =>
        this.#send((app) => app.progress(id, fraction, stage), true),
      )
      .catch((fault: unknown) => ({ parts: [], error: faultText(fault) }));
    if (this.#running.delete(id)) this.#send((app) => app.answer(id, parts, error));
  }

  cancel(id: number): void {
    this.#running.get(id)?.abort();
    this.#running.delete(id);
  }
}
