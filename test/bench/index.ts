import { execFileSync } from "node:child_process";
import { availableParallelism, cpus, loadavg } from "node:os";
import { ensureCli } from "../../scripts/setup/cli";
import { buildProvider } from "../../scripts/setup/provider";
import { isolatedEnvironment } from "../../server/host";
import { adoption } from "./adoption";
import { buildIdleProvider } from "./idle/build";
import { inventory } from "./inventory";
import { lifecycle } from "./lifecycle";
import type { Figure } from "./measure";
import { placement } from "./placement";
import { bios, largeFleet, plan } from "./refresh";
import { rollout } from "./rollout";
import { start } from "./start";
import { cleaningCap, conductors } from "./strain";
import { waiting } from "./waiting";
import type { Programs } from "./workspace";

const rows = new Map<string, (programs: Programs) => Promise<Figure[]>>([
  ["start", start],
  ["three", (programs) => lifecycle(programs, { count: 3, rounds: 5, pauses: [20, 100], limit: 1.7 })],
  [
    "fifty",
    (programs) => lifecycle(programs, { count: 50, rounds: 1, pauses: [100, 500], limit: 1.5, mostRequests: 1050 }),
  ],
  ["plan", plan],
  ["fleet", largeFleet],
  ["bios", bios],
  ["waiting", waiting],
  ["rollout", rollout],
  ["placement", placement],
  ["adoption", adoption],
  ["cap", cleaningCap],
  ["conductors", conductors],
  ["inventory", inventory],
]);

/** Runs the rows that are named, or all. True when every target is met. */
async function main(names: string[]): Promise<boolean> {
  const unknown = names.find((name) => !rows.has(name));
  if (unknown) throw new Error(`There is no row "${unknown}". Choose from: ${[...rows.keys()].join(", ")}.`);
  const executable = process.env.LAB_EXECUTABLE || buildProvider();
  const programs = { cli: ensureCli("tofu"), executable, idle: await buildIdleProvider() };
  const env = { ...isolatedEnvironment(), CHECKPOINT_DISABLE: "1" };
  const [cli] = execFileSync(programs.cli, ["version"], { encoding: "utf8", stdio: "pipe", env }).split("\n");
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`;
  console.log(`${machine}; ${cli}; Node ${process.version}`);

  let met = true;
  for (const [name, row] of rows) {
    if (names.length > 0 && !names.includes(name)) continue;
    const failure = (error: unknown) => [{ what: name, measured: String(error), target: { text: "runs", met: false } }];
    for (const { what, measured, target } of await row(programs).catch(failure)) {
      console.log(`${what}: ${measured}${target ? ` [${target.text}: ${target.met ? "met" : "MISSED"}]` : ""}`);
      met &&= target?.met ?? true;
    }
  }
  return met;
}

main(process.argv.slice(2)).then(
  (met) => process.exit(met ? 0 : 1),
  (error: Error) => {
    console.error(error.message);
    process.exit(2);
  },
);
