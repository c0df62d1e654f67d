// Jobs in workers, for the page and the npm package alike: the caller's side and the worker's.

export type Progress = (fraction: number, stage: string) => void;
type Reply<Answer> =
  { fraction: number; stage: string } | { answer: Answer; reusable: boolean } | { fault: unknown };

/** A worker, in a browser or in Node. */
export interface Thread {
  post(message: unknown): void;
  /** Replaces the listeners. With none, the thread does not keep a program from ending. */
  listen(listeners?: { message(message: unknown): void; error(error: unknown): void }): void;
  stop(): void;
}

export function webThread(worker: Worker): Thread {
  return {
    post: (message) => worker.postMessage(message),
    listen(listeners) {
      worker.onmessage = (event) => listeners?.message(event.data);
      worker.onerror = (event) => {
        event.preventDefault();
        listeners?.error(new Error(event.message));
      };
    },
    stop: () => worker.terminate(),
  };
}

/** Starts Emscripten's loader on a module that is compiled already, so that workers share its code. */
export function instantiate<Engine>(
  create: (options: object) => Promise<Engine>,
  module: WebAssembly.Module,
  options: object = {},
): Promise<Engine> {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ) => {
      WebAssembly.instantiate(module, imports).then(done).catch(reject);
    };
    create({ ...options, instantiateWasm }).then(resolve, reject);
  });
}

// WebAssembly's memory never shrinks, so a worker that has grown past this is replaced.
const mostKeptMemory = 256 << 20;

/** The worker's handler of messages. The first is the module, and the others are jobs. */
export function jobServer<Engine extends { HEAPU8: Uint8Array }, Job, Answer>(
  start: (module: WebAssembly.Module) => Promise<Engine>,
  perform: (engine: Engine, job: Job, report: Progress) => Promise<[Answer, ArrayBuffer[]]>,
  reply: (message: Reply<Answer>, transfer: ArrayBuffer[]) => void,
): (message: WebAssembly.Module | Job) => Promise<void> {
  let engine: Promise<Engine>;
  return async (message) => {
    if (message instanceof WebAssembly.Module) {
      engine = start(message);
      return;
    }
    try {
      const [answer, buffers] = await perform(await engine, message, (fraction, stage) =>
        reply({ fraction, stage }, []),
      );
      reply({ answer, reusable: (await engine).HEAPU8.length <= mostKeptMemory }, buffers);
    } catch (fault) {
      reply({ fault }, []);
    }
  };
}

export class Pool<Job, Answer> {
  readonly #idle: Thread[] = [];
  readonly #spawn: () => Thread;
  readonly #mostIdle: number;

  constructor(spawn: () => Thread, module: WebAssembly.Module, mostIdle: number) {
    this.#mostIdle = mostIdle;
    this.#spawn = () => {
      const thread = spawn();
      thread.post(module);
      thread.listen();
      return thread;
    };
    this.#idle.push(this.#spawn());
  }

  /** An abort ends the worker, which stops the job at once, wherever it is. */
  run(job: Job, signal?: AbortSignal, onProgress?: Progress): Promise<Answer> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const thread = this.#idle.pop() ?? this.#spawn();
      const release = (reusable: boolean) => {
        signal?.removeEventListener("abort", abort);
        thread.listen();
        if (reusable && this.#idle.length < this.#mostIdle) this.#idle.push(thread);
        else thread.stop();
      };
      const error = (reason: unknown) => {
        release(false);
        reject(reason);
      };
      const abort = () => error(signal?.reason);
      const message = (reply: Reply<Answer>) => {
        if ("fault" in reply) return error(reply.fault);
        if ("stage" in reply) return onProgress?.(reply.fraction, reply.stage);
        release(reply.reusable);
        resolve(reply.answer);
      };
      thread.post(job);
      signal?.addEventListener("abort", abort);
      thread.listen({ message, error });
    });
  }
}
