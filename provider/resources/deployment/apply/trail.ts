import type { Progress } from "../../../../lib/ironic/engine";
import { isBeingLeft, type Node, NodeError, readClaim } from "../../../../lib/ironic/model";
import { sent } from "../../../../lib/ironic/planner";
import { report } from "../../../common";
import type { Connection } from "../../../connection";
import type { ResourceContext } from "../../../plugin";
import { recallDeployment, rememberDeployment, rememberSystem } from "../memory";

/** Follows an apply, so that after a failure the state holds what it has begun, and nothing of anybody else's. */
export class Trail {
  #node: Node | undefined;

  /** `id` is the claim of an installation that has begun already. */
  constructor(
    private readonly args: ResourceContext<Connection>,
    private readonly isFirst = false,
    private id?: string | undefined,
  ) {}

  /** Until a verb is sent there is no change to save. */
  get hasBegun(): boolean {
    return this.id !== undefined;
  }

  readonly follow = (progress: Progress): void => {
    report(this.args, progress);
    const { node } = progress;
    this.#node = node;
    if (progress.kind !== "write") return;
    // This write may remove the only sign that a system which the state has forgotten is ours.
    if (isBeingLeft(node) && this.isFirst) this.id ??= readClaim(node)?.id;
    if (progress.write.kind !== "transition") return;
    // A first deployment has no claim before its installation, and may have taken over that of a dead run.
    const installs = sent([progress.write], "active", "rebuild");
    this.id = installs ? readClaim(node)?.id : recallDeployment(this.args.privateState).claim;
  };

  /** The node as the failure has left it, if there is anything to save. It is then remembered. */
  leftAfter(error: unknown): Node | undefined {
    const node = error instanceof NodeError ? error.node : this.#node;
    if (!node || this.id === undefined) return undefined;
    // Whatever else the node shows by now, only this claim is ours.
    rememberSystem(this.args.privateState, node, { id: this.id });
    rememberDeployment(this.args.privateState, { mark: undefined });
    return node;
  }
}
