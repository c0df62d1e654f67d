// Work and preferences, kept by the browser on this device. Either store may be refused.
import type { Part, Send } from "./engine.ts";

interface Entry {
  key: string;
  title: string;
  detail: string;
  time: number;
}

function settled<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Store {
  readonly #send: Send;
  readonly #preferences = new Map<string, string>();
  readonly #database = (async () => {
    const request = indexedDB.open("mesoscope", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("entries", { keyPath: "key" });
      request.result.createObjectStore("projects");
    };
    return settled(request);
  })();

  constructor(send: Send) {
    this.#send = send;
    void this.#list();
  }

  async put(key: string, title: string, detail: string, project: Part): Promise<void> {
    const succeeded = await this.#change((entries, projects) => {
      entries.put({ key, title, detail, time: Date.now() } satisfies Entry);
      projects.put(project, key);
    });
    this.#send((app) => app.stored(succeeded));
  }

  async remove(key: string): Promise<void> {
    await this.#change((...stores) => stores.forEach((store) => store.delete(key)));
  }

  async load(key: string): Promise<void> {
    const projects = (await this.#database).transaction("projects").objectStore("projects");
    const project = await settled<Part | undefined>(projects.get(key)).catch(() => undefined);
    this.#send((app) =>
      project
        ? app.files([new File([project], "your work")], key)
        : app.error("That work is no longer on this device."),
    );
  }

  preference(name: string): string {
    let value = this.#preferences.get(name);
    if (value !== undefined) return value;
    try {
      value = localStorage.getItem(`mesoscope.${name}`) ?? "";
    } catch {
      value = "";
    }
    this.#preferences.set(name, value);
    return value;
  }

  setPreference(name: string, value: string): void {
    this.#preferences.set(name, value);
    try {
      localStorage.setItem(`mesoscope.${name}`, value);
    } catch {
      // It then lasts until the page is closed.
    }
  }

  async #change(change: (entries: IDBObjectStore, projects: IDBObjectStore) => void): Promise<boolean> {
    try {
      const transaction = (await this.#database).transaction(["entries", "projects"], "readwrite");
      change(transaction.objectStore("entries"), transaction.objectStore("projects"));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
      });
    } catch {
      return false;
    }
    await this.#list();
    return true;
  }

  async #list(): Promise<void> {
    const entries = await this.#database
      .then((database) => settled<Entry[]>(database.transaction("entries").objectStore("entries").getAll()))
      .catch((): Entry[] => []);
    const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const works = entries
      .sort((a, b) => b.time - a.time)
      .map((entry) => ({ ...entry, when: format.format(entry.time) }));
    this.#send((app) => app.recent(works));
  }
}
