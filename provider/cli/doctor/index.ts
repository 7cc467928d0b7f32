import { parseArgs } from "node:util";
import { version } from "../../../package.json";
import type { Command } from "../command";
import { DEFAULT_SOURCE, here } from "../install-locations";
import { settingFlags, settingsFrom, settingsHelp } from "../setting-flags";
import { CHECKS, type Finding, type Findings, skipped } from "./check";
import { checkPlugin } from "./plugin";
import { checkServer, DEFAULT_SECONDS } from "./server";

const help = `Usage: terraform-provider-ironic doctor [OPTIONS]

Connects as the provider would, and checks reachability, TLS, the API version, the credentials, the conductors and
their drivers, and whether Terraform and OpenTofu will find the plugin. It changes nothing.
Here --timeout is how long each answer may take, ${DEFAULT_SECONDS} seconds by default, and nothing is tried twice.

Exit status: 0 if no check failed, 1 if one did, 2 for wrong usage.

Options:
  --json            Print the results as JSON.
  --source ADDRESS  The source address to look for. Default: ${DEFAULT_SOURCE}.

${settingsHelp}`;

export const doctor: Command = {
  help,
  async run(args) {
    const { values } = parseArgs({
      args,
      options: { ...settingFlags, json: { type: "boolean" }, source: { type: "string", default: DEFAULT_SOURCE } },
    });
    const settings = settingsFrom(values);
    const plugin = checkPlugin(values.source, here());
    const findings: Findings = { ...(await checkServer(settings, process.env)), plugin };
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

function asText(check: Finding & { name: string }): string {
  const head = `${(check.status === "failed" ? "FAILED" : check.status).padEnd(8)} ${check.name.padEnd(13)} `;
  const lines = [check.message, ...(check.details ?? []), ...("fix" in check ? [`Fix: ${check.fix}`] : [])];
  return head + lines.join("\n").replaceAll("\n", `\n${" ".repeat(head.length)}`);
}
