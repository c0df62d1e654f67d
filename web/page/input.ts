// The browser's input events, passed to the window. Emscripten's GLFW is not used: it has no touch, pinch,
// clipboard or input methods, and it takes keys and the wheel from the whole document.
import type { AppWindow, Send } from "./engine.ts";
import type { Mirror } from "./mirror.ts";

const nowhere = -3.4e38;

function modifiers(app: AppWindow, event: KeyboardEvent | MouseEvent): void {
  app.modifiers(event.ctrlKey, event.shiftKey, event.altKey, event.metaKey);
}

function listenToPointers(canvas: HTMLElement, keyboard: HTMLElement, mirror: Mirror, send: Send): void {
  // The first finger is the pointer; a second one zooms about it.
  const fingers = new Map<number, PointerEvent>();
  const spread = () => {
    const [first, second] = fingers.values();
    return first && second ? Math.hypot(first.x - second.x, first.y - second.y) + 1 : 0;
  };
  const move = (app: AppWindow, event: PointerEvent) => {
    modifiers(app, event);
    app.pointer(event.x, event.y, event.pointerType === "touch");
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    if (event.isPrimary) send((app) => (move(app, event), app.button(true)));
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = spread();
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, event);
    if (before > 0) send((app) => app.pinch(spread() / before));
    if (event.isPrimary) send((app) => move(app, event));
  });
  for (const name of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(name, (event) => {
      if (!fingers.delete(event.pointerId) || !event.isPrimary) return;
      send((app) => app.button(false));
    });
  }
  canvas.addEventListener("pointerleave", (event) => {
    if (event.isPrimary) send((app) => app.pointer(nowhere, nowhere, event.pointerType === "touch"));
  });
  // A tablet brings up its keyboard only for focus that is given during a tap.
  canvas.addEventListener("click", ({ x, y }) => {
    const hit = mirror.items.find(
      (item) =>
        item.role === "textbox" &&
        x >= item.x &&
        x <= item.x + item.width &&
        y >= item.y &&
        y <= item.y + item.height,
    );
    if (!hit) return;
    keyboard.style.cssText = `left:${hit.x}px;top:${hit.y}px`;
    keyboard.focus();
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3;
      // A trackpad's pinch arrives as the wheel with Ctrl.
      const pinch = Math.exp(-Math.max(-0.3, Math.min(0.3, event.deltaY / unit)));
      send((app) =>
        event.ctrlKey ? app.pinch(pinch) : app.wheel(-event.deltaX / unit, -event.deltaY / unit),
      );
    },
    { passive: false },
  );
}

function listenToKeys(keyboard: HTMLTextAreaElement, send: Send): void {
  const held = new Map<string, string>();
  addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const command = (event.ctrlKey || event.metaKey) && !event.altKey;
    const printable = [...event.key].length === 1;
    // A shortcut goes by the Latin letter of its key, whatever the keyboard's script.
    const latin = event.key.charCodeAt(0) < 128 ? event.key : event.code.replace("Key", "");
    const name = printable ? latin.toLowerCase() : event.key;
    if (command && printable && !"acfosvxyz".includes(name)) return;
    send((app) => {
      modifiers(app, event);
      const known = app.key(name, true);
      // macOS reports no release of a key that is pressed with Cmd.
      if (event.metaKey) app.key(name, false);
      else held.set(event.code, name);
      if (printable && !command && event.target !== keyboard) app.type(event.key);
      if (known && (command ? name !== "v" : !printable)) event.preventDefault();
    });
  });
  addEventListener("keyup", (event) => {
    send((app) => (app.key(held.get(event.code) ?? "", false), modifiers(app, event)));
    held.delete(event.code);
  });
  // Text comes through a real field, which is what input methods and on-screen keyboards need.
  const takeText = (event: Event) => {
    if (event instanceof InputEvent && event.isComposing) return;
    send((app) => app.type(keyboard.value));
    keyboard.value = "";
  };
  keyboard.addEventListener("input", takeText);
  keyboard.addEventListener("compositionend", takeText);
  for (const name of ["focus", "blur"])
    addEventListener(name, () => send((app) => app.focus(name === "focus")));
}

function listenToTransfers(send: Send): void {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("receiving");
  });
  addEventListener("dragleave", () => document.body.classList.remove("receiving"));
  const receive = (event: Event, transfer: DataTransfer | null) => {
    event.preventDefault();
    document.body.classList.remove("receiving");
    // A spreadsheet also offers a picture of the copied cells, so text comes first.
    const text = event.type === "paste" ? transfer?.getData("text/plain") : "";
    send((app) => (text ? app.paste(text) : app.files([...(transfer?.files ?? [])], "")));
  };
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("paste", (event) => receive(event, event.clipboardData));
}

export function listen(canvas: HTMLElement, keyboard: HTMLTextAreaElement, mirror: Mirror, send: Send): void {
  listenToPointers(canvas, keyboard, mirror, send);
  listenToKeys(keyboard, send);
  listenToTransfers(send);
}
