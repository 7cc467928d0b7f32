import "./offline";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TerraformProviderGenerator } from "@cdktf/provider-generator/lib/get/generator/provider-generator";
import { CodeMaker } from "codemaker";
import type { Provider } from "../../provider/plugin/definitions";
import type { Schema } from "../../provider/plugin/schema";
import { providerSchemaJson, type BlockJson, type SchemaJson } from "../../provider/plugin/schema-json";
import { defaultSource } from "../setup/provider";
import { withChoices } from "./choices";

// The package's root would load the jsii compiler.

export const bindingsFolder = join(__dirname, "..", "..", "provider", "constructs", "generated");

const HEADER = "// Generated from the provider's schema by `npm run bindings`. Do not edit.\n\n";

type GeneratorInput = ConstructorParameters<typeof TerraformProviderGenerator>[1];

/** The text of each file of the bindings, by name. */
export async function generateBindings(provider: Provider): Promise<Record<string, string>> {
  const schemas = providerSchemaJson(provider);
  const input = {
    provider: schemas.provider,
    // The generator drops one `ironic_` from a resource's name, which would leave a class `Node`.
    resource_schemas: prepared(schemas.resource_schemas, "ironic_"),
    data_source_schemas: prepared(schemas.data_source_schemas, ""),
  };
  const code = new CodeMaker();
  // Without a version, the bindings stay the same from one release to the next, and pin none.
  const document = { provider_schemas: { [defaultSource]: input }, provider_versions: {} };
  new TerraformProviderGenerator(code, document as GeneratorInput).generateAll();

  const scratch = mkdtempSync(join(tmpdir(), "bindings-"));
  try {
    await code.save(scratch);
    const root = join(scratch, "providers", "ironic");
    const modules = readdirSync(root)
      .filter((name) => !name.endsWith(".ts"))
      .sort()
      .map((name) => ({ name, text: repair(readFileSync(join(root, name, "index.ts"), "utf8")) }))
      .map(({ name, text }) => ({ name, text: withChoices(text, schemaOf(provider, name)) }));
    // The provider is exported through a subclass.
    const index = {
      name: "index",
      text: modules.flatMap((one) => (one.name === "provider" ? [] : exportsOf(one))).join(""),
    };
    return Object.fromEntries([...modules, index].map(({ name, text }) => [`${name}.ts`, HEADER + text]));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The schema behind a file such as `data-ironic-node`. */
function schemaOf({ schema, resources = [], dataSources = [] }: Provider, file: string): Schema {
  const type = file.replace(/^data-/, "").replaceAll("-", "_");
  return (file.startsWith("data-") ? dataSources : resources).find((each) => each.name === type)?.schema ?? schema;
}

/** Sorted, because of two equal type names the generator changes the later. */
function prepared(schemas: Record<string, SchemaJson>, prefix: string): Record<string, SchemaJson> {
  const sorted = Object.entries(schemas).sort(([a], [b]) => (a < b ? -1 : 1));
  for (const [type, { block }] of sorted) refuseTraps(block, [type]);
  return Object.fromEntries(sorted.map(([type, schema]) => [prefix + type, schema]));
}

/** Argument types for which the generator writes code that compiles, and then does not work. */
function refuseTraps({ attributes = {}, block_types = {} }: BlockJson, path: string[]): void {
  for (const [name, { type, required, optional }] of Object.entries(attributes)) {
    if ((required || optional) && JSON.stringify(type).includes('["object",')) {
      const why = "In the bindings, an object argument fails as soon as a key is left out";
      throw new Error(`${[...path, name].join(".")}: ${why}. Make it a block or a map.`);
    }
  }
  for (const [name, { block }] of Object.entries(block_types)) refuseTraps(block, [...path, name]);
}

/** The construct and the interfaces of its arguments. The helper classes and functions stay private. */
function exportsOf({ name, text }: { name: string; text: string }): string {
  const names = (pattern: RegExp) => [...text.matchAll(pattern)].map(([, found]) => found ?? "");
  const construct = names(/^export class (\w+) extends cdktf\.Terraform/gm);
  const types = names(/^export interface (\w+)[^{]*\{\n(?!\})/gm).map((type) => `type ${type}`);
  return `export {\n${[...construct, ...types].map((one) => `  ${one},\n`).join("")}} from "./${name}";\n`;
}

const REPAIRS: [RegExp, string][] = [
  [/\bironic_ironic_/g, "ironic_"],
  // A dynamic value is taken for a map, so an array would become {"0": ...}. As it is, the provider can judge it.
  [/cdktf\.hashMapper\(cdktf\.anyToTerraform\)/g, "cdktf.anyToTerraform"],
  [/cdktf\.hashMapperHcl\(cdktf\.anyToHclTerraform\)/g, "objectToHcl"],
  [/^import \* as cdktf .*\n(?=[^]*objectToHcl)/m, "$&import { objectToHcl } from '../hcl-output';\n"],
  // The links lead to a registry that does not exist.
  [/^ *\*\n *\* Docs at Terraform Registry: .*\n/gm, ""],
  [/^ *\* Docs at Terraform Registry: .*\n/gm, ""],
  [/ Refer to the \{@link .*/g, ""],
  [/\{@link https:\S+ (\w+)\}/g, "`$1`"],
  [/^ *\/\/ .*\n/gm, ""],
  // For `noImplicitOverride`.
  [/^( *protected) (synthesize(?:Hcl)?Attributes\()/gm, "$1 override $2"],
  [/^( *public) ([gs]et alias\()/gm, "$1 override $2"],
  [/(?<=constructor\(.*)protected (?=terraformResource|terraformAttribute|wrapsSet)/g, "protected override "],
  [/ +$/gm, ""],
  [/\n{3,}/g, "\n\n"],
];

/** Mends one file of the generator's output. */
export function repair(source: string): string {
  return REPAIRS.reduce((text, [fault, fix]) => text.replace(fault, fix), source).trimStart();
}
