// The page's one script. The same text also runs in each worker.
import { type AppWindow, type Host, type Send, startEngine } from "./engine.ts";
import { carriedFiles, fromBase64, pageWith, rememberPage, saveFile } from "./files.ts";
import { listen } from "./input.ts";
import { Mirror } from "./mirror.ts";
import { Store } from "./storage.ts";
import { serveJobs, Workers } from "./workers.ts";

// In the order of ImGuiMouseCursor.
const cursors = [
  "default",
  "text",
  "grabbing",
  "ns-resize",
  "ew-resize",
  "nesw-resize",
  "nwse-resize",
  "pointer",
];

function element<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

async function compileEngine(): Promise<WebAssembly.Module> {
  const packed = fromBase64(element("engine").textContent ?? "");
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

function makeHost(module: WebAssembly.Module, send: Send): Host {
  const workers = new Workers(element("program").textContent ?? "", module, send);
  const store = new Store(send);
  const picker = element<HTMLInputElement>("picker");
  picker.addEventListener("change", () => {
    send((app) => app.files([...(picker.files ?? [])], ""));
    picker.value = "";
  });
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.addEventListener("change", () => send(() => {}));
  return {
    jobSlots: workers.slots,
    startJob: (id, parts) => void workers.start(id, parts),
    cancelJob: (id) => workers.cancel(id),
    chooseFiles: () => picker.click(),
    address: location.href.split("#")[0] ?? "",
    saveFile,
    savePage: (name, files) =>
      void pageWith(files).then(
        (page) => saveFile(name, page),
        () => send((app) => app.error("The work is too large to save as a page. Save it as a project.")),
      ),
    storeWork: (key, title, detail, project) => void store.put(key, title, detail, project),
    loadWork: (key) => void store.load(key),
    removeWork: (key) => void store.remove(key),
    preference: (name) => store.preference(name),
    setPreference: (name, value) => store.setPreference(name, value),
    prefersDark: () => dark.matches,
    copy(text) {
      const refused = () => send((app) => app.error("The browser did not allow copying."));
      Promise.resolve()
        .then(() => navigator.clipboard.writeText(text))
        .catch(refused);
    },
  };
}

/** Draws frames while the window wants them, and none while it does not. */
class Frames {
  lost = false;
  #requested = false;
  #timer = 0;
  #soon = false;
  #last = performance.now();
  #mirrored = 0;
  readonly #app: AppWindow;
  readonly #mirror: Mirror;

  constructor(app: AppWindow, mirror: Mirror) {
    this.#app = app;
    this.#mirror = mirror;
  }

  request(): void {
    if (this.#requested || this.lost) return;
    this.#requested = true;
    document.body.ariaBusy = "true";
    requestAnimationFrame(() => this.#draw());
  }

  /** Each frame takes time from the workers, so progress is shown only a few times a second. */
  requestSoon(): void {
    if (this.#soon) return;
    this.#soon = true;
    setTimeout(() => {
      this.#soon = false;
      this.request();
    }, 250);
  }

  #draw(): void {
    this.#requested = false;
    if (this.lost) return;
    const canvas = element<HTMLCanvasElement>("canvas");
    const ratio = devicePixelRatio;
    const width = Math.max(1, Math.round(innerWidth * ratio));
    const height = Math.max(1, Math.round(innerHeight * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const now = performance.now();
    // The hair more keeps rounding from costing the viewport a pixel.
    const due = this.#app.frame(
      (width + 0.01) / ratio,
      (height + 0.01) / ratio,
      ratio,
      (now - this.#last) / 1000,
    );
    this.#last = now;

    const mirroring = due !== 0 || now - this.#mirrored > 500;
    const { cursor, typing, status, title, items } = this.#app.shown(mirroring);
    if (mirroring) this.#mirrored = now;
    if (items) this.#mirror.update(items);
    canvas.style.cursor = cursors[cursor] ?? "default";
    if (document.title !== title) document.title = title;
    if (element("status").textContent !== status) element("status").textContent = status;
    if (typing) element("keyboard").focus();
    else if (due !== 0 && document.activeElement === element("keyboard")) canvas.focus();

    clearTimeout(this.#timer);
    if (due === 0) return this.request();
    document.body.ariaBusy = "false";
    if (due > 0) this.#timer = window.setTimeout(() => this.request(), 1000 * due);
  }
}

/**
 * Dear ImGui's renderer asks for this state in every frame, only to put it back afterwards. Each answer makes
 * the page wait for all the drawing before it, and the first serves as well.
 */
function answerOnce(gl: WebGL2RenderingContext): void {
  const blending = [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA];
  const names = [gl.VIEWPORT, gl.SCISSOR_BOX, gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA, ...blending];
  const ask = gl.getParameter.bind(gl);
  const answers = new Map<number, unknown>(names.map((name) => [name, ask(name)]));
  gl.getParameter = (name) => answers.get(name) ?? ask(name);
}

async function start(): Promise<void> {
  rememberPage();
  const canvas = element<HTMLCanvasElement>("canvas");
  const gl = canvas.getContext("webgl2", { alpha: false, depth: false, antialias: false });
  if (!gl) throw new Error("WebGL 2 is missing or switched off in this browser.");
  answerOnce(gl);
  const module = await compileEngine();
  const engine = await startEngine(module);
  const send: Send = (event, minor) => {
    event(app);
    if (minor) return frames.requestSoon();
    app.wake();
    frames.request();
  };
  const mirror = new Mirror(element("mirror"), canvas, send);
  const app = new engine.Window(makeHost(module, send), /Mac|iPhone|iPad/.test(navigator.platform));
  const frames = new Frames(app, mirror);
  listen(canvas, element("keyboard"), mirror, send);

  const redraw = () => send(() => {});
  addEventListener("resize", redraw);
  const followRatio = () => {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, {
      once: true,
    });
    redraw();
  };
  followRatio();
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    frames.lost = true;
    app.flush();
    showMessage(
      "The graphics were interrupted. Your work is kept; if the picture does not come back, reload the page.",
    );
  });
  canvas.addEventListener("webglcontextrestored", () => {
    frames.lost = false;
    element("splash").hidden = true;
    send(() => app.graphicsRestored());
  });
  document.addEventListener("visibilitychange", () => app.flush());
  addEventListener("beforeunload", (event) => {
    if (app.hasUnsavedWork()) event.preventDefault();
    app.flush();
  });
  const followLink = () => send(() => app.link(location.hash.slice(1)));
  addEventListener("hashchange", followLink);
  const carried = carriedFiles();
  if (carried.length > 0) app.skipRestoring();
  app.files(carried, "");
  followLink();
  element("splash").hidden = true;
  canvas.focus();
}

function showMessage(text: string): void {
  element("splash").hidden = false;
  element("message").textContent = text;
}

if (typeof document === "undefined") {
  serveJobs();
} else {
  start().catch((error: unknown) => {
    showMessage(
      `Mesoscope needs a browser of 2023 or later, and could not start. ${error instanceof Error ? error.message : ""}`,
    );
  });
}
