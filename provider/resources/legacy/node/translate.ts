import { fromMetal3 as biosFromMetal3 } from "../../../../lib/bios";
import { isReboot, powerStateAfter } from "../../../../lib/ironic/model";
import { pick } from "../../../../lib/json";
import { problemsIn } from "../../../../lib/problem";
import { fromMetal3 as raidFromMetal3 } from "../../../../lib/raid";
import { asTextMap, NO_PREVIEW, raidBlock } from "../../../common";
import {
  emptyState,
  isKnown,
  unknown,
  type Context,
  type Draft,
  type MoveArgs,
  type PartialStateOf,
} from "../../../plugin";
import { nodeSchema, rememberNode, type NodeDraftState, type NodeSchema, type NodeState } from "../../node";
import { portFields } from "../../plain/port";
import { asConfig, sendableExtra, type TextMap } from "../values";
import { NodeV1Diagnostics } from "./diagnostics";
import { perServerDefault, type NodeV1, type NodeV1Draft, type ServerDefault } from "./schema";

type Named = Partial<Record<ServerDefault, unknown>>;

const FLAGS = ["manage", "clean", "inspect", "available"] as const;
/** The same in both types. */
const SHARED = ["id", "driver", "driver_info", "resource_class", "properties", "root_device", "inspect"] as const;
const REPORTED = ["provision_state", "power_state", "operations", "effects", "refusal", "replace_warning"] as const;

/** The `ironic_node` that means the same. `config` tells which of the values that Ironic may fill in are ours. */
export function asNode(values: NodeV1, config: Named): NodeState;
export function asNode(values: NodeV1Draft, config: Named): NodeDraftState;
export function asNode(values: NodeV1Draft, config: Named): NodeDraftState {
  const { clean } = values;
  const block = <T>(text: Draft<string | null>, parse: (text: string | null) => T) =>
    !clean || !text ? null : clean === unknown || text === unknown ? unknown : parse(text);
  return {
    ...emptyState(nodeSchema),
    ...pick(values, [...SHARED, ...REPORTED]),
    ...perServerDefault((name) => (config[name] ? values[name] : null)),
    name: values.name ?? "",
    extra: sendableExtra(values.extra),
    port: isKnown(values.ports) ? (values.ports ?? []).filter(({ address }) => address).map(portBlock) : unknown,
    raid: block(values.raid_config, raidOfText),
    bios: block(values.bios_settings, biosOfText),
    target_state: targetState(values),
    // The value goes to the planner as it is, which also knows the targets that ironic_node lacks.
    target_power_state: values.target_power_state as NodeDraftState["target_power_state"],
    overwrite: eitherOf(values.clean, values.available),
    on_destroy: "delete",
  };
}

/** What takes the place of a handler's arguments, for the handler of `ironic_node` to get these values. */
export function asChange<Values extends NodeDraftState>({ diagnostics }: Context, planned: Values) {
  return { planned, config: asConfig(nodeSchema, planned), diagnostics: new NodeV1Diagnostics(diagnostics) };
}

/** What a change starts from, in the terms of `ironic_node`. */
export function priorNode(prior: NodeV1, planned: NodeV1Draft, config: Named): NodeState {
  const node = asNode(
    readable(prior, planned),
    perServerDefault((name) => (config[name] ? prior[name] : null)),
  );
  // A flag acts when it turns true. Turning one off moves nothing.
  const target = targetState(planned);
  const stays = target !== unknown && !FLAGS.some((flag) => planned[flag] && !prior[flag]);
  return {
    ...node,
    ...(stays && { target_state: target }),
    // The old provider stored all that Ironic showed, such as inspected properties. None of it is ours to remove.
    ...(isUpgraded(prior) && { driver_info: null, properties: null, root_device: null, extra: null }),
    ...(isUpgraded(prior) && { resource_class: planned.resource_class ? prior.resource_class : null }),
  };
}

/** An upgrade has no private state. Null `operations` marks its result, until the first update. */
export const isUpgraded = (state: NodeV1) => state.operations === null;

/** The old provider took text that we refuse. What it built from that counts as whatever the user writes instead. */
export function readable(state: NodeV1, instead: Partial<NodeV1Draft> = {}): NodeV1 {
  const usable = (name: "raid_config" | "bios_settings", parse: (text: string | null) => unknown) => {
    const text = instead[name];
    if (problemsIn(() => parse(state[name])).length === 0) return state[name];
    return typeof text === "string" ? text : null;
  };
  return {
    ...state,
    raid_config: usable("raid_config", raidOfText),
    bios_settings: usable("bios_settings", biosOfText),
  };
}

/** Either of these flags asks for an erase, in so many words. */
function eitherOf(...flags: Draft<boolean | null>[]): Draft<boolean> {
  return flags.includes(true) || (flags.includes(unknown) ? unknown : false);
}

function targetState(values: NodeV1Draft): NodeDraftState["target_state"] {
  if (values.available) return values.available === unknown ? unknown : "available";
  const flags = FLAGS.map((flag) => values[flag]);
  return flags.includes(true) ? "manageable" : flags.includes(unknown) ? unknown : "enroll";
}

const portBlock = ({ address, pxe_enabled }: TextMap) => ({
  ...emptyState(portFields),
  address: address ?? "",
  pxe_enabled: pxe_enabled ? pxe_enabled === "true" : null,
});

/** The power state that a target asks to keep. A reboot happens once, and asks for none. */
export function lastingPower(target: NodeV1["target_power_state"]): NodeState["target_power_state"] {
  return !target || isReboot(target) ? null : powerStateAfter(target);
}

const raidOfText = (text: string | null) => raidBlock(raidFromMetal3(text));

function biosOfText(text: string | null): NodeState["bios"] {
  const request = biosFromMetal3(text);
  if (!request) return null;
  const { settings, virtualization = null, smt = null, sriov = null } = request;
  return { virtualization, smt, sriov, settings: settings ? asTextMap(settings) : null, types: null };
}

/** From `ironic_node_v1`, as either provider stored it. Like an import, it takes the configuration's word for RAID. */
export function moveNode({ state, privateState }: MoveArgs): PartialStateOf<NodeSchema> {
  const old = readable(state as NodeV1);
  const node = asNode(old, {});
  const target_state = node.target_state || "enroll";
  rememberNode(privateState, {
    imported: true,
    defaults: { target_state, on_destroy: "delete" },
    // For a plan that skips the refresh. Without it, the node would seem never to have been inspected.
    node: {
      ...pick(old, ["inspect_interface", "raid_interface"]),
      inspection_finished_at: old.inspect ? "before the move" : null,
    },
  });
  return {
    ...node,
    resource_class: old.resource_class || null,
    target_power_state: lastingPower(old.target_power_state),
    raid_revision: 0,
    ...NO_PREVIEW,
    // Filling this in makes the move an update, which ends the trust. It must not swallow a later change.
    on_destroy: null,
  };
}
