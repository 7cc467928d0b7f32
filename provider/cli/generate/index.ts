/* eslint-disable @typescript-eslint/no-require-imports -- The parsers load only when there are files to read. */
import { parseArgs } from "node:util";
import { Report } from "../../../lib/inventory/hosts";
import { IronicError } from "../../../lib/ironic/model";
import { Connection } from "../../connection";
import { DiagnosticError } from "../../plugin";
import { type Settings, settingsSchema } from "../../settings";
import { type Command, CommandError, UsageError } from "../command";
import { addressesOf, DEFAULT_SOURCE } from "../install-locations";
import { settingFlags, settingsFrom, settingsHelp } from "../setting-flags";
import { fromIronic } from "./from-ironic";
import { bodyOf, type HclBlock, writeBlocks } from "./hcl";
import { type Generated, quiet } from "./resources";
import { Variables } from "./variables";

const help = `Usage: terraform-provider-ironic generate [OPTIONS] FILE... > main.tf
       terraform-provider-ironic generate [OPTIONS] --from-ironic > main.tf

Prints a configuration. Standard error says what was left out, and what an apply would erase.
Passwords are never printed: they become sensitive variables.

A FILE, or - for standard input, is recognised by its content:
  an OpenShift install-config.yaml
  Metal3 BareMetalHost manifests, with or without their Secrets
  a CSV rack sheet with the columns name, BMC address, user, MAC, and optionally class and traits

Options:
  --from-ironic     Import the nodes, allocations and deployments of a running Ironic.
  --adopt           The machines in the files run systems: take them over as they are.
  --no-provider     Leave out the terraform and provider blocks.
  --source ADDRESS  The provider's source address. Default: ${DEFAULT_SOURCE}.

${settingsHelp}`;

/** A person is waiting, so Ironic gets this many seconds where the provider would give it a minute. */
const PATIENCE = 3;

export const generate: Command = {
  help,
  async run(args) {
    const { values, positionals: files } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        ...settingFlags,
        "from-ironic": { type: "boolean" },
        adopt: { type: "boolean" },
        "no-provider": { type: "boolean" },
        source: { type: "string", default: DEFAULT_SOURCE },
      },
    });
    const live = values["from-ironic"];
    if (!live && files.length === 0) throw new UsageError("Name a file, or use --from-ironic.");
    if (live && files.length > 0) throw new UsageError("Name files or use --from-ironic, not both.");
    if (live && values.adopt) throw new UsageError("--adopt is for files. An import leaves every machine as it is.");
    addressesOf(values.source);
    const settings = settingsFrom(values);

    const [variables, report] = [new Variables(), new Report()];
    const { blocks, summary } = await (live
      ? readServer(settings, variables, report)
      : readFiles(files, values.adopt ?? false, variables, report));

    const preamble = values["no-provider"] ? [] : providerBlocks(values.source.trim(), settings);
    const resources = writeBlocks(blocks);
    const declared = variables.usedIn(resources);
    const text = [writeBlocks([...preamble, ...declared]), resources].filter(Boolean).join("\n");
    await new Promise((written) => process.stdout.write(text, written));
    const needed = declared
      .flatMap(({ head, attributes }) => (attributes?.default ? [] : `TF_VAR_${head[1]}`))
      .join(", ");
    console.error([...report.notes, ...summary, ...(needed ? [`Before a plan, set ${needed}.`] : [])].join("\n"));
  },
};

async function readFiles(files: string[], adopt: boolean, variables: Variables, report: Report): Promise<Generated> {
  const { readInputFile } = require("../input-file") as typeof import("../input-file");
  const { INVENTORY_LIMIT } =
    require("../../../lib/inventory/formats") as typeof import("../../../lib/inventory/formats");
  const inventories = await Promise.all([...new Set(files)].map((file) => readInputFile(file, INVENTORY_LIMIT)));
  const { fromFiles } = require("./inventories") as typeof import("./inventories");
  return fromFiles(inventories, { adopt }, variables, report);
}

async function readServer(settings: Settings, variables: Variables, report: Report): Promise<Generated> {
  const connection = new Connection(
    { ...settings, timeout: settings.timeout ?? PATIENCE, plugin: null, plugin_config: null },
    quiet,
  );
  try {
    return await fromIronic(connection, variables, report).finally(() => connection.engine.close());
  } catch (error) {
    if (!(error instanceof IronicError || error instanceof DiagnosticError)) throw error;
    throw new CommandError(
      `${error.message}\n"terraform-provider-ironic doctor" takes the same options, and says more.`,
    );
  }
}

function providerBlocks(source: string, settings: Settings): HclBlock[] {
  const comment = settings.url ? undefined : "Set url here, or IRONIC_ENDPOINT in the environment.";
  return [
    { head: ["terraform"], blocks: [{ head: ["required_providers"], attributes: { ironic: { source } } }] },
    { head: ["provider", "ironic"], comment, ...bodyOf(settingsSchema, settings) },
  ];
}
