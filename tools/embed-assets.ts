// Writes the C++ source that defines find_asset(). Usage: embed-assets.ts fonts|window OUTPUT
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname } from "node:path";

type Subset = (font: Buffer, text: string, options: { dropTables: string[] }) => Promise<Buffer>;
const subsetFont = createRequire(import.meta.url)("subset-font") as Subset;
// Nothing here shapes text, so ligatures and kerning would be dead weight.
const plain = { dropTables: ["GSUB", "GPOS", "GDEF"] };

// Latin, Greek, Cyrillic, punctuation, arrows and mathematical signs. Other scripts come from the
// user's own fonts.
const textRanges: [number, number][] = [
  [0x20, 0x24f],
  [0x370, 0x45f],
  [0x2010, 0x209c],
  [0x2190, 0x2195],
  [0x2200, 0x22c5],
];

async function textFont(face: string): Promise<Buffer> {
  const codes = textRanges.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, offset) => first + offset),
  );
  const font = readFileSync(`node_modules/@expo-google-fonts/inter/${face}/Inter_${face}.ttf`);
  return subsetFont(font, String.fromCodePoint(...codes), plain);
}

function literal(bytes: Buffer): string {
  const escaped = Array.from(bytes, (byte) => `\\${byte.toString(8)}`).join("");
  return `std::string_view("${escaped}", ${bytes.length})`;
}

const [set, output = ""] = process.argv.slice(2);
const assets = new Map<string, Buffer>([
  ["fonts/regular.ttf", await textFont("400Regular")],
  ["fonts/bold.ttf", await textFont("600SemiBold")],
]);

if (set === "window") {
  const icons = readFileSync("web/ui/kit/icons.hpp", "utf8").matchAll(/\\u([0-9a-f]{4})/g);
  const characters = String.fromCodePoint(...Array.from(icons, ([, code = ""]) => parseInt(code, 16)));
  const iconFont = readFileSync("node_modules/lucide-static/font/lucide.ttf");
  assets.set("fonts/icons.ttf", await subsetFont(iconFont, characters, plain));
  assets.set("notices.txt", Buffer.from(readFileSync("docs/notices.md", "utf8").replace(/^#+ /gm, "")));
  const lessons: string[] = [];
  for (const path of readdirSync("assets", { recursive: true, encoding: "utf8" }).sort()) {
    if (!/^(samples|lessons)\/[^/]+\.\w+$/.test(path) || path.endsWith("README.md")) continue;
    assets.set(path, readFileSync(`assets/${path}`));
    if (path.startsWith("lessons/")) lessons.push(basename(path, ".md"));
  }
  assets.set("lessons", Buffer.from(lessons.join("\n")));
}

const cases = [...assets].map(([path, bytes]) => `  if (path == "${path}") return ${literal(bytes)};`);
mkdirSync(dirname(output), { recursive: true });
writeFileSync(
  output,
  `#include "assets/assets.hpp"
std::string_view mesoscope::find_asset(std::string_view path) {
${cases.join("\n")}
  return {};
}
`,
);
