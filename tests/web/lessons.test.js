// Lessons, links and saved pages.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { json, scratch } from "../cli/support.js";
import { browser, userTest } from "./support.js";
import { pageAddress, User } from "./user.js";

const text = [240, 400];

async function press(user, label) {
  await user.idle();
  await user.scrollTo("button", label, text);
  await user.click("button", label);
  await user.idle();
}

async function check(user, verdict) {
  await press(user, "Check");
  await user.sees(verdict);
}

userTest("the first lesson is played by clicks, remembered, and ends in the workbench", async (user) => {
  await user.click("button", /^New to this/);
  await user.click("button", "1. What is a community?");
  await check(user, /^Not yet/);
  const officers = readFileSync("assets/samples/karate.nodes.csv", "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(","))
    .filter(([, , club]) => club !== "Mr. Hi");
  for (const [, label] of officers) {
    // A crowded name is left out of the picture, and the split is good enough without it.
    if (await user.find("button", `Node ${label}`).count()) await user.click("button", `Node ${label}`);
  }
  await check(user, /^Right/);

  await press(user, "Next");
  await user.scrollTo("textbox", "Your answer", text);
  await user.type("Your answer", "0.5");
  await user.sees(/^Not yet/);
  await user.type("Your answer", "0,358");
  await user.sees(/^Right/);

  await press(user, "Next");
  await user.click("button", "One step on");
  await user.sees(/^Step 1 of/);
  await user.slide("Step of the algorithm", 1);
  await check(user, /^Right/);

  await user.page.reload();
  await user.sees("step 3 of 7");
  await press(user, "Next");
  await user.slide("Resolution", 0.14);
  await check(user, /^Right/);
  await press(user, "Next");
  await press(user, "Perfectly");
  await user.sees(/^Not yet/);
  await press(user, /^Closely/);
  await user.sees(/^Right/);

  const answers = String((await user.download(() => user.click("button", "My answers"))).bytes);
  assert.ok(answers.includes("5 of 8 questions") && answers.includes("<svg"));
  await press(user, "Next");
  await press(user, "Next");
  await user.click("button", "Open in the workbench");
  await user.sees(/^200 nodes/);
});

userTest(
  "a teacher's lesson runs, a mistake in it gets its line, and a saved page opens offline",
  async (user) => {
    const [lesson] = /(?<=````markdown\n).*?(?=````)/s.exec(readFileSync("docs/lessons.md", "utf8"));
    await user.openSample("College football");
    await user.drop(scratch("wrong.md", lesson.replace("method: leiden", "method: leyden")));
    await user.sees(`Line ${lesson.split("\n").indexOf("method: leiden") + 1}: There is no method`);
    await user.drop(
      scratch("mine.md", `${lesson}\n<script>document.title = "ran"</script> <img src="x.png">\n`),
    );
    await user.scrollTo("button", "Check", text);
    const { bytes } = await user.download(() => user.click("button", "Save as page"));

    const student = await User.arrive(browser, {
      address: pathToFileURL(scratch("handout.html", bytes)).href,
    });
    await student.find("img", "The network, 105 nodes").waitFor();
    await student.page.mouse.move(...text);
    await student.page.mouse.wheel(0, 2000);
    await student.sees("<script>");
    assert.match(await student.page.title(), /^Political books/);
    await student.click("button", "Leave the lesson");
    await student.sees("115 nodes, 613 edges");
    await student.find("tab", /^Automatic/).waitFor();
    await student.leave();
  },
);

userTest(
  "a link gives everyone the run that the command line gives",
  async (user) => {
    json(["generate", "lfr", "--nodes", "500", "--seed", "4", "-o", scratch("linked.mesoscope")]);
    const { scores } = json([
      "run",
      "louvain",
      scratch("linked.mesoscope"),
      "--resolution",
      "3",
      "--seed",
      "2",
    ]);
    await user.find("tab", `Louvain, resolution 3, seed 2 · ${scores.groups} groups`).waitFor();
    assert.equal(await user.find("combobox", "Method").getAttribute("aria-description"), "Louvain");
    await user.click("button", "Export");
    await user.click("menuitem", "Copy a link");
    assert.equal(await user.clipboard(), user.page.url());
  },
  {
    address: `${pageAddress}#data.generator=lfr&data.nodes=500&data.seed=4&method=louvain&resolution=3&seed=2`,
  },
);
