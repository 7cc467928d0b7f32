import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Provider, ProviderFunction } from "../../provider/plugin/definitions";
import type { Resource } from "../../provider/plugin/resource";
import type { Schema } from "../../provider/plugin/schema";
import { projectRoot } from "../setup/project";
import { schemaSections, typeName } from "./fields";
import { guideList, topicLinks } from "./guides";

export const docsFolder = join(projectRoot, "docs");
export const examplesFolder = join(projectRoot, "examples/reference");

/** The registry's folders, and its word for what each holds. */
export const SECTIONS = {
  resources: "Resource",
  "data-sources": "Data Source",
  functions: "Function",
  actions: "Action",
  "list-resources": "List Resource",
};
type Section = keyof typeof SECTIONS;

interface Entry {
  name: string;
  description: string;
  /** What follows the example. */
  body: string[];
}

const NEEDS: Partial<Record<Section, string>> = {
  functions: "It needs Terraform 1.8 or OpenTofu 1.7, or later.",
  actions: "It needs Terraform 1.14 or later.",
  "list-resources": "It needs Terraform 1.14 or later. The block goes in a `.tfquery.hcl` file.",
};

/** The old provider's types, which the registry then lists beside the migration guide and not among the current ones. */
const OLD_TYPE = /_v1$|^ironic_introspection$/;

/** Every reference page, by its path below `docs`. */
export function referencePages(provider: Provider): Record<string, string> {
  const { resources = [], dataSources = [], functions = [], actions = [] } = provider;
  const entries: Record<Section, Entry[]> = {
    resources: resources.map((resource) => withSchema(resource, resourceNotes(resource))),
    "data-sources": dataSources.map((source) => withSchema(source)),
    functions: functions.map(functionEntry),
    actions: actions.map((action) => withSchema(action)),
    "list-resources": resources.flatMap(({ name, list }) => (list ? withSchema({ ...list, name }) : [])),
  };

  const pages: Record<string, string> = {};
  const contents: string[] = [];
  for (const [section, kind] of Object.entries(SECTIONS) as [Section, string][]) {
    const links = entries[section].map((entry) => {
      const stem = `${section}/${entry.name.replace(/^ironic_/, "")}`;
      const example = section === "list-resources" ? `${stem}.tfquery.hcl` : `${stem}.tf`;
      const frontMatter = {
        page_title: `${entry.name} ${kind} - ironic`,
        subcategory: OLD_TYPE.test(entry.name) ? "Migrate" : "",
      };
      pages[`${stem}.md`] = page(frontMatter, `${entry.name} (${kind})`, entry, example, NEEDS[section]);
      return `[\`${entry.name}\`](${stem}.md)`;
    });
    contents.push(`- ${kind}s: ${links.join(", ")}`);
  }
  const index = withSchema({ ...provider, name: "ironic", description: provider.description ?? "" }, [
    "## Guides",
    guideList(),
    "## Reference",
    [...contents, `- Topics: ${topicLinks().join(", ")}`].join("\n"),
  ]);
  const title = "Ironic Provider";
  return { "index.md": page({ page_title: title }, title, index, "provider.tf"), ...pages };
}

function page(fields: Record<string, string>, title: string, entry: Entry, example: string, needs?: string): string {
  const { description, body } = entry;
  const frontMatter = [
    "---",
    "# Generated from the schema by `npm run docs`.",
    ...Object.entries({ ...fields, description }).map(([name, value]) => `${name}: ${JSON.stringify(value)}`),
    "---",
  ];
  const usage = fenced("terraform", readFileSync(join(examplesFolder, example), "utf8"));
  const parts = [frontMatter.join("\n"), `# ${title}`, description, needs, "## Example Usage", usage, ...body];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

const fenced = (language: string, code: string) => `\`\`\`${language}\n${code.trim()}\n\`\`\``;

function withSchema(owner: { name: string; description: string; schema: Schema }, after: string[] = []): Entry {
  const { name, description, schema } = owner;
  return { name, description, body: ["## Schema", ...schemaSections(schema), ...after] };
}

function resourceNotes(resource: Resource): string[] {
  const notes: string[] = [];
  if ("import" in resource) {
    const what = resource.name === "ironic_deployment" ? "the UUID or name of its node" : "its UUID or name";
    notes.push("## Import", `Import it by ${what}. See [adoption and import](../guides/adoption.md).`);
    notes.push(fenced("terraform", `import {\n  to = ${resource.name}.example\n  id = "example"\n}`));
  }
  for (const source of Object.keys(resource.moveFrom ?? {})) {
    notes.push(
      "## Moving",
      `A \`moved\` block turns an \`${source}\` into this type. See [migrating](../guides/migrating.md).`,
    );
  }
  return notes;
}

function functionEntry({ name, description, parameters, returns }: ProviderFunction): Entry {
  const list = parameters.map(
    (one, index) => `${index + 1}. \`${one.name}\` (${typeName(one.type)}) ${one.description}`,
  );
  const call = fenced("text", `provider::ironic::${name}(${parameters.map((one) => one.name).join(", ")})`);
  return {
    name,
    description,
    body: ["## Signature", call, `Returns: ${typeName(returns)}.`, "## Arguments", list.join("\n")],
  };
}
