import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CAPABILITIES, firstReleaseThatCan, PLAIN_NAMES } from "../../lib/ironic/model";
import { DEPLOYMENT_FIELDS } from "../../lib/ironic/model/deployment/fields";
import { ALLOCATION_ARGUMENTS } from "../../lib/ironic/planner";
import provider from "../../provider/provider";
import { frontMatterOf, guideFiles } from "../../scripts/docs/guides";
import { docsFolder, referencePages, SECTIONS } from "../../scripts/docs/pages";

const pages = readdirSync(docsFolder, { recursive: true }).filter((path) => path.endsWith(".md"));
const read = (path) => readFileSync(join(docsFolder, path), "utf8");

test("the reference pages are what `npm run docs` writes", () => {
  const generated = pages.filter((path) => path === "index.md" || dirname(path) in SECTIONS);
  expect(Object.fromEntries(generated.map((path) => [path, read(path)]))).toEqual(referencePages(provider));
});

test("every link in the manual leads to a file", () => {
  const links = [...pages, "../README.md", "../CONTRIBUTING.md", "../CHANGELOG.md"].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => ({ page, target })),
  );
  expect(links.length).toBeGreaterThan(30);
  expect(links.filter(({ page, target }) => !existsSync(join(docsFolder, dirname(page), target)))).toEqual([]);
});

test("every link to a heading finds it", () => {
  const anchorsOf = (page) =>
    [
      ...read(page)
        .replace(/^```.*?^```/gms, "")
        .matchAll(/^#+ (.*)/gm),
    ].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = [...pages, "../README.md", "../CONTRIBUTING.md", "../CHANGELOG.md"].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)/g)].map(([, file, anchor]) => ({
      page,
      target: file ? join(dirname(page), file) : page,
      anchor,
    })),
  );
  expect(links.length).toBeGreaterThan(30);
  expect(links.filter(({ target, anchor }) => !anchorsOf(target).includes(anchor))).toEqual([]);
});

test("the README links to every page that is written by hand", () => {
  const written = pages.filter((page) => ["guides", "reference"].includes(dirname(page)));
  expect(written.filter((page) => !read("../README.md").includes(`(docs/${page})`))).toEqual([]);
});

test("the guides have at most 16,000 words", () => {
  expect(guideFiles().flatMap((file) => read(`guides/${file}`).match(/\S+/g)).length).toBeLessThanOrEqual(16_000);
});

test("the library's reference names the fields of nodes, deployments and allocations", () => {
  const [, section] = /^## Request fields(.*?)^## /ms.exec(read("reference/library.md"));
  const fields = [...PLAIN_NAMES, ...Object.keys(DEPLOYMENT_FIELDS), ...ALLOCATION_ARGUMENTS];
  expect(fields.filter((name) => !section.includes(`\`${name}\``))).toEqual([]);
});

test.each([
  ["no front matter", "# Title\n", "page_title"],
  ["an unknown subcategory", "---\npage_title: A\nsubcategory: Other\ndescription: B\n---\n", "subcategory"],
])("a guide with %s is refused by name", (_fault, text, field) => {
  expect(() => frontMatterOf("new.md", text)).toThrow(new RegExp(`docs/guides/new.md.*${field}`, "s"));
});

test("no page installs the package by its name, which is in no registry", () => {
  const byName =
    /npm (install|i|add) (.* )?terraform-provider-ironic(@\S*)?(\s|`|$)(?!install)|npx terraform-provider-ironic/m;
  expect([...pages, "../README.md"].filter((page) => byName.test(read(page)))).toEqual([]);
});

test("the manual's table of Ironic's releases is the one that plans go by", () => {
  const rows = [...read("reference/limits.md").matchAll(/^\| (.*?) +\| ((?:\S+ \(Ironic |API ).*?) +\|/gm)];
  const wanted = Object.keys(CAPABILITIES).map((name) => [name, firstReleaseThatCan(name)]);
  expect(rows.map((row) => row.slice(1))).toEqual(wanted);
});
