import { after, test } from "node:test";
import { json, scratch } from "../cli/support.js";
import { launch, User } from "./user.js";

export const browser = await launch();
after(() => browser.close());

/** A test in which someone arrives at the page afresh. `options` are those of `User.arrive`. */
export function userTest(name, body, options) {
  test(name, async () => {
    const user = await User.arrive(browser, options);
    try {
      await body(user);
    } catch (error) {
      await user.page.screenshot({ path: `build/failed ${name}.png` }).catch(() => {});
      await user.page.context().close();
      throw error;
    }
    await user.leave();
  });
}

/** Too large to be drawn shape by shape. */
export function largeNetwork() {
  const path = scratch("large.csv");
  json([
    "generate",
    "sbm",
    "--nodes",
    "6000",
    "--k",
    "12",
    "--inside",
    "0.03",
    "--between",
    "0.0003",
    "-o",
    path,
  ]);
  return path;
}
