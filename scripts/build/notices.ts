import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const NOTICES = "THIRD_PARTY_NOTICES.txt";

const section = (title: string, text: string) => `${"=".repeat(80)}\n${title}\n${"=".repeat(80)}\n\n${text.trim()}\n`;

/** The licences of the npm packages that a bundle's input files came from. */
export function packageNotices(inputs: string[]): string {
  const folders = inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);
  const sections = [...new Set(folders)].map((folder) => {
    const read = (name: string) => readFileSync(join(folder, name), "utf8");
    const { name, version, license } = JSON.parse(read("package.json")) as Record<string, string | undefined>;
    const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
    // Some packages keep their notices at the top of each source file instead.
    const headers = inputs
      .filter((input) => texts.length === 0 && input.startsWith(`${folder}/`))
      .flatMap((input) => /^(\/\/ Copyright.*\n(\/\/.*\n)*)/m.exec(readFileSync(input, "utf8"))?.[0] ?? []);
    const text = [...texts.map(read), ...new Set(headers)].join("\n");
    if (!text)
      throw new Error(`${name} is bundled, and has no licence text to pass on. Add its notice by other means.`);
    return section(`${name} ${version}${license ? ` (${license})` : ""}`, text);
  });
  return ["terraform-provider-ironic includes the following software.\n", ...sections.sort()].join("\n");
}

/** Bun's own account of what it links. Of its packages, only the one with its types carries it. */
export function bunNotice(): string {
  const manifest = (name: string) => require.resolve(`${name}/package.json`);
  const [version, documented] = ["bun", "bun-types"].map(
    (name) => (JSON.parse(readFileSync(manifest(name), "utf8")) as { version: string }).version,
  );
  if (version !== documented) throw new Error(`bun is ${version}, and bun-types ${documented}. Pin both alike.`);
  const page = readFileSync(join(dirname(manifest("bun-types")), "docs/project/license.mdx"), "utf8");
  return section(`Bun ${version}, the executable's runtime (MIT)`, page.replace(/^---\n.*?\n---\n/s, ""));
}
