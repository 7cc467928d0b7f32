import type { Verb } from "../model";
import type { Attempt, Purpose, TransitionWrite } from "./action";

/** What took effect so far in this run, oldest first. */
export type Attempts = readonly Attempt[];

const isTransition = (attempt: Attempt) => attempt.kind === "transition";

/** The attempts, less each transition that a retry has disowned. */
export function standing(attempts: Attempts): Attempt[] {
  const kept: Attempt[] = [];
  for (const attempt of attempts) {
    if (attempt.kind !== "retry") kept.push(attempt);
    else kept.splice(kept.findLastIndex(isTransition), 1);
  }
  return kept;
}

export function transitions(attempts: Attempts): TransitionWrite[] {
  return standing(attempts).filter(isTransition);
}

export function attempted(attempts: Attempts, ...kinds: Attempt["kind"][]): boolean {
  return attempts.some(({ kind }) => kinds.includes(kind));
}

export function sent(attempts: Attempts, ...targets: Verb[]): boolean {
  return transitions(attempts).some(({ transition }) => targets.includes(transition.target));
}

export function served(attempts: Attempts, purpose: Purpose): boolean {
  return transitions(attempts).some(({ purposes }) => purposes?.includes(purpose));
}

/** The paths that this run has patched on the node. */
export function patchedPaths(attempts: Attempts): Set<string> {
  return new Set(attempts.flatMap((attempt) => (attempt.kind === "patch" ? attempt.ops.map((op) => op.path) : [])));
}

/** The latest verb with which this run has started an installation, even one that it is about to try again. */
export function lastInstallation(attempts: Attempts): TransitionWrite | undefined {
  return attempts.filter(isTransition).findLast(({ since }) => since !== undefined);
}
