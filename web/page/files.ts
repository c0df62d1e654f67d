// Files going out, and those that a saved copy of the page carries inside itself.
import type { Part } from "./engine.ts";

let pristine: HTMLElement;

/** Call before the document is changed. */
export function rememberPage(): void {
  pristine = document.documentElement.cloneNode(true) as HTMLElement;
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

function toBase64(bytes: Part): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([bytes]));
  });
}

export function saveFile(name: string, content: Part): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function carriedFiles(): File[] {
  return [...document.querySelectorAll<HTMLElement>("script[data-file]")].map(
    ({ textContent, dataset }) => new File([fromBase64(textContent ?? "")], dataset.file ?? ""),
  );
}

/** The page as it came, carrying these files in place of any that it had. */
export async function pageWith(files: Record<string, Part>): Promise<Blob> {
  const page = pristine.cloneNode(true) as HTMLElement;
  for (const carried of page.querySelectorAll("script[data-file]")) carried.remove();
  for (const [name, bytes] of Object.entries(files)) {
    const carrier = Object.assign(document.createElement("script"), {
      type: "application/octet-stream",
      text: await toBase64(bytes),
    });
    carrier.dataset.file = name;
    page.querySelector("#engine")?.before(carrier);
  }
  return new Blob(["<!doctype html>\n", page.outerHTML]);
}
