// Nothing is lost, and it works on any machine.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { json, scratch } from "../cli/support.js";
import { largeNetwork, userTest } from "./support.js";

async function nameAGroup(user) {
  await user.openSample("College football");
  await user.click("button", "Group 0");
  await user.type("Name of the group", "Südost");
}

userTest("work comes back after a reload, and a saved project opens anywhere", async (user) => {
  await nameAGroup(user);
  const { bytes } = await user.download(() => user.page.keyboard.press("Control+s"));
  assert.equal(json(["info", scratch("saved.mesoscope", bytes)]).nodes, 115);
  await user.page.waitForTimeout(1500);
  await user.page.reload();
  await user.find("button", "Südost").waitFor();
  await user.click("button", "Mesoscope: first screen");
  await user.sees("Recent work");
  await user.drop(scratch("saved.mesoscope"));
  await user.find("button", "Südost").waitFor();
});

userTest(
  "with no storage, leaving unsaved work asks first",
  async (user) => {
    await nameAGroup(user);
    await user.sees(/cannot be kept on this device/);
    await user.click("button", "Mesoscope: first screen");
    await user.find("button", "Leave without saving").waitFor();
    const asked = user.page.waitForEvent("dialog");
    await user.page.close({ runBeforeUnload: true });
    assert.equal((await asked).type(), "beforeunload");
    await (await asked).accept();
  },
  {
    prepare: () => {
      for (const name of ["indexedDB", "localStorage"])
        Object.defineProperty(window, name, { get: () => undefined.refused });
    },
  },
);

userTest(
  "a lost graphics context and a failed worker each give a message and keep the work",
  async (user) => {
    await user.drop(largeNetwork());
    await user.find("button", "Group 0").waitFor();
    await user.idle();
    const graphics = await user.page.evaluateHandle(() =>
      document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"),
    );
    await graphics.evaluate((extension) => extension.loseContext());
    await user.page
      .getByRole("alert")
      .getByText(/graphics were interrupted/)
      .waitFor();
    await graphics.evaluate((extension) => extension.restoreContext());
    await user.sees(/graphics were reset/);
    assert.ok((await user.colours()).size >= 8);

    for (const worker of user.page.workers()) {
      await worker.evaluate(() => (self.onmessage = () => new ArrayBuffer(2 ** 52))).catch(() => {});
    }
    await user.click("button", "Run");
    await user.sees(/ran out of memory/);
    await user.find("button", "Group 0").waitFor();
  },
);

userTest("the keyboard alone opens a sample, and nothing is drawn while idle", async (user) => {
  const focused = () =>
    user.page.evaluate(
      () =>
        document.getElementById(document.querySelector("canvas").getAttribute("aria-activedescendant"))
          ?.ariaLabel,
    );
  for (let presses = 0; (await focused()) !== "Karate club"; presses++) {
    assert.ok(presses < 20);
    await user.page.keyboard.press("Tab");
    await user.settle();
  }
  await user.page.keyboard.press("Enter");
  await user.sees("34 nodes");
  await user.idle();
  await user.page.waitForTimeout(2000);
  const frames = await user.page.evaluate(async () => {
    let count = 0;
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => (count++, request(draw));
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return count;
  });
  assert.equal(frames, 0);
});

userTest(
  "on a dark tablet, fingers scroll, tap and pinch",
  async (user) => {
    const session = await user.page.context().newCDPSession(user.page);
    const touch = async (...moments) => {
      for (const [index, points] of moments.entries()) {
        const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
        await session.send("Input.dispatchTouchEvent", {
          type: index === 0 ? "touchStart" : "touchMove",
          touchPoints,
        });
        await user.page.waitForTimeout(50);
        await user.settle();
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await user.settle();
    };
    await user.find("button", "Light theme").waitFor();
    assert.equal(await user.page.evaluate(() => document.querySelector("canvas").width), 2 * 768);
    const [, before] = await user.centre("button", "Karate club");
    await touch([[300, 800]], [[300, 780]], [[300, 700]]);
    const [x, y] = await user.centre("button", "Karate club");
    assert.ok(y < before - 50, "it scrolls, and opens nothing");
    await user.page.touchscreen.tap(x, y);
    await user.find("button", "Node Mr. Hi").waitFor();
    await user.idle();
    const [leaderX, leaderY] = await user.centre("button", "Node Mr. Hi");
    await touch(
      [
        [520, 150],
        [560, 150],
      ],
      [
        [520, 150],
        [568, 150],
      ],
    );
    const [zoomedX, zoomedY] = await user.centre("button", "Node Mr. Hi");
    assert.ok(
      Math.abs(Math.hypot(zoomedX - 520, zoomedY - 150) / Math.hypot(leaderX - 520, leaderY - 150) - 1.2) <
        0.03,
    );
  },
  { viewport: { width: 768, height: 1024 }, deviceScaleFactor: 2, hasTouch: true, colorScheme: "dark" },
);

userTest(
  "200 runs do not grow the page's memory",
  async (user) => {
    await user.openSample("Political blogs");
    await user.chooseMethod("Leiden");
    await user.click("button", "Go further");
    const session = await user.page.context().newCDPSession(user.page);
    const afterRuns = async (twenties) => {
      for (let round = 0; round < twenties; round++) {
        await user.scrollTo("button", "Check stability over 20 seeds", [150, 500]);
        await user.click("button", "Check stability over 20 seeds");
        await user.sees(/^Over 20 seeds/);
        await user.click("button", "Undo");
      }
      await user.page.waitForTimeout(1000);
      await session.send("HeapProfiler.collectGarbage");
      const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
      const engine = await user.page.evaluate(() => window.engineMemory.buffer.byteLength);
      assert.ok(user.page.workers().length <= 8);
      return usedSize + backingStorageSize + engine;
    };
    const before = await afterRuns(2);
    assert.ok((await afterRuns(10)) < before + 1e6);
  },
  {
    prepare: () => {
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = async (...given) => {
        const instance = await instantiate(...given);
        window.engineMemory = Object.values(instance.exports).find(
          (each) => each instanceof WebAssembly.Memory,
        );
        return instance;
      };
    },
  },
);

userTest("the page is at most 4 MB gzipped", () => {
  assert.ok(gzipSync(readFileSync("build/web/mesoscope.html")).length <= 4e6);
});
