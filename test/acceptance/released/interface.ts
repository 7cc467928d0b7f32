import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../../../scripts/setup/project";
import { defaultSource } from "../../../scripts/setup/provider";
import { executable, type Json, workspace } from "../support";

/** An object has a line for each of its fields, so that it may gain more. */
function typeLines(place: string, type: Json): string[] {
  if (!Array.isArray(type)) return [`${place} is ${type}`];
  const [kind, inner] = type;
  const parts = kind === "object" ? Object.entries<Json>(inner) : [["*", inner]];
  return [`${place} is ${kind}`, ...parts.flatMap(([name, part]) => typeLines(`${place}.${name}`, part))];
}

/** A line for each thing that a configuration may do with a block's fields. */
function blockLines(place: string, { attributes = {}, block_types = {} }: Json): string[] {
  const lines = Object.entries<Json>(attributes).flatMap(([name, attribute]) => [
    ...typeLines(`${place}.${name}`, attribute.type),
    ...(attribute.optional || attribute.required ? [`${place}.${name} can be set`] : []),
    ...(attribute.required ? [] : [`${place}.${name} can be left out`]),
  ]);
  for (const [name, nested] of Object.entries<Json>(block_types)) {
    lines.push(`${place}.${name} is a block`, ...blockLines(`${place}.${name}`, nested.block));
  }
  return lines;
}

async function schemaLines(): Promise<string[]> {
  // Only a recent Terraform shows actions and lists.
  const { stdout } = await workspace("", { cli: "recent terraform" }).run(["providers", "schema", "-json"]);
  const schema = JSON.parse(stdout).provider_schemas[defaultSource];
  const kinds = ["resource", "data_source", "list_resource", "action"];
  return [
    ...blockLines("provider", schema.provider.block),
    ...kinds.flatMap((kind) =>
      Object.entries<Json>(schema[`${kind}_schemas`]).flatMap(([name, { block }]) =>
        blockLines(`${kind} ${name}`, block),
      ),
    ),
    ...Object.entries<Json>(schema.functions).map(
      ([name, { parameters }]) => `function ${name} takes ${JSON.stringify(parameters.map(({ type }) => type))}`,
    ),
  ];
}

function flagLines(): string[] {
  const help = (...args: string[]) => execFileSync(executable, [...args, "--help"], { encoding: "utf8" });
  const commands = [...help().matchAll(/^ {2}([a-z]+) {2,}/gm)].map(([, name]) => name);
  return commands.flatMap((command) => [
    `command ${command}`,
    ...[...help(command).matchAll(/^ {2}(--[\w-]+)/gm)].map(([, flag]) => `command ${command} ${flag}`),
  ]);
}

/** The exports, and the members of each exported class, from the API report. Another test keeps that current. */
function exportLines(): string[] {
  const sections = readFileSync(join(projectRoot, "api-report.txt"), "utf8").split("\n\n");
  return sections.flatMap((section) => {
    const [, kind, owner] = /^(?:export |declare )?(namespace|class) (\w+)/m.exec(section) ?? [];
    const members = kind === "class" ? /^ {4}(?:readonly )?(\w+)/gm : /^ {8}(?:\w+ as )?(\w+)/gm;
    const label = kind === "class" ? owner : `/${owner}`;
    return owner ? [...section.matchAll(members)].map(([, name]) => `export ${label} ${name}`) : [];
  });
}

/** All that configurations and programs can be written against, as one line for each promise. */
export async function interfaceOf(): Promise<string[]> {
  return [...(await schemaLines()), ...flagLines(), ...exportLines()];
}
