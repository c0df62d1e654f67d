// Times the built page in Chromium through real input, and prints JSON.
// Usage: page.ts large FILE | page.ts lessons | page.ts links FRAGMENT... | page.ts chores JSON
import { readdirSync, readFileSync } from "node:fs";
import { launch, pageAddress, User } from "../../tests/web/user.js";

/** One call of the page's drawing code, and the status that it left. */
interface Frame {
  start: number;
  end: number;
  status: string;
}
interface Log {
  frames: Frame[];
  /** The time that each answer from a worker held the drawing thread. */
  answers: number[];
  /** When each kind of input last came, the last `message` from a worker and the last `download`. */
  inputs: Record<string, number>;
}
declare const log: Log;

/** Runs in the page, before its own script. */
function keepLog(): void {
  const kept: Log = { frames: [], answers: [], inputs: {} };
  Object.assign(window, { log: kept });
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) =>
    request((time) => {
      const start = performance.now();
      draw(time);
      kept.frames.push({
        start,
        end: performance.now(),
        status: document.getElementById("status")?.textContent ?? "",
      });
    });
  for (const type of ["drop", "pointerup", "hashchange"])
    addEventListener(type, () => (kept.inputs[type] = performance.now()), true);
  const click = HTMLAnchorElement.prototype.click;
  HTMLAnchorElement.prototype.click = function () {
    kept.inputs.download = performance.now();
    click.call(this);
  };
  window.Worker = class extends Worker {
    constructor(address: string | URL) {
      super(address);
      const timed = () => {
        const start = (kept.inputs.message = performance.now());
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
          const drawn = kept.frames.findLast((frame) => frame.start > start);
          if (!drawn) kept.answers.push(performance.now() - start);
        };
        port2.postMessage(null);
      };
      this.addEventListener("message", timed);
    }
  };
}

const browser = await launch();
const arrive = (fragment = "") =>
  User.arrive(browser, { address: `${pageAddress}#${fragment}`, prepare: keepLog });
const read = (user: User): Promise<Log> => user.page.evaluate(() => log);
const lengths = (frames: Frame[]) =>
  frames.map(({ start, end }) => (end - start) / 1000).sort((a, b) => a - b);
const working = ({ status }: Frame) => status.startsWith("Working");

/** The seconds from the last input of a kind to the end of the first frame after which no such job ran. */
function untilDone({ frames, inputs }: Log, input: string, busy = working): number {
  const since = frames.filter(({ start }) => start >= (inputs[input] ?? 0));
  return ((since[since.findLastIndex(busy) + 1]?.end ?? NaN) - (inputs[input] ?? 0)) / 1000;
}

async function medianFrame(user: User, act: () => Promise<unknown>): Promise<number> {
  const before = (await read(user)).frames.length;
  await act();
  await user.settle();
  const times = lengths((await read(user)).frames.slice(before));
  return times[times.length >> 1] ?? NaN;
}

async function large(file: string): Promise<object> {
  const user = await arrive();
  user.page.setDefaultTimeout(600_000);
  await user.page.waitForTimeout(1000);
  await user.drop(file);
  await user.find("tab", /^Automatic/).waitFor();
  await user.idle();
  const opening = await read(user);
  const picture = opening.frames.find(({ status }) => status.startsWith("Working: The picture"));
  const { mouse } = user.page;
  const hovering = await medianFrame(user, () => mouse.move(700, 380, { steps: 12 }));
  const panning = await medianFrame(user, () => user.drag([640, 360], [660, 370], [680, 380], [700, 390]));
  await user.click("button", "Group 1");
  const selected = await medianFrame(user, () => mouse.move(600, 300, { steps: 12 }));
  await user.click("button", "Run");
  await user.click("button", "Cancel");
  await user.idle();
  return {
    first_picture: ((picture?.end ?? NaN) - (opening.inputs.drop ?? 0)) / 1000,
    verdict: untilDone(opening, "drop"),
    longest_task: Math.max(...lengths(opening.frames), ...opening.answers.map((time) => time / 1000)),
    hovering,
    panning,
    selected,
    cancel: untilDone(await read(user), "pointerup"),
  };
}

/** A person holds a button for some frames, so the wait for its effect begins with the release. */
async function press(user: User, name: string, role = "button"): Promise<void> {
  const [x, y] = await user.centre(role, name);
  await user.page.mouse.move(x, y);
  await user.page.mouse.down();
  await user.settle();
  await user.page.mouse.up();
}

/** Works every slider, choice and button of every step. Gives the waits for the picture and for the workers. */
async function lessons(): Promise<object> {
  const waits: Record<string, number[]> = {};
  for (const name of readdirSync("assets/lessons")) {
    const steps = readFileSync(`assets/lessons/${name}`, "utf8").split(/^## /m).slice(1);
    const user = await arrive();
    await user.page.setViewportSize({ width: 1280, height: 1000 });
    for (const [index, step] of steps.entries()) {
      await user.page.goto(`${pageAddress}#lesson=${name.replace(".md", "")}&step=${index + 1}`);
      await user.sees(`step ${index + 1} of`);
      await user.idle();
      for (const [control] of step.matchAll(/(?<=```control\n).*?(?=```)/gs)) {
        const label = /^label: (.*)$/m.exec(control)?.[1] ?? "";
        const choice = [...control.matchAll(/^choice: .*\| (.*)$/gm)][1]?.[1];
        if (control.includes("data.matrix")) await user.slide("Between groups 0 and 1", 0.15);
        else if (control.includes("from:")) await user.slide(label, 0.45);
        else await press(user, choice ?? label);
        await user.idle();
        const kept = await read(user);
        waits[`${name}, step ${index + 1}, ${label}`] = [
          untilDone(kept, "pointerup"),
          Math.max(0, (kept.inputs.message ?? 0) - (kept.inputs.pointerup ?? 0)) / 1000,
        ];
      }
    }
    await user.leave();
  }
  return waits;
}

/** For each link to a generator and a method, the wait until the result is laid out. */
async function links(fragments: string[]): Promise<number[]> {
  const waits = [];
  const user = await arrive();
  user.page.setDefaultTimeout(600_000);
  for (const fragment of fragments) {
    await user.page.evaluate(
      (hash) => ((log.frames = []), (log.inputs = {}), (location.hash = hash)),
      fragment,
    );
    await user.page.waitForFunction(() => "hashchange" in log.inputs);
    await user.idle();
    waits.push(untilDone(await read(user), "hashchange"));
  }
  return waits;
}

/** Files to drop, and the role and name of each control to click once they are open. */
interface Chore {
  files: string[];
  clicks: [string, string][];
  saves: boolean;
}

/** The wait for the work of each chore's last click or, if it has none, for the reading. */
async function chores(list: Chore[]): Promise<number[]> {
  const waits = [];
  let user: User | undefined;
  for (const [index, { files, clicks, saves }] of list.entries()) {
    if (!user || String(files) !== String(list[index - 1]?.files)) {
      await user?.leave();
      user = await arrive();
      await user.page.setViewportSize({ width: 1280, height: 1000 });
      await user.settle();
      await user.drop(...files);
      await user.find("button", "Export").waitFor();
    }
    for (const [role, name] of clicks) {
      await user.idle();
      await press(user, name, role);
    }
    if (clicks.length > 0) await user.idle();
    if (saves)
      await user.page.waitForFunction(() => (log.inputs.download ?? 0) > (log.inputs.pointerup ?? 0));
    const reading = ({ status }: Frame) => status.startsWith("Working: Reading");
    const kept = await read(user);
    if (saves) waits.push(((kept.inputs.download ?? NaN) - (kept.inputs.pointerup ?? NaN)) / 1000);
    else waits.push(clicks.length > 0 ? untilDone(kept, "pointerup") : untilDone(kept, "drop", reading));
  }
  return waits;
}

const [task = "", ...rest] = process.argv.slice(2);
const tasks: Record<string, (first: string) => Promise<object>> = {
  large,
  lessons,
  links: () => links(rest),
  chores: (text) => chores(JSON.parse(text)),
};
console.log(JSON.stringify(await tasks[task]?.(rest[0] ?? "")));
await browser.close();
