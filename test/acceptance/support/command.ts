import { spawn } from "node:child_process";
import { cleanUp, type Json } from "./shared";

export interface Diagnostic {
  severity: "error" | "warning";
  summary: string;
  detail: string;
  address?: string;
  snippet?: { code: string };
}

export interface Result {
  /** Null when a signal ended the CLI. */
  code: number | null;
  stdout: string;
  stderr: string;
  /** These three are filled for commands run with -json. */
  diagnostics: Diagnostic[];
  errors: string;
  warnings: string;
}

export interface Running {
  pid: number;
  result: Promise<Result>;
  /** Ctrl-C: a terminal sends SIGINT to the CLI and its plugins alike. */
  interrupt(): Promise<Result>;
  /** SIGKILL to the CLI alone, which leaves its plugins to notice. */
  kill(): Promise<Result>;
}

function diagnosticsIn(stdout: string): Diagnostic[] {
  // `validate` prints one document; the others print an event a line.
  const found: Diagnostic[] = stdout.startsWith("{\n")
    ? (JSON.parse(stdout).diagnostics ?? [])
    : stdout
        .split("\n")
        .filter((line) => line.startsWith('{"@level"') && line.endsWith("}"))
        .flatMap((line): Json => JSON.parse(line).diagnostic ?? []);
  return found.filter(({ summary }) => !summary.startsWith("Provider development overrides"));
}

/** Sorted, because the CLIs report the diagnostics of several resources in whatever order those finish. */
const textOf = (diagnostics: Diagnostic[], wanted: Diagnostic["severity"]) =>
  diagnostics
    .filter(({ severity }) => severity === wanted)
    .map(({ summary, detail }) => `${summary}\n${detail}`.trim())
    .sort()
    .join("\n\n");

function resultOf(output: Omit<Result, "errors" | "warnings">): Result {
  return { ...output, errors: textOf(output.diagnostics, "error"), warnings: textOf(output.diagnostics, "warning") };
}

/** Two commands, as if they had been one. */
export function joined(first: Result, second: Result): Result {
  return resultOf({
    code: second.code,
    stdout: first.stdout + second.stdout,
    stderr: first.stderr + second.stderr,
    diagnostics: [...first.diagnostics, ...second.diagnostics],
  });
}

export function startCommand(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): Running {
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const result = new Promise<number | null>((resolve, reject) => child.on("close", resolve).on("error", reject)).then(
    (code) => {
      const diagnostics = args.includes("-json") ? diagnosticsIn(output.stdout) : [];
      return resultOf({ code, ...output, diagnostics });
    },
  );
  const pid = child.pid!;
  const signal = (target: number, name: NodeJS.Signals) => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(target, name);
    return result;
  };
  cleanUp(() => signal(-pid, "SIGKILL").catch(() => undefined));
  return { pid, result, interrupt: () => signal(-pid, "SIGINT"), kill: () => signal(pid, "SIGKILL") };
}
