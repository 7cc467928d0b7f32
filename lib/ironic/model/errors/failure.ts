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

export function refused(reason: string, advice: string, field?: string): Failure {
  return { kind: "fail", code: "refused", reason, advice, field };
}

/** A refusal that holds only while the obstacle is there. */
export function blocked(obstacle: Obstacle, reason: string, advice: string, field?: string): Failure {
  return { ...refused(reason, advice, field), obstacle };
}

export function failed(reason: string, advice: string, field?: string): Failure {
  return { kind: "fail", code: "failed", reason, advice, field };
}

export function timedOut(reason: string, advice: string, field?: string): Failure {
  return { kind: "fail", code: "timeout", reason, advice, field };
}

export function occupied(reason: string, advice: string): Failure {
  return { kind: "fail", code: "occupied", reason, advice };
}
