import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ensureNewestIronic, ensureTrixieIronic, SetupError } from "../server/host";
import { filesCovered } from "../test/lab/axes";
import { runScript } from "./setup/project";
import { buildProvider } from "./setup/provider";

const USAGE = `Runs the journeys and the other acceptance tests on the oldest and the newest Ironic under each CLI, and on
the one between under one. Then it runs the journeys once more, without the lab's shortcuts.

  npm run test:matrix -- [--ironic installed|trixie|newest] [--cli tofu|terraform] [--refresh] [arguments for jest]

"trixie" and "newest" are the Ironics of Debian 13 and Debian unstable, unpacked once into your cache folder. --refresh
fetches the newest again.
A file is not repeated for another Ironic, or another CLI, if its first run used only ones that it names itself.`;

// The pair that `npm test` uses comes last, because it is the least likely to fail.
const AXES = { ironic: ["newest", "trixie", "installed"], cli: ["terraform", "tofu"] };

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

function jestArguments(callers: string[], leftOut: string[], roots: string[]): string[] {
  const patterns = leftOut.map((file) => `--testPathIgnorePatterns=^${file.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}$`);
  // The lists come last, or they would swallow the caller's file names.
  const lists = [...patterns, "--roots", ...roots];
  // A pattern that matches nothing must fail the cells that run every file.
  const isPartial = leftOut.length > 0 || !roots.includes("test/acceptance");
  const config = ["--config", "test/acceptance/jest.config.mjs", ...(isPartial ? ["--passWithNoTests"] : [])];
  return [require.resolve("jest/bin/jest"), ...config, ...callers, ...lists];
}

function main(): number | void {
  const { ironics, clis, refresh, help, forJest } = readArguments(process.argv.slice(2));
  if (help) return console.log(USAGE);
  const pythons: Record<string, string> = { newest: ensureNewestIronic({ refresh }), trixie: ensureTrixieIronic() };
  const LAB_EXECUTABLE = process.env.LAB_EXECUTABLE || buildProvider();
  const scratch = mkdtempSync(join(tmpdir(), "ironic-matrix-"));
  process.on("exit", () => rmSync(scratch, { recursive: true }));
  const LAB_AXES = join(scratch, "axes");
  writeFileSync(LAB_AXES, "");

  const clisFor = (ironic: string) => (ironic === "trixie" ? clis.slice(0, 1) : clis);
  const cells = ironics.flatMap((ironic) => clisFor(ironic).map((cli) => ({ ironic, cli, shortcuts: true })));
  cells.push(...cells.slice(-1).map((cell) => ({ ...cell, shortcuts: false })));
  const summary: string[] = [];
  for (const [index, { ironic, cli, shortcuts }] of cells.entries()) {
    const covered = shortcuts ? filesCovered(LAB_AXES, cells.slice(0, index), { ironic, cli }) : [];
    const jest = jestArguments(forJest, covered, ["test/journeys", ...(shortcuts ? ["test/acceptance"] : [])]);
    const repeats = covered.length > 0 && `without ${covered.length} files that would only repeat`;
    const cell = [`${ironic} Ironic`, cli, repeats, !shortcuts && "without shortcuts"].filter(Boolean).join(", ");
    console.log(`\n=== ${cell} ===`);
    const env = {
      ...process.env,
      LAB_ALWAYS_TLS: "1",
      LAB_EXECUTABLE,
      LAB_AXES,
      LAB_CLI: cli,
      LAB_NO_SHORTCUTS: shortcuts ? "" : "1",
      IRONIC_PYTHON: pythons[ironic] ?? process.env.IRONIC_PYTHON,
    };
    const started = Date.now();
    const { status, signal } = spawnSync(process.execPath, jest, { env, stdio: "inherit" });
    summary.push(`${status === 0 ? "passed" : "FAILED"}  ${cell} (${Math.round((Date.now() - started) / 1000)} s)`);

    if (signal) break;
  }
  console.log(`\n${summary.join("\n")}`);
  return summary.every((line) => line.startsWith("passed")) ? 0 : 1;
}

runScript(main);
