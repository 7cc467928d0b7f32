import type { Path } from "./values";

export interface Problem {
  readonly summary: string;
  readonly detail?: string;
  readonly path?: Path;
}

export interface Diagnostic extends Problem {
  readonly severity: "error" | "warning";
}

/** Thrown by a handler to fail with exactly this message. */
export class DiagnosticError extends Error implements Problem {
  constructor(
    readonly summary: string,
    readonly detail?: string,
    readonly path?: Path,
  ) {
    super(detail ? `${summary}: ${detail}` : summary);
    this.name = "DiagnosticError";
  }
}

/** What one call has to tell the user. Any error fails the call, even if the handler returns normally. */
export class Diagnostics {
  readonly all: Diagnostic[] = [];

  error(summary: string, detail?: string, path?: Path): void {
    this.all.push({ severity: "error", summary, detail, path });
  }

  warn(summary: string, detail?: string, path?: Path): void {
    this.all.push({ severity: "warning", summary, detail, path });
  }

  get failed(): boolean {
    return this.all.some(({ severity }) => severity === "error");
  }
}
