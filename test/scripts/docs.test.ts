import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import provider from "../../provider/provider";
import { docsFolder, referencePages, SECTIONS } from "../../scripts/docs/pages";

const pages = readdirSync(docsFolder, { recursive: true }).filter((path) => path.endsWith(".md"));
const read = (path) => readFileSync(join(docsFolder, path), "utf8");

test("the reference pages are what `npm run docs` writes", () => {
  const generated = pages.filter((path) => path === "index.md" || dirname(path) in SECTIONS);
  expect(Object.fromEntries(generated.map((path) => [path, read(path)]))).toEqual(referencePages(provider));
});

test("every link in the manual leads to a file", () => {
  const links = [...pages, "../README.md", "../CONTRIBUTING.md"].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => ({ page, target })),
  );
  expect(links.length).toBeGreaterThan(30);
  expect(links.filter(({ page, target }) => !existsSync(join(docsFolder, dirname(page), target)))).toEqual([]);
});

test("no page installs the package by its name, which is in no registry", () => {
  const byName =
    /npm (install|i|add) (.* )?terraform-provider-ironic(@\S*)?(\s|`|$)(?!install)|npx terraform-provider-ironic/m;
  expect([...pages, "../README.md"].filter((page) => byName.test(read(page)))).toEqual([]);
});
