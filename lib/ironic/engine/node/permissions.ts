import { randomUUID } from "node:crypto";
import * as z from "zod";
import { ApiError, type Call, isApiError, type Session } from "../../api";
import { type Failure, type Node, type PatchOp, refused } from "../../model";
import type { Write } from "../../planner";

/**
 * Finds out whether Ironic's policy allows a write, without making it. A site can change the policy, and the API does
 * not show it. So each write is rehearsed: as a request that Ironic holds against the policy, and then finds invalid.
 */
export class Permissions {
  /** Ironic's words for each rehearsal that it has forbidden, and null for one that it has not. */
  readonly #verdicts = new Map<string, string | null>();

  constructor(private readonly session: Session) {}

  /** The refusal of the first of these writes that is forbidden. They are worked out only if one can be. */
  async refusal(node: Node, writes: () => readonly Write[], signal: AbortSignal): Promise<Failure | undefined> {
    if (!(await this.session.isRestricted(signal))) return undefined;
    for (const write of writes()) {
      const verdict = await this.#verdictOn(node, write, signal);
      if (verdict === null) continue;
      const advice =
        "Nothing was changed. Use credentials with a role that this policy allows, or leave that change out.";
      return refused("cannot be changed with these credentials", `${verdict}\n${advice}`);
    }
    return undefined;
  }

  async maySet(node: Node, fields: Record<string, boolean>, signal: AbortSignal): Promise<boolean> {
    const ops = Object.entries(fields).map(([name, value]): PatchOp => ({ op: "add", path: `/${name}`, value }));
    const write: Write = { kind: "patch", ops };
    return (await this.refusal(node, () => [write], signal)) === undefined;
  }

  async #verdictOn(node: Node, write: Write, signal: AbortSignal): Promise<string | null> {
    const rehearsal = rehearsalOf(node, write);
    if (!rehearsal) return null;
    // Of a node, a policy sees only who owns and who leases it.
    const key = JSON.stringify([node.owner, node.lessee, subjectOf(write)]);
    const known = this.#verdicts.get(key);
    if (known !== undefined) return known;

    const verdict = await this.session.request({ ...rehearsal, signal }, z.unknown()).then(() => null, wordsOfRefusal);
    this.#verdicts.set(key, verdict);
    return verdict;
  }
}

function wordsOfRefusal(error: unknown): string | null {
  if (!(error instanceof ApiError)) throw error;
  return isApiError(error, "forbidden") ? error.fault : null;
}

/** What decides which policies a write is held against. */
function subjectOf(write: Write): unknown {
  if (write.kind !== "patch") return write.kind;
  return write.ops.map((op) => [op.path.split("/")[1], "value" in op && op.value === false]);
}

const NO_ID = "00000000-0000-4000-8000-000000000000";

/** Undefined for a write that has no invalid form. Ironic may then still refuse it when its time comes. */
function rehearsalOf({ uuid }: Node, write: Write): Call | undefined {
  const node = `/nodes/${uuid}`;
  switch (write.kind) {
    case "patch":
      return failingPatch(node, write.ops);
    case "set-maintenance":
    case "clear-maintenance":
      return failingPatch(node, [{ op: "add", path: "/maintenance", value: true }]);
    case "attach-vif":
    case "detach-vif":
      // The default policy has one rule for both. Neutron has no port with this ID, and a VIF cannot have two places.
      return { method: "POST", path: `${node}/vifs`, body: { id: NO_ID, port_uuid: NO_ID, portgroup_uuid: NO_ID } };
    case "power":
      return { method: "PUT", path: `${node}/states/power`, body: { target: "none" } };
    case "transition":
      return { method: "PUT", path: `${node}/states/provision`, body: { target: "none" } };
    default:
      return undefined;
  }
}

/** A patch applies whole or not at all, and a key that does not exist cannot be removed. */
function failingPatch(path: string, ops: readonly PatchOp[]): Call {
  return { method: "PATCH", path, body: [{ op: "remove", path: `/extra/${randomUUID()}` }, ...ops] };
}
