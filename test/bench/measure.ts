import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

export interface Figure {
  what: string;
  measured: string;
  /** Absent for a figure that is only reported. */
  target?: { text: string; met: boolean };
}

export const IDLE = "  with a provider that does nothing";

export const seconds = (value: number) => `${value.toFixed(value < 10 ? 2 : 1)} s`;
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;

export function atMost(what: string, value: number, limit: number, unit: string, detail = ""): Figure {
  const measured = `${Number(value.toFixed(2))} ${unit}${detail && ` (${detail})`}`;
  return { what, measured, target: { text: `at most ${limit}`, met: value <= limit } };
}

export const ratio = (what: string, ours: number, baseline: number, limit: number, show = seconds) =>
  atMost(what, ours / baseline, limit, "times", `${show(ours)} against ${show(baseline)}`);

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export interface Served {
  /** When Ironic had answered, in seconds since 1970. */
  at: number;
  method: string;
  path: string;
  status: number;
}

/** Reads Ironic's own log of the requests from now on, so that no proxy is in the way of a timing. */
export function requestsFromNow({ folder }: { folder: string }): () => Served[] {
  const file = join(folder, "ironic.log");
  const { size } = statSync(file);
  const line = /^(\S+) (\S+) .*"(GET|POST|PUT|PATCH|DELETE) (\S+) HTTP\S+" status: (\d+)/gm;
  return () => {
    const served = [...readFileSync(file).subarray(size).toString().matchAll(line)];
    if (served.length === 0) throw new Error(`${file} shows no request. The benchmark reads Ironic 21.4's format.`);
    return served.map(([, day, time, method, path, status]) => ({
      at: Date.parse(`${day}T${time}`) / 1000,
      method: method!,
      path: path!,
      status: Number(status),
    }));
  };
}

/** Follows the plugins that a CLI launches. The result is their CPU seconds together, and the largest one's memory. */
export function watchPlugins(cli: number): () => { cpu: number; megabytes: number } {
  const ticks = new Map<string, number>();
  let megabytes = 0;
  const read = (path: string) => readFileSync(`/proc/${path}`, "utf8");
  const timer = setInterval(() => {
    try {
      const children = readdirSync(`/proc/${cli}/task`).flatMap((task) =>
        read(`${cli}/task/${task}/children`).split(" "),
      );
      for (const child of children.filter(Boolean)) {
        const [name, rest] = read(`${child}/stat`).split(") ");
        if (!name!.includes("terraform-provi")) continue;
        const fields = rest!.split(" ");
        ticks.set(child, Number(fields[11]) + Number(fields[12]));
        megabytes = Math.max(megabytes, Number(/VmHWM:\s*(\d+)/.exec(read(`${child}/status`))?.[1] ?? 0) / 1024);
      }
    } catch (error) {
      // A process has ended since it was listed.
      if (!["ENOENT", "ESRCH"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    }
  }, 50);
  return () => {
    clearInterval(timer);
    return { cpu: [...ticks.values()].reduce((sum, value) => sum + value, 0) / 100, megabytes };
  };
}
