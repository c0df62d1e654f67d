// The package's worker.
import { parentPort } from "#threads";
import { instantiate, jobServer, type Progress } from "./pool.ts";
import type { Answer, Job } from "./protocol.ts";

interface Engine {
  perform(job: Job, report: Progress): Answer;
  HEAPU8: Uint8Array;
}
// Emscripten's loader, which stands before this code in the bundle.
declare function createEngine(options: object): Promise<Engine>;

const port = parentPort();
const serve = jobServer(
  (module) => instantiate(createEngine, module),
  async (engine, job: Job, report) => {
    const answer = engine.perform(job, report);
    return [answer, Object.values(answer.files).map((bytes) => bytes.buffer)];
  },
  (message, transfer) => port.postMessage(message, transfer),
);
port.addEventListener("message", (event) => void serve(event.data));
