// A canvas is opaque to screen readers, so each control and text on it has an unseen twin in HTML.
import type { Item, Send } from "./engine.ts";

const stateAttributes: Record<string, string> = {
  checkbox: "aria-checked",
  tab: "aria-selected",
  option: "aria-selected",
};

export class Mirror {
  items: Item[] = [];
  #elements = new Map<string, HTMLElement>();
  #made = 0;
  readonly #root: HTMLElement;
  readonly #canvas: HTMLElement;

  constructor(root: HTMLElement, canvas: HTMLElement, send: Send) {
    this.#root = root;
    this.#canvas = canvas;
    // The twins let the pointer through, so only assistive software clicks them.
    root.addEventListener("click", ({ target }) => {
      const { x, y, width, height } = (target as HTMLElement).getBoundingClientRect();
      send((app) => {
        app.pointer(x + width / 2, y + height / 2, false);
        app.button(true);
        app.button(false);
      });
    });
  }

  /** A twin that is still wanted stays the same element, so that a reader keeps its place. */
  update(items: Item[]): void {
    this.items = items;
    const kept = new Map<string, HTMLElement>();
    this.#canvas.removeAttribute("aria-activedescendant");
    for (const item of items) {
      let key = `${item.role} ${item.label}`;
      while (kept.has(key)) key += " ";
      const element = this.#elements.get(key) ?? this.#make(item);
      kept.set(key, element);
      element.style.cssText = `left:${item.x}px;top:${item.y}px;width:${item.width}px;height:${item.height}px`;
      if (item.role === "text" || item.role === "heading") continue;
      if (element.textContent !== item.value) element.textContent = item.value;
      element.setAttribute("aria-description", item.value);
      element.setAttribute("aria-disabled", String(item.disabled));
      element.setAttribute(stateAttributes[item.role] ?? "aria-current", String(item.chosen));
      if (item.role === "slider") element.setAttribute("aria-valuenow", item.value);
      if (item.focused) this.#canvas.setAttribute("aria-activedescendant", element.id);
    }
    for (const [key, element] of this.#elements) if (!kept.has(key)) element.remove();
    let place = this.#root.firstChild;
    for (const element of kept.values()) {
      if (element === place) place = place.nextSibling;
      else this.#root.insertBefore(element, place);
    }
    this.#elements = kept;
  }

  #make({ role, label }: Item): HTMLElement {
    const element = document.createElement(role === "text" ? "p" : role === "heading" ? "h2" : "div");
    element.id = `item-${this.#made++}`;
    if (element instanceof HTMLDivElement) {
      element.setAttribute("role", role);
      element.setAttribute("aria-label", label);
    } else {
      element.textContent = label;
    }
    return element;
  }
}
