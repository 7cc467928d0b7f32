import { isSettled, type Journal, type Node, raidStamp, readJournal, settle } from "../../../lib/ironic/model";
import { memory } from "../memory";

export interface NodeMemory {
  /** No update has run since the import. The next one takes the configuration's word for what Ironic cannot tell. */
  imported: boolean;
  /** What stands in for arguments that an imported node's configuration leaves out. */
  defaults: { target_state: "enroll" | "manageable" | "available"; on_destroy: "delete" | "detach" };
  /** The record differs from the state in a way that no argument shows. */
  stale: boolean;
  /** Destroying the node would leave a system running. */
  leavesRunning: boolean;
  /** Stands for the `bios` block as a refresh found it, and for the moment in the node's life at which it did. */
  biosSeen: string | undefined;
  journal: Journal;
  /** The last RAID layout that we built is still there. */
  raidIntact: boolean;
  node: Pick<Node, "automated_clean" | "inspect_interface" | "raid_interface" | "inspection_finished_at">;
}

export const { recall: recallNode, remember: rememberNode } = memory<NodeMemory>();

export function factsAbout(node: Node): Pick<NodeMemory, "journal" | "raidIntact" | "node"> {
  const { displaced, ...stored } = readJournal(node);
  const journal = isSettled(node) ? settle(stored, node) : stored;
  const { automated_clean, inspect_interface, raid_interface, inspection_finished_at } = node;
  return {
    journal,
    raidIntact: journal.raid?.stamp === raidStamp(node) && !journal.work?.intent?.raid,
    node: { automated_clean, inspect_interface, raid_interface, inspection_finished_at },
  };
}
