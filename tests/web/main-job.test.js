// From a file to its groups, its table and its figure.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { json, mesoscope, sample, scratch } from "../cli/support.js";
import { largeNetwork, userTest } from "./support.js";

const football = ["assets/samples/football.nodes.csv", "assets/samples/football.edges.csv"];

userTest("a dropped file is clustered and drawn, and its groups equal the command line's", async (user) => {
  await user.drop(...football);
  await user.sees("115 nodes, 613 edges");
  await user.idle();
  assert.ok((await user.colours()).size >= 9, "the picture has the groups' colours");
  await user.choose("Score against", "conference");
  await user.chooseMethod("Leiden");
  await user.click("button", "Run");
  await user.idle();
  assert.ok(Number(/\(NMI\): ([\d.]+)/.exec(await user.text())[1]) >= 0.85);
  const { bytes } = await user.exported(/^Groups/);
  const expected = scratch("groups.csv");
  json(["run", "leiden", ...sample("football"), "-o", expected]);
  assert.equal(String(bytes), readFileSync(expected, "utf8"));
});

userTest("the command that a run gives repeats it, with restarts spread over workers", async (user) => {
  const [chooser] = await Promise.all([
    user.page.waitForEvent("filechooser"),
    user.click("button", "Open a file"),
  ]);
  await chooser.setFiles("assets/samples/lesmis.edges.csv");
  await user.sees("77 nodes");
  await user.chooseMethod("Louvain");
  await user.type("Resolution", "2.5");
  await user.click("button", "More settings");
  await user.scrollTo("textbox", "Seed", [150, 500]);
  await user.type("Restarts", "5");
  await user.type("Seed", "9");

  await user.click("button", "Run");
  await user.idle();
  const { bytes } = await user.exported(/^Groups/);
  await user.scrollTo("button", "Cite and repeat", [1130, 620]);
  await user.click("button", "Cite and repeat");
  assert.match(await user.text(), /Blondel.*doi:/);
  await user.click("button", "Copy the command");
  const words = (await user.clipboard()).replace("lesmis", "assets/samples/lesmis").split(" ").slice(1);
  assert.equal(mesoscope([...words, "-o", scratch("again.csv")]).status, 0);
  assert.equal(String(bytes), readFileSync(scratch("again.csv"), "utf8"));
});

userTest("a large network is drawn while a method runs, and Cancel stops it", async (user) => {
  await user.drop(largeNetwork());
  await user.find("button", "Group 0").waitFor();
  await user.chooseMethod("Leiden");
  await user.click("button", "More settings");
  await user.type("Restarts", "99999");

  await user.click("button", "Run");
  await user.click("tab", "Matrix");
  assert.ok((await user.colours()).size >= 8);
  while (await user.find("button", "Cancel").count()) await user.click("button", "Cancel");
  await user.idle();
  assert.equal(await user.page.getByRole("tab", { name: /restarts/ }).count(), 0);
});

userTest(
  "a bad file names its line and leaves the open work; the preview mends a misreading",
  async (user) => {
    await user.openSample("Karate club");
    await user.drop("tests/data/inputs/bad_weight.csv");
    await user.sees(/line 13/i);
    await user.click("button", "Cancel");
    await user.sees("34 nodes, 78 edges");

    await user.drop("tests/data/inputs/excel_unicode_text.txt");
    await user.sees(/"Encoding: UTF-16"/);
    await user.choose("Encoding", "UTF-16");
    await user.sees("São Tomé");
    await user.click("button", "Read it so");
    await user.sees("5 nodes, 5 edges, undirected, weighted");
    await user.click("button", "How it was read");
    await user.choose("Directed", "Yes");
    await user.page
      .getByRole("combobox", { name: /^Role of/ })
      .nth(2)
      .waitFor();
    await user.choose(
      await user.page
        .getByRole("combobox", { name: /^Role of/ })
        .nth(2)
        .getAttribute("aria-label"),
      /not used|unused/i,
    );
    await user.click("button", "Read it so");
    await user.sees(/^5 nodes, 5 edges, directed$/);
  },
);

userTest("pasted cells open, and odd names stay text on screen and in every export", async (user) => {
  await user.page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    "from\tto\n<script>\t%s\n=1+1\t%s\n=1+1\t明子\n明子\ta##b\n",
  );
  await user.page.keyboard.press("Control+v");
  await user.sees("5 nodes, 4 edges");
  await user.idle();
  for (const name of ["<script>", "%s", "=1+1", "明子", "a##b"])
    await user.find("button", `Node ${name}`).waitFor();
  for (const item of ["Picture as SVG", "Report of this run"]) {
    const text = String((await user.exported(item)).bytes);
    assert.ok(text.includes("&#60;script&#62;") && text.includes("明子") && !text.includes("<script"), item);
  }
  assert.doesNotMatch(String((await user.exported(/^Groups/)).bytes), /^"?=/m);
});

userTest("pictures are exported as they are shown, with the user's names for the groups", async (user) => {
  await user.openSample("College football");
  await user.click("button", "Group 1");
  await user.type("Name of the group", "Σύλλογος one");
  await user.page.keyboard.press("Escape");
  for (const tab of ["Network", "Matrix"]) {
    await user.click("tab", tab);
    const { name, bytes } = await user.exported("Picture as SVG");
    assert.equal(name, `College football-${tab.toLowerCase()}.svg`);
    assert.ok(String(bytes).includes("Σύλλογος one"));
  }
  await user.click("tab", "Network");
  const { x, y, height } = await user.find("img", "The network, 115 nodes").boundingBox();
  const [nodeX, nodeY] = await user.centre("button", /^Node /);
  const circles = [
    ...String((await user.exported("Picture as SVG")).bytes).matchAll(/cx="([\d.]+)" cy="([\d.]+)"/g),
  ];
  assert.ok(circles.some(([, cx, cy]) => Math.hypot(cx - (nodeX - x), cy - (nodeY - y)) < 0.5));
  const png = (await user.exported("Picture as PNG")).bytes;
  assert.deepEqual([String(png.subarray(1, 4)), png.readUInt32BE(20)], ["PNG", 2 * height]);
});

userTest("every sample opens with a verdict and a picture", async (user) => {
  for (const { title } of JSON.parse(readFileSync("assets/samples/samples.json", "utf8"))) {
    await user.openSample(title);
    assert.match(await user.page.locator("#status").textContent(), /^Automatic.*\.$/, title);
    assert.ok((await user.colours()).size > 0, title);
    await user.click("button", "Mesoscope: first screen");
  }
});
