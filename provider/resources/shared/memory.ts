import {
  CLAIM,
  DRAIN,
  FAILOVER,
  JOURNAL,
  MEMBER,
  type Node,
  readClaim,
  readJournal,
  UNDEPLOY,
} from "../../../lib/ironic/model";
import { asJson, pick, withoutBlanks } from "../../../lib/json";
import type { PrivateState } from "../../plugin";

/** What a resource remembers beside its state, so that its plan comes out the same when Terraform repeats it during apply. */
export function memory<T extends object, Earlier = object>(
  migrate = (stored: Partial<T & Earlier>): Partial<T> => stored,
) {
  const recall = (privateState: PrivateState) => migrate((privateState.get("memory") ?? {}) as Partial<T & Earlier>);
  const remember = (privateState: PrivateState, facts: Partial<T>) =>
    privateState.set("memory", asJson({ ...recall(privateState), ...facts }));
  return { recall, remember };
}

/** What a resource last saw of its node. A field that is left out is blank. */
export type Observed = Partial<Node>;

/** These may hold a secret, or are long and decide nothing about a machine's steps. */
const UNKEPT = [
  ...["driver_info", "driver_internal_info", "properties", "network_data", "description", "traits", "updated_at"],
  ...["target_raid_config", "clean_step", "deploy_step", "service_step"],
  // The same apply may change these first, so a plan checks a system against the node as it is planned.
  ...["deploy_interface", "storage_interface", "network_interface", "rescue_interface"],
];

/** The node without its secrets. Of `extra` and `instance_info` it has only the records that previews go by. */
export function observed(node: Node): Observed {
  const [{ displaced, ...journal }, claim] = [readJournal(node), readClaim(node)];
  const records = [UNDEPLOY, MEMBER, DRAIN, FAILOVER].map(({ key }) => key).filter((key) => key in node.extra);
  return withoutBlanks<unknown>({
    ...Object.fromEntries(Object.entries(node).filter(([name]) => !UNKEPT.includes(name))),
    extra: { ...pick(node.extra, records), ...JOURNAL.entry(journal) },
    // The image's URL is not kept, so there is nothing to compare its mark with.
    instance_info: CLAIM.entry(claim && { ...claim, image: undefined, digests: undefined }),
    // With a fault, the reason is Ironic's error text.
    maintenance_reason: node.fault ? null : node.maintenance_reason,
  });
}
