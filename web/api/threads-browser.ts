// What "#threads" is in a browser. Bundlers know the `new URL` pattern, and copy the two files.
import { type Thread, webThread } from "./pool.ts";

export const cores = navigator.hardwareConcurrency;

export async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("./engine.wasm", import.meta.url));
  return WebAssembly.compile(await response.arrayBuffer());
}

export function spawn(): Thread {
  return webThread(new Worker(new URL("./worker-browser.js", import.meta.url), { type: "module" }));
}

export const parentPort = () => self as unknown as MessagePort;
