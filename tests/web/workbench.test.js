// Selecting, editing and comparing.
import assert from "node:assert/strict";
import { userTest } from "./support.js";

userTest("the legend, the matrix, the table, the search and the lasso share one selection", async (user) => {
  await user.openSample("College football");
  await user.click("button", "Group 1");
  assert.match(await user.text(), /Density: .*Conductance: .*% here/s);
  const size = Number(await user.find("button", "Group 1").getAttribute("aria-description"));
  await user.click("tab", "Table");
  await user.click("checkbox", "Only selected");
  await user.sees(`${size} of 115 rows`);
  await user.page.keyboard.press("Control+c");
  await user.settle();
  assert.equal((await user.clipboard()).trimEnd().split("\n").length, size + 1);
  await user.click("checkbox", "Only selected");
  await user.click("button", "Sort by Ties");
  await user.type("Search the table", "conn");
  await user.click("option", "Connecticut");
  await user.sees("Tied to 7 nodes");

  await user.click("tab", "Matrix");
  const matrix = await user.find("img", /adjacency matrix/).boundingBox();
  await user.clickAt([matrix.x + matrix.width / 2 - matrix.height / 2 + 45, matrix.y + 45]);
  assert.equal(await user.find("button", "Group 0").getAttribute("aria-current"), "true");

  await user.click("tab", "Network");
  await user.type("Find a node", "rice");
  await user.sees("conference: Western Athletic");
  const [x, y] = await user.centre("button", "Node Rice");
  await user.page.keyboard.press("Escape");
  await user.click("button", "Select with a lasso");
  await user.drag([x - 9, y - 9], [x + 9, y - 9], [x + 9, y + 9], [x - 9, y + 9]);
  await user.find("heading", "Rice").waitFor();
});

userTest("a graph is drawn by hand, its scores follow, and all of it can be undone", async (user) => {
  await user.click("button", "Draw one");
  const places = [
    [500, 250],
    [600, 200],
    [620, 330],
    [750, 300],
    [850, 230],
    [850, 380],
  ];
  for (const place of places) await user.clickAt(place);
  for (const [from, to] of [
    [0, 1],
    [1, 2],
    [0, 2],
    [2, 3],
    [3, 4],
    [4, 5],
    [3, 5],
  ])
    await user.drag(places[from], places[to]);
  await user.sees("6 nodes, 7 edges");
  await user.click("button", "Select with a box");
  await user.drag([700, 170], [900, 420]);
  await user.click("button", "Move to");
  await user.click("menuitem", "A new group");
  assert.match(await user.text(), /Modularity: 0\.357 \(\+0\.36\)\nDescription length: /); // It is 5/14.
  await user.click("button", "Erase nodes and edges");
  await user.clickAt([685, 315]);
  await user.sees("Modularity: 0.5 ");
  await user.clickAt(places[0]);
  await user.sees("5 nodes, 4 edges");
  await user.page.keyboard.press("Control+z");
  await user.click("button", "Undo");
  await user.sees("6 nodes, 7 edges");
  await user.page.keyboard.press("Control+Shift+z");
  await user.sees("6 nodes, 6 edges");
});

userTest("a dragged node that is pinned stays put through a new layout", async (user) => {
  await user.openSample("Karate club");
  await user.drag(await user.centre("button", "Node 12"), [400, 150]);
  await user.click("button", "Node 12");
  await user.click("button", "Pin in place");
  await user.page.keyboard.press("Escape");
  const other = await user.centre("button", "Node Mr. Hi");
  await user.click("button", "Look");
  await user.click("menuitem", "Forces alone");
  await user.idle();
  const [x, y] = await user.centre("button", "Node 12");
  assert.ok(Math.hypot(x - 400, y - 150) < 2);
  assert.notDeepEqual(await user.centre("button", "Node Mr. Hi"), other);
});

userTest("filtering, collapsing and opening a group each lead back to the whole", async (user) => {
  await user.openSample("Political books");
  const back = async () => {
    await user.click("button", "Back to Political books");
    await user.sees("105 nodes, 441 edges");
  };
  await user.click("button", "Filter");
  await user.choose("Attribute", "leaning");
  await user.click("checkbox", "liberal");
  await user.click("button", "Keep this part");
  await user.sees("43 nodes");
  await back();
  await user.click("button", "Look");
  await user.choose("Colour by", "leaning");
  await user.page.keyboard.press("Escape");
  await user.click("button", "Collapse");
  await user.sees("3 nodes, 6 edges");
  await user.find("button", "Node neutral").waitFor();
  await back();
  await user.click("button", "Group 0");
  const size = await user.find("button", "Group 0").getAttribute("aria-description");
  await user.click("button", "Open alone");
  await user.sees(`${size} nodes`);
  await back();
});

userTest("runs are swept, checked for stability, and compared", async (user) => {
  await user.openSample("College football");
  await user.click("tab", "Compare");
  await user.click("button", /^Select the \d+ nodes? that differ/);
  await user.find("button", "Select none").waitFor();
  await user.chooseMethod("Leiden");
  await user.click("button", "Go further");
  const study = async (name, verdict) => {
    await user.scrollTo("button", name, [150, 500]);
    await user.click("button", name);
    await user.sees(verdict);
  };
  await study("Check stability over 20 seeds", /^Over 20 seeds/);
  await study("Sweep the resolution", /^Of 15 values of resolution/);
  const figure = await user.find("img", /^Sweep over resolution/).boundingBox();
  await user.clickAt([figure.x + 0.3 * figure.width, figure.y + 0.3 * figure.height]);
  await user.find("heading", /^Leiden, resolution/).waitFor();
  await user.click("button", "Compare all methods");
  await user.find("heading", "Comparison").waitFor();
  await user.find("option", /leiden/i).waitFor();
});

userTest("time plays on a steady layout, and a ribbon selects its nodes", async (user) => {
  await user.page.goto(
    `${user.page.url()}#data.generator=edited&data.nodes=90&data.steps=6&method=multislice`,
  );
  await user.find("tab", /^Multislice/).waitFor();
  await user.idle();
  const node = await user.find("button", /^Node /).getAttribute("aria-label");
  const place = await user.centre("button", node);
  await user.slide("Time", 0);
  await user.sees("(1 of 6)");
  await user.click("button", "Play");
  await user.sees("(6 of 6)");
  assert.deepEqual(await user.centre("button", node), place);
  assert.match(String((await user.exported(/^Groups/)).bytes), /^node,time,group\n/);
  await user.click("tab", "Figures");
  const { x, y, width, height } = await user.find("img", /^Flows between groups/).boundingBox();
  await user.clickAt([x + 0.12 * width, y + 0.2 * height]);
  await user.find("button", "Select none").waitFor();
});
