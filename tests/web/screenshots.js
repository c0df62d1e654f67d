// Makes the pictures of the README and the guide. `./run docs` calls it.
import { launch, pageAddress, User } from "./user.js";

const browser = await launch();
const arrive = (options) => User.arrive(browser, { viewport: { width: 1280, height: 760 }, ...options });
async function shoot(user, name) {
  await user.page.mouse.move(700, 25);
  await user.idle();
  await user.page.screenshot({ path: `docs/images/${name}.png` });
}

let user = await arrive();
await shoot(user, "first-screen");
await user.drop("assets/samples/football.edges.csv", "assets/samples/football.nodes.csv");
await user.find("tab", /^Automatic/).waitFor();
await shoot(user, "verdict");
await user.click("button", "How it was read");
await user.find("button", "Read it so").waitFor();
await shoot(user, "reading");
await user.page.keyboard.press("Escape");
await user.click("tab", "Matrix");
await user.click("button", "Group 2");
await shoot(user, "selection");
await user.page.keyboard.press("Escape");
await user.click("tab", "Compare");
await shoot(user, "compare");

user = await arrive({ address: `${pageAddress}#data.generator=edited&method=multislice` });
await user.find("tab", /^Multislice/).waitFor();
await user.click("tab", "Figures");
await shoot(user, "time");

user = await arrive({ address: `${pageAddress}#lesson=2-embeddings&step=7`, colorScheme: "dark" });
await user.idle();
await user.click("button", "Gaussian mixture");
await shoot(user, "lesson");
await browser.close();
