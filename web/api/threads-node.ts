// What "#threads" is in Node.
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import * as threads from "node:worker_threads";
import type { Thread } from "./pool.ts";

export const cores = availableParallelism();

export async function compile(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readFile(new URL("./engine.wasm", import.meta.url)));
}

export function spawn(): Thread {
  // The caller's flags, such as --input-type, are not meant for our file.
  const worker = new threads.Worker(new URL("./worker-node.js", import.meta.url), { execArgv: [] });
  return {
    post: (message) => worker.postMessage(message),
    listen(listeners) {
      worker.removeAllListeners("message").removeAllListeners("error").unref();
      if (listeners) worker.on("message", listeners.message).on("error", listeners.error).ref();
    },
    stop: () => void worker.terminate(),
  };
}

export const parentPort = () => threads.parentPort as unknown as MessagePort;
