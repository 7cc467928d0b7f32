import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { ensureNewestIronic, SetupError } from "../lab/host";
import { projectRoot } from "./setup/project";
import { buildProvider } from "./setup/provider";

const USAGE = `Runs the acceptance tests on each Ironic under each CLI.

  npm run test:matrix -- [--ironic installed|newest] [--cli tofu|terraform] [--refresh] [arguments for jest]

"newest" is the Ironic of Debian unstable, unpacked once into your cache folder. --refresh fetches it again.`;

const AXES = { ironic: ["installed", "newest"], cli: ["tofu", "terraform"] };

function readArguments(args: string[]) {
  const options = {
    ironic: { type: "string" },
    cli: { type: "string" },
    refresh: { type: "boolean" },
    help: { type: "boolean" },
  } as const;
  const { values, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const ours = tokens.flatMap((token) => {
    if (token.kind !== "option" || !Object.hasOwn(options, token.name)) return [];
    return token.inlineValue === false ? [token.index, token.index + 1] : [token.index];
  });
  const chosen = (axis: keyof typeof AXES) => {
    const value = values[axis];
    const picked = AXES[axis].filter((name) => value === undefined || name === value);
    if (picked.length > 0) return picked;
    throw new SetupError(`--${axis} takes ${AXES[axis].join(" or ")}${value === true ? "" : `, not "${value}"`}.`);
  };
  return {
    ironics: chosen("ironic"),
    clis: chosen("cli"),
    refresh: values.refresh !== undefined,
    help: values.help !== undefined,
    forJest: args.filter((_, index) => !ours.includes(index)),
  };
}

function main(): void {
  const { ironics, clis, refresh, help, forJest } = readArguments(process.argv.slice(2));
  if (help) return console.log(USAGE);
  const newest = ironics.includes("newest") ? ensureNewestIronic({ refresh }) : undefined;
  const LAB_EXECUTABLE = process.env.LAB_EXECUTABLE || buildProvider();
  // The list of projects comes last, or it would swallow the caller's file names.
  const jest = [require.resolve("jest/bin/jest"), ...forJest, "--selectProjects", "acceptance"];

  const summary: string[] = [];
  for (const { ironic, cli } of ironics.flatMap((ironic) => clis.map((cli) => ({ ironic, cli })))) {
    const cell = `${ironic} Ironic, ${cli}`;
    console.log(`\n=== ${cell} ===`);
    const env = { ...process.env, LAB_EXECUTABLE, LAB_CLI: cli, ...(ironic === "newest" && { IRONIC_PYTHON: newest }) };
    const started = Date.now();
    const { status, signal } = spawnSync(process.execPath, jest, { cwd: projectRoot, env, stdio: "inherit" });
    summary.push(`${status === 0 ? "passed" : "FAILED"}  ${cell} (${Math.round((Date.now() - started) / 1000)} s)`);
    if (status !== 0) process.exitCode = 1;
    if (signal) break;
  }
  console.log(`\n${summary.join("\n")}`);
}

try {
  main();
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exitCode = 1;
}
