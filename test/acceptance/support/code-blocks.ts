import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../../../scripts/setup/project";

/** The fenced blocks of a Markdown page, each with the line of its fence, and without the indentation of a list item. */
export function codeBlocks(page: string) {
  return [...page.matchAll(/^( *)```(\w*)\n(.*?)^\1```/gms)].map(({ 1: indent, 2: language, 3: code, index }) => ({
    language,
    code: code.replace(new RegExp(`^${indent}`, "gm"), ""),
    line: page.slice(0, index).split("\n").length,
  }));
}

/** A guide's one block of commands that has this text. */
export function commandsIn(guide: string, text: string): string {
  const blocks = codeBlocks(readFileSync(join(projectRoot, `docs/guides/${guide}.md`), "utf8"));
  const matching = blocks.filter(({ language, code }) => language === "sh" && code.includes(text));
  expect(matching).toHaveLength(1);
  return matching[0].code.trimEnd();
}
