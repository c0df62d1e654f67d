// Prints docs/methods.md from the catalogue. Usage: method-reference.ts MESOSCOPE
import type { Generator, Method, Parameter } from "../web/api/results.ts";
import { readCatalogue } from "./catalogue.ts";

const { methods, generators, reading } = readCatalogue(process.argv[2] ?? "");
const plain = (text: string) => text.replace(/[\\|*_<]/g, "\\$&");

function settings(parameters: Parameter[]): string {
  if (parameters.length === 0) return "It has no settings.";
  const rows = parameters.map(({ flag, type, expects, help, default: usual }) => {
    const takes = type === "boolean" ? "no value" : expects;
    return `| \`${flag}\` | ${plain(takes)} | ${plain(String(usual ?? ""))} | ${plain(help)} |`;
  });
  return ["| Flag | Takes | Default | What it does |", "|---|---|---|---|", ...rows].join("\n");
}

function methodSection({ id, title, summary, inputs, departures, references, parameters }: Method): string[] {
  const papers = references.map(({ citation, doi }) => `- ${plain(citation)}${doi && ` doi:${plain(doi)}`}`);
  return [
    `### ${id}`,
    `**${title}.** ${plain(summary)} Input: ${inputs.join(" or ")}.`,
    settings(parameters),
    departures && `Departures: ${plain(departures)}`,
    papers.join("\n"),
  ];
}

function generatorSection({ id, title, summary, parameters }: Generator): string[] {
  return [`### generate ${id}`, `**${title}.** ${plain(summary)}`, settings(parameters)];
}

const questions = [...new Set(methods.map(({ question }) => question))];
const answering = (question: string) => methods.filter((method) => method.question === question);
const blocks = [
  "# Method reference",
  "`./run docs` writes this page from the catalogue, so change a method's declaration and not this text. In JavaScript, links and lessons a setting is named like its flag, with `_` for `-`.",
  questions
    .map(
      (question) =>
        `- ${question} ${answering(question)
          .map(({ id }) => `[${id}](#${id})`)
          .join(", ")}`,
    )
    .join("\n"),
  ...questions.flatMap((question) => [`## ${question}`, ...answering(question).flatMap(methodSection)]),
  "## Generators",
  ...generators.flatMap(generatorSection),
  "## Reading flags",
  settings(reading),
];
console.log(blocks.filter(Boolean).join("\n\n"));
