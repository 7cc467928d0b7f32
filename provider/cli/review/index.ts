import { parseArgs } from "node:util";
import { readTextFile } from "../../../lib/input-file";
import { show } from "../../../lib/problem";
import { type Command, UsageError } from "../command";
import { jsonText, printableLines, write } from "../terminal";
import { impactsOf } from "./impacts";
import { parsePlan } from "./plan-file";
import { judge } from "./verdict";
import { verdictMarkdown, verdictText } from "./words";

const help = `Usage: terraform-provider-ironic review [--max-erases N] [--max-reboots N] [--json | --markdown] FILE

Prints each machine that a saved plan erases or reboots, and each change that its apply will refuse.
FILE is what "show -json" prints for the plan, or - for standard input:

  terraform plan -out=tfplan
  terraform show -json tfplan | terraform-provider-ironic review --max-erases 0 -

The exit status is 1 past a limit, or if the apply will refuse a change. What only may happen counts too.

Options:
  --max-erases N   Fail if more than N machines are erased.
  --max-reboots N  Fail if more than N machines are rebooted or stopped. An erase reboots.
  --json           Print the result as JSON.
  --markdown       Print it as a table for a pull request.`;

const PLAN_LIMIT = { mebibytes: 256, advice: "Plan a part of the configuration, with -target." };

export const review: Command = {
  help,
  async run(args) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        "max-erases": { type: "string" },
        "max-reboots": { type: "string" },
        json: { type: "boolean" },
        markdown: { type: "boolean" },
      },
    });
    const [path, another] = positionals;
    if (path === undefined || another !== undefined) throw new UsageError("Name one file, or - for standard input.");
    if (values.json && values.markdown) throw new UsageError("Give --json or --markdown, not both.");
    const limits = {
      erases: limitOf("--max-erases", values["max-erases"]),
      reboots: limitOf("--max-reboots", values["max-reboots"]),
    };

    const plan = parsePlan(await readTextFile(path, PLAN_LIMIT));
    const verdict = judge(impactsOf(plan), limits);
    const inWords = values.markdown ? verdictMarkdown : verdictText;
    await write(`${values.json ? jsonText(verdict, 2) : printableLines(inWords(verdict))}\n`);
    return verdict.failures.length > 0 ? 1 : 0;
  },
};

function limitOf(flag: string, text: string | undefined): number {
  if (text === undefined) return Infinity;
  if (/^\d+$/.test(text.trim())) return Number(text);
  throw new UsageError(`${flag} takes a whole number from 0, and not ${show(text)}.`);
}
