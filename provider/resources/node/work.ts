import { type BiosRequest, firmwareSteps } from "../../../lib/bios";
import type { NodeWish } from "../../../lib/ironic/engine";
import { isDeployed } from "../../../lib/ironic/model";
import { inspectsInBand } from "../../../lib/ironic/planner";
import { entry, matches } from "../../../lib/json";
import { planRaid, type RaidLayout, sameLayout, type Step } from "../../../lib/raid";
import { erases, reboots, UPDATE } from "../../common";
import type { NodeMemory } from "./memory";
import { biosRequest, raidLayout } from "./request";
import type { NodeState } from "./schema";

/** The arguments that decide what a change does to the machine. */
export const WORK_ARGUMENTS = [
  "raid",
  "bios",
  "firmware",
  "inspect",
  "adopt",
  "allow_reboot",
  "target_state",
  "target_power_state",
  "automated_clean",
  "raid_interface",
  "inspect_interface",
] as const;
export type Wishes = Pick<NodeState, (typeof WORK_ARGUMENTS)[number]>;

export interface Work {
  /** Apply asks for exactly this, so it can do no more to the machine than `operations` says. */
  request: Pick<NodeWish, "raid" | "bios" | "firmware" | "inspect" | "state" | "power" | "allowReboot">;
  operations: string[];
  /** Arguments that would erase or reboot an imported node, and that are taken as already true of it. */
  assumed: (keyof Wishes)[];
}

/** What it takes to get from `prior` to `wishes`. Pure, so that plan and apply agree. */
export function workFor(prior: NodeState | null, wishes: Wishes, memory: Partial<NodeMemory>): Work {
  const { imported, journal, node } = prior ? memory : ({} as Partial<NodeMemory>);
  const state = prior?.provision_state ?? "enroll";
  const deployed = isDeployed({ provision_state: state }) && state !== "adopt failed";
  const resuming = !imported && journal !== undefined && journal.phase !== "ready";
  const unfinished = resuming ? journal.work : undefined;
  const assumed: Work["assumed"] = [];
  const unlessImported = (argument: keyof Wishes, needed: boolean) => {
    if (needed && imported) assumed.push(argument);
    return needed && !imported;
  };

  const layout = raidLayout(wishes.raid);
  const raidTouched = Boolean(unfinished?.raidTouched ?? unfinished?.intent?.raid);
  const built = prior && memory.raidIntact && sameLayout(journal?.raid?.layout, layout);
  const raidDiffers = !sameLayout(raidLayout(prior?.raid ?? null), layout) || (raidTouched && !deployed);
  const raid = unlessImported("raid", Boolean(layout && !built && raidDiffers)) ? layout : undefined;

  const wantedBios = biosRequest(wishes.bios);
  const bios =
    wantedBios && (resuming || !covers(biosRequest(prior?.bios ?? null), wantedBios)) ? wantedBios : undefined;

  const newImages = wishes.firmware.filter((image) => firmwareSteps([image], prior?.firmware).length > 0);
  const firmware = unlessImported("firmware", newImages.length > 0) ? newImages : undefined;

  let inspect: Work["request"]["inspect"];
  if (wishes.inspect && imported) inspect = unlessDone(deployed, node?.inspection_finished_at);
  else if (wishes.inspect && prior && !prior.inspect) inspect = "again";
  else if (wishes.inspect && (!prior || raid || (unfinished?.inspectAfter !== undefined && !deployed)))
    inspect = "once";

  const target = wishes.target_state || "available";
  const retarget = !prior || target !== prior.target_state || (resuming && !deployed);
  const adopting = Boolean(wishes.adopt) && !deployed && (!prior?.adopt || resuming);
  const steps = [
    ...(firmware ? [reboots("firmware.update")] : []),
    ...(bios ? [reboots("bios.apply_configuration")] : []),
    ...(raid
      ? raidSteps(raid, wishes, prior ? memory : {}).map((step) => erases(`${step.interface}.${step.step}`))
      : []),
  ];
  const inBand =
    inspectsInBand(wishes.inspect_interface || node?.inspect_interface) && (!adopting || wishes.allow_reboot);
  const inspection = inspect ? [inBand ? reboots("inspect") : "inspect"] : [];
  const operations = prior ? [] : ["enrol"];
  let goalState: Work["request"]["state"];

  if (adopting) {
    goalState = "adopted";
    operations.push(...(state === "manageable" ? [] : ["manage"]), ...inspection, "adopt", ...steps);
  } else if (deployed && !raid && !inspect) {
    if (retarget && target !== "available") goalState = target;
    operations.push(...steps);
  } else {
    // A deployed node gets here only once its deployment, replaced in the same apply, has left it available.
    const from = deployed ? "available" : state;
    const wasAvailable = from === "available" || Boolean(unfinished?.wasAvailable);
    // A node that was available goes back there unasked. Asking would also provide one that has left since the plan.
    if (retarget && !wishes.adopt && (target !== "available" || unlessImported("target_state", !wasAvailable)))
      goalState = target;
    const to = goalState ?? (wasAvailable ? "available" : undefined);
    const moves = steps.length + inspection.length > 0 || (to !== undefined && to !== from);
    if (moves && from !== "manageable") operations.push("manage");
    operations.push(...steps, ...inspection);
    const cleans =
      (wishes.automated_clean ?? (prior?.automated_clean === false ? null : node?.automated_clean)) !== false;
    const erasing = cleans && (!wasAvailable || raid !== undefined || raidTouched);
    if (moves && to === "available") operations.push(erasing ? erases("provide") : "provide");
  }

  // Cleaning leaves a machine off, so the wish is stated again after any work on an idle one.
  const wanted = wishes.target_power_state || undefined;
  const power = wanted !== prior?.target_power_state || (operations.length > 0 && !deployed) ? wanted : undefined;
  if (power) operations.push(power);

  const request = { raid, bios, firmware, inspect, state: goalState, power, allowReboot: wishes.allow_reboot ?? false };
  return { request, operations: operations.length > 0 ? operations : [UPDATE], assumed };
}

function unlessDone(deployed: boolean, inspectedAt: string | null | undefined): "once" | undefined {
  return deployed || inspectedAt ? undefined : "once";
}

/** Whether `applied` already holds all that is wanted. Dropping a setting leaves it as it is. */
function covers(applied: BiosRequest | undefined, { settings = {}, ...switches }: BiosRequest): boolean {
  return (
    Object.entries(switches).every(([name, value]) => applied?.[name as keyof typeof switches] === value) &&
    Object.entries(settings).every(([name, value]) => {
      const had = entry(applied?.settings, name);
      return had !== undefined && matches(value, had);
    })
  );
}

function raidSteps(layout: RaidLayout, wishes: Wishes, { journal, node }: Partial<NodeMemory>): Step[] {
  const last = journal?.raid?.layout;
  // Only `clear` has steps that depend on the node's interface.
  const own = layout.kind === "clear" && !last && node?.raid_interface === "agent" ? "agent" : undefined;
  const applied = sameLayout(last, layout) ? undefined : last;
  const { before, steps } = planRaid(layout, { raidInterface: wishes.raid_interface || own, applied });
  return [...(before?.steps ?? []), ...steps];
}
