export interface Failure {
  kind: "fail";
  /** `occupied`: the object exists, and is not ours. `refused`: nothing was tried. `failed`: it was, and went wrong. */
  code: "occupied" | "refused" | "failed";
  /** Completes "Node x ...". */
  reason: string;
  advice: string;
  /** The part of the goal at fault. */
  field?: string;
}

export function refuse(reason: string, advice: string, field?: string): Failure {
  return { kind: "fail", code: "refused", reason, advice, field };
}

export function failed(reason: string, advice: string, field?: string): Failure {
  return { kind: "fail", code: "failed", reason, advice, field };
}
