import type { Node } from "../model";
import type { Write } from "../planner";

export type Progress = { node: Node } & (
  | { /** The node's state or step is new. */ kind: "state"; step: string | undefined }
  | { /** A write has taken effect. `node` is as it was before. */ kind: "write"; write: Write }
  | { /** `summary` completes "Node x ...". */ kind: "warning"; summary: string; message: string }
);

export interface RunOptions {
  signal?: AbortSignal | undefined;
  /** For the whole call, less any wait for a turn to reboot. Three hours by default: erasing large disks is slow. */
  timeoutSeconds?: number | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

export const DEFAULT_TIMEOUT = 3 * 3600;
