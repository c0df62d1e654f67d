// Drives the built page from file:// with real input events. Controls are found by their twins for screen
// readers, and then clicked on the canvas.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const pageAddress = pathToFileURL(resolve("build/web/mesoscope.html")).href;

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-background-networking",
      "--disable-quic",
    ],
  });
}

export class User {
  faults = [];
  /** @type {import("playwright-core").Page} */
  page;

  /** A new profile with the page open. `options` are Playwright's for a context. */
  static async arrive(
    browser,
    /** @type {{ address?: string, prepare?: () => void }} */ {
      address = pageAddress,
      prepare,
      ...options
    } = {},
  ) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      offline: true,
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(60_000);
    if (prepare) await context.addInitScript(prepare);
    const user = new User();
    user.page = await context.newPage();
    user.page.on("pageerror", (error) => user.faults.push(String(error)));
    user.page.on("console", (message) => {
      if (message.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(message.text()))
        user.faults.push(message.text());
    });
    context.on(
      "request",
      (request) => /^(file|blob|data):/.test(request.url()) || user.faults.push(`asked for ${request.url()}`),
    );
    await user.page.goto(address);
    await user.find("button", "Help").waitFor();
    return user;
  }

  /** Fails if the page has logged an error or asked the network for anything. */
  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }

  find(role, name) {
    return this.page.getByRole(role, { name, exact: true }).first();
  }

  /** Waits until the page has stopped drawing. */
  async settle() {
    await this.page.locator("body[aria-busy=false]").waitFor({ state: "attached" });
  }

  /** Waits until no job is running either. */
  async idle() {
    await this.settle();
    await this.page.waitForFunction(
      () =>
        document.body.ariaBusy === "false" &&
        !document.getElementById("status").textContent.startsWith("Working"),
    );
  }

  async sees(text) {
    await this.page.locator("#mirror").getByText(text).first().waitFor();
  }

  async text() {
    await this.settle();
    return (await this.page.locator("#mirror > p, #mirror > h2").allTextContents()).join("\n");
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The strong colours that cover some pixels each in the middle of the window. */
  async colours() {
    await this.settle();
    const shot = await this.page.screenshot({ clip: await this.page.getByRole("img").first().boundingBox() });
    const found = await this.page.evaluate(
      async (bytes) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
        pen.drawImage(image, 0, 0);
        const counts = new Map();
        for (const pixel of new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer))
          counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
        const channels = (pixel) => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];
        const strong = (pixel) => Math.max(...channels(pixel)) - Math.min(...channels(pixel)) > 60;
        return [...counts].filter(([pixel, count]) => count > 40 && strong(pixel)).map(([pixel]) => pixel);
      },
      [...shot],
    );
    return new Set(found);
  }

  async centre(role, name) {
    await this.find(role, name).waitFor();
    await this.settle();
    const { x, y, width, height } = await this.find(role, name).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async clickAt([x, y]) {
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async click(role, name) {
    await this.clickAt(await this.centre(role, name));
  }

  /** Turns the wheel over a point until a control is in view. */
  async scrollTo(role, name, over) {
    await this.page.mouse.move(...over);
    for (let turn = 0; turn < 60; turn++) {
      await this.settle();
      if (
        (await this.find(role, name).count()) > 0 &&
        (await this.find(role, name).boundingBox()).height > 20
      )
        return;
      await this.page.mouse.wheel(0, 200);
      await this.page.waitForTimeout(30);
    }
    assert.fail(`${role} "${name}" never came into view`);
  }

  async choose(list, option) {
    await this.click("combobox", list);
    await this.click("option", option);
  }

  async type(field, text) {
    await this.click("textbox", field);
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
    await this.settle();
  }

  async drag(from, ...through) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    for (const point of through) {
      await this.settle();
      await this.page.mouse.move(...point, { steps: 2 });
    }
    await this.settle();
    await this.page.mouse.up();
    await this.settle();
  }

  /** Clicks a slider at a share of its length. */
  async slide(label, share) {
    await this.find("slider", label).waitFor();
    const { x, y, width, height } = await this.find("slider", label).boundingBox();
    await this.clickAt([x + 8 + share * (width - 16), y + height / 2]);
    await this.idle();
  }

  async openSample(title) {
    await this.scrollTo("button", title, [60, 400]);
    await this.click("button", title);
    await this.find("button", "Export").waitFor();
    await this.idle();
  }

  /** Drops files from the disk on the page, as a file manager would. */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: files.map((file) => resolve(file)), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
  }

  async chooseMethod(title) {
    await this.click("combobox", "Method");
    await this.scrollTo("button", title, [640, 400]);
    await this.click("button", title);
  }

  /** Does something that saves a file, and returns its name, path and bytes. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = await download.path();
    return { name: download.suggestedFilename(), path, bytes: readFileSync(path) };
  }

  async exported(item) {
    await this.click("button", "Export");
    return this.download(() => this.click("menuitem", item));
  }
}
