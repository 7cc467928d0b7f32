/** What stands in the way of a change, and may be gone by the time that the change is made. */
export type Obstacle = "deployed" | "maintenance" | "protected" | "image";

export interface Failure {
  kind: "fail";
  /** `occupied`: the object exists, and is not ours. `refused`: nothing was tried. `failed`: it was, and went wrong. `timeout`: it may yet succeed. */
  code: "occupied" | "refused" | "failed" | "timeout";
  /** Completes "Node x ...". */
  reason: string;
  advice: string;
  /** The part of the goal at fault. */
  field?: string;
  obstacle?: Obstacle;
}

function failure(code: Failure["code"]) {
  return (reason: string, advice: string, field?: string): Failure => ({ kind: "fail", code, reason, advice, field });
}

export const occupied = failure("occupied");
export const refused = failure("refused");
export const failed = failure("failed");
export const timedOut = failure("timeout");

/** A refusal that holds only while the obstacle is there. */
export function blocked(obstacle: Obstacle, reason: string, advice: string, field?: string): Failure {
  return { ...refused(reason, advice, field), obstacle };
}
