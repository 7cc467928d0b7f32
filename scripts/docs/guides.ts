import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { projectRoot } from "../setup/project";

const guidesFolder = join(projectRoot, "docs/guides");
const topicsFolder = join(projectRoot, "docs/reference");

/** What a reader has come to do, in the order of the manual. The registry groups the guides by these. */
const SUBCATEGORIES = ["Start", "First servers", "Live cluster", "Migrate", "Programs"] as const;

const frontMatter = z.strictObject({
  page_title: z.string().min(1),
  subcategory: z.enum(SUBCATEGORIES),
  description: z.string().min(1),
});

export function guideFiles(): string[] {
  return readdirSync(guidesFolder)
    .filter((file) => file.endsWith(".md"))
    .sort();
}

/** Throws unless the guide begins with the front matter that the registry needs to list it. */
export function frontMatterOf(file: string, text: string): z.infer<typeof frontMatter> {
  const [, yaml = ""] = /^---\n(.*?)\n---\n/s.exec(text) ?? [];
  const result = frontMatter.safeParse(parse(yaml) ?? {});
  if (result.success) return result.data;
  throw new Error(`Correct the front matter of docs/guides/${file}:\n${z.prettifyError(result.error)}`);
}

/** Links to the pages of the reference that no schema gives, each under its heading. */
export function topicLinks(): string[] {
  return readdirSync(topicsFolder)
    .sort()
    .map((file) => `[${/^# (.*)/.exec(readFileSync(join(topicsFolder, file), "utf8"))?.[1]}](reference/${file})`);
}

/** Links to every guide from the index page, as a Markdown list with an item for each subcategory. */
export function guideList(): string {
  const guides = guideFiles().map((file) => ({
    file,
    ...frontMatterOf(file, readFileSync(join(guidesFolder, file), "utf8")),
  }));
  const items = SUBCATEGORIES.map((name) => {
    const links = guides
      .filter(({ subcategory }) => subcategory === name)
      .map(({ file, page_title, description }) => `  - [${page_title}](guides/${file}): ${description}`);
    return [`- ${name}`, ...links].join("\n");
  });
  return items.join("\n");
}
