import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { parseBoolean } from "../../../lib/input";
import { type BmcSettings, bmcSettings } from "../../../lib/ironic/model";
import { ifInvalid } from "../../../lib/problem";
import { version } from "../../../package.json";
import { type Command, UsageError } from "../command";
import { DEFAULT_SOURCE, here } from "../install-locations";
import { nodeArgument } from "../ironic";
import { settingFlags, settingsFrom, settingsHelp } from "../setting-flags";
import { CHECKS, type Finding, type Findings, skipped } from "./check";
import { checkHardware } from "./hardware";
import { checkPlugin } from "./plugin";
import { checkServer, DEFAULT_SECONDS } from "./server";

const help = `Usage: terraform-provider-ironic doctor [OPTIONS]

Connects as the provider would, and checks reachability, TLS, the API version, the credentials and their scope,
the conductors and their drivers, and whether Terraform and OpenTofu will find the plugin. It changes nothing.
Here --timeout is how long each answer may take, ${DEFAULT_SECONDS} seconds by default, and nothing is tried twice.

Exit status: 0 if no check failed, 1 if one did, 2 for wrong usage.

Options:
  --bmc ADDRESS     Check that Ironic has the driver and the interfaces that this address implies.
  --bmc-user NAME   Also read that BMC from here, with the password in IRONIC_BMC_PASSWORD, and show the machine:
                    its serial number, power, health, cards, GPUs, controllers, drives and volumes.
  --bmc-verify-ca V false to accept any certificate of the BMC's, or the path of a CA bundle.
  --node NAME       Check that Ironic reaches this node's BMC, and that the node has an agent ramdisk and all else
                    that it needs to boot and deploy.
  --json            Print the results as JSON.
  --source ADDRESS  The source address to look for. Default: ${DEFAULT_SOURCE}.

${settingsHelp}`;

export const doctor: Command = {
  help,
  async run(args) {
    const { values } = parseArgs({
      args,
      options: {
        ...settingFlags,
        bmc: { type: "string" },
        "bmc-user": { type: "string" },
        "bmc-verify-ca": { type: "string" },
        node: { type: "string" },
        json: { type: "boolean" },
        source: { type: "string", default: DEFAULT_SOURCE },
      },
    });
    const settings = settingsFrom(values);
    const target = {
      bmc: bmcFrom(values.bmc, values["bmc-user"], values["bmc-verify-ca"]),
      node: values.node === undefined ? undefined : nodeArgument(values.node),
    };
    const plugin = checkPlugin(values.source, here());
    const findings: Findings = {
      ...(!target.bmc && { bmc: skipped("Give --bmc ADDRESS to check what a BMC needs.") }),
      ...(!target.node && { node: skipped("Give --node NAME to check what a node needs.") }),
      ...(await checkServer(settings, process.env, target)),
      hardware:
        target.bmc && values["bmc-user"]
          ? await checkHardware(target.bmc)
          : skipped("Give --bmc ADDRESS and --bmc-user NAME to see a machine's hardware."),
      plugin,
    };
    const checks = CHECKS.map((name) => ({ name, ...(findings[name] ?? skipped("Another check failed first.")) }));
    const failures = checks.filter(({ status }) => status === "failed").length;

    if (values.json) {
      const results = checks.map(({ details, ...check }) => check);
      console.log(JSON.stringify({ version, ok: failures === 0, checks: results }, null, 2));
    } else {
      const verdict = failures === 0 ? "No check failed." : `${failures} of ${checks.length} checks failed.`;
      console.log([...checks.map(asText), "", verdict].join("\n"));
    }
    return failures === 0 ? 0 : 1;
  },
};

function bmcFrom(address?: string, username?: string, verifyCa?: string): BmcSettings | undefined {
  const password = process.env.IRONIC_BMC_PASSWORD;
  if (username && (!address || !password)) throw new UsageError("--bmc-user needs --bmc, and IRONIC_BMC_PASSWORD.");
  const bundle = verifyCa && parseBoolean(verifyCa) === undefined ? resolve(verifyCa) : parseBoolean(verifyCa);
  const read = () =>
    address === undefined ? undefined : bmcSettings({ address, username, password, verifyCa: bundle });
  return ifInvalid(read, ({ problems }) => {
    throw new UsageError(`--bmc: ${problems.map(({ message }) => message).join(" ")}`);
  });
}

function asText(check: Finding & { name: string }): string {
  const head = `${(check.status === "failed" ? "FAILED" : check.status).padEnd(8)} ${check.name.padEnd(13)} `;
  const lines = [check.message, ...(check.details ?? []), ...("fix" in check ? [`Fix: ${check.fix}`] : [])];
  return head + lines.join("\n").replaceAll("\n", `\n${" ".repeat(head.length)}`);
}
