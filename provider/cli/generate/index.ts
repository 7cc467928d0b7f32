import { fstatSync } from "node:fs";
import { parseArgs } from "node:util";
import { COLUMNS } from "../../../lib/inventory/formats";
import { Report } from "../../../lib/inventory/hosts";
import { settingsSchema, type Settings } from "../../settings";
import { someOf, UsageError, type Command } from "../command";
import { addressesOf, DEFAULT_SOURCE } from "../install-locations";
import { withIronic } from "../ironic";
import { wrapped, write } from "../terminal";
import { settingFlags, settingsFrom, settingsHelp } from "../setting-flags";
import { MOST_NAMES } from "./check-hosts";
import { readFiles } from "./from-hosts";
import { fromIronic } from "./from-ironic";
import { bodyOf, writeBlocks, type HclBlock } from "./hcl";
import { fileFlags } from "./options";

const help = `Usage: terraform-provider-ironic generate [OPTIONS] FILE... > main.tf
       terraform-provider-ironic discover ... | terraform-provider-ironic generate [OPTIONS] > main.tf
       terraform-provider-ironic generate [OPTIONS] --from-ironic > main.tf

Prints a configuration. Standard error says what was left out, and what an apply would erase.
Passwords are never printed: they become sensitive variables.

A FILE, or - for standard input, is recognised by its content:
  a rack sheet in CSV, with at least a name and a BMC address in each row
  an OpenShift install-config.yaml
  Metal3 BareMetalHost manifests, with or without their Secrets
  a Bifrost inventory, TripleO's instackenv.json, or the file of "baremetal create"

Options:
  --image URL            Deploy this image on each host, with its host name, network and a rollout for its role.
  --checksum SUM         The image's digest, or the URL of its checksum file.
  --ssh-key FILE         A public key that may log in. Repeat it for more.
  --ready PORT           The port that shows a system to be up, or "none". Default: 22.
  --column NAME=HEADING  Which column of a sheet holds what, such as bmc="Mgmt IP".
  --default NAME=VALUE   The value for rows of a sheet that have none, such as netmask=24, raid=1 or overwrite=true.
  --for-each             Write one table of hosts and for_each, and not resources for each host.
  --adopt                The machines in the files run systems: take them over as they are.
  --from-ironic          Import the nodes, allocations and deployments of a running Ironic.
  --no-provider          Leave out the terraform and provider blocks.
  --source ADDRESS       The provider's source address. Default: ${DEFAULT_SOURCE}.

${wrapped(`A NAME is one of ${COLUMNS.join(", ")}.`)}

${settingsHelp}`;

const BATCH_LENGTH = 65_536;

export const generate: Command = {
  help,
  async run(args) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        ...settingFlags,
        ...fileFlags,
        "from-ironic": { type: "boolean" },
        "no-provider": { type: "boolean" },
        source: { type: "string", default: DEFAULT_SOURCE },
      },
    });
    const live = values["from-ironic"];
    const isPiped = () => fstatSync(0).isFIFO() || fstatSync(0).isFile();
    const files = !live && positionals.length === 0 && isPiped() ? ["-"] : positionals;
    if (!live && files.length === 0) throw new UsageError("Name a file, or use --from-ironic.");
    if (live && files.length > 0) throw new UsageError("Name files or use --from-ironic, not both.");
    const misplaced = live && Object.keys(fileFlags).find((flag) => flag in values);
    if (misplaced) throw new UsageError(`--${misplaced} is for files. An import leaves every machine as it is.`);
    addressesOf(values.source);
    const settings = settingsFrom(values);

    const report = new Report();
    const { variables, text, summary } = await (live
      ? withIronic(settings, (connection) => fromIronic(connection, report))
      : readFiles(files, values, report));

    const preamble = values["no-provider"] ? [] : providerBlocks(values.source.trim(), settings);
    await print(writeBlocks([...preamble, ...variables]), text);
    const needed = variables.flatMap(({ head, attributes }) => (attributes?.default ? [] : `TF_VAR_${head[1]}`));
    const reminder = needed.length > 0 ? [`Before a plan, set ${someOf(needed, MOST_NAMES)}.`] : [];
    console.error([...report.notes, ...summary, ...reminder].join("\n"));
  },
};

/** Waits for each batch to be taken, so that a slow reader does not make the text pile up. */
async function print(start: string, pieces: Iterable<string>): Promise<void> {
  let batch = start && `${start}\n`;
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_LENGTH) continue;
    await write(batch);
    batch = "";
  }
  await write(batch);
}

function providerBlocks(source: string, settings: Settings): HclBlock[] {
  const comment = settings.url ? undefined : "Set url here, or IRONIC_ENDPOINT in the environment.";
  return [
    { head: ["terraform"], blocks: [{ head: ["required_providers"], attributes: { ironic: { source } } }] },
    { head: ["provider", "ironic"], comment, ...bodyOf(settingsSchema, settings) },
  ];
}
