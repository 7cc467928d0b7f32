import { isDeepStrictEqual } from "node:util";
import { abilitiesFor } from "../../../lib/ironic/backend";
import {
  bmcSettings,
  factsOf,
  identitiesOfSettings,
  isDeployed,
  isIn,
  leavesPool,
  nodeLabel,
} from "../../../lib/ironic/model";
import { RELEASE, type Effect, type Preview } from "../../../lib/ironic/planner";
import { isBlank } from "../../../lib/json";
import {
  atWorst,
  showPreview,
  surelyChanged,
  UNKNOWN_PREVIEW,
  UPDATE,
  warnOfEffects,
  warnOfRefusal,
} from "../../common";
import type { Connection } from "../../connection";
import {
  DiagnosticError,
  isKnown,
  sameJson,
  unknown,
  type Diagnostics,
  type PlanArgs,
  type ReadArgs,
} from "../../plugin";
import { unsavedIds } from "../../unsaved-ids";
import { owesResume, RESUME } from "../shared/drained";
import { knownNodes } from "../shared/known-nodes";
import { isDeployedNow, renames, type Subject } from "../shared/renames";
import { nodeGoal, removeGoal, takenOnTrust, type NodeChange } from "./goal";
import {
  isUnfinished,
  leftRunning,
  nodeOf,
  recallNode,
  rememberNode,
  replacedNodes,
  unfinishedNodes,
  type NodeMemory,
  type UnfinishedNode,
} from "./memory";
import {
  bmcAddressOf,
  previewNode,
  previewRemoval,
  undecidedArguments,
  withStandIns,
  type ListedHardware,
  type NodeDraftState,
} from "./preview";
import { nodeSettings } from "./request";
import { planRestoring } from "./restore";
import { checkRootHints } from "./root-device";
import type { NodeSchema, NodeState } from "./schema";
import { surveyMachine, warnOfNewChassis } from "./survey";

type Args = PlanArgs<NodeSchema, Connection>;

export async function planNode(args: Args): Promise<NodeDraftState> {
  const { prior, connection, privateState } = args;
  const memory = prior ? recallNode(privateState) : {};
  const planned = withImpliedValues(args, memory);
  unsavedIds.saved(prior?.id);
  if (typeof planned.name === "string" && planned.name !== prior?.name) {
    knownNodes(connection).expect(planned.name, { uuid: prior?.id ?? null, deployed: false, unprovided: false });
  }
  if (!prior) guardRunningMachine(args);
  if (typeof planned.erase_on_destroy === "string") connection.requireAbilities(["erase_on_destroy"]);
  checkRootHints(args);

  if (!prior) {
    if (typeof planned.name === "string") knownNodes(connection).created.add(planned.name);
    await renames(connection).creates(subjectOf(withStandIns(null, planned)));
    return planChange(args, resumedBy(args, planned) ?? { prior, memory }, planned, true);
  }
  if (memory.lost) return planRestoring(args, { prior, memory }, planned);
  // Under -replace nothing here tells that a replacement is coming, so its second plan is always prepared for.
  if (prior.erase_on_destroy)
    rememberNode(privateState, { replacing: { effects: previewRemoval(prior, memory).effects } });

  const node = nodeOf(prior, memory);
  const needsRepair = memory.stale === true || isUnfinished(node) || owesResume("node", prior.drain, node);
  if (!needsRepair && sameJson(prior, planned)) return planned;
  refuseReturnToEnroll(prior, planned);
  knownNodes(connection).changes(prior.id, prior, planned);
  return planChange(args, { prior, memory }, planned, needsRepair || surelyChanged(prior, planned));
}

/** `isSure` says that there will be a change, whatever the values that are not known yet turn out to be. */
async function planChange(
  args: Args,
  from: Pick<NodeChange, "prior" | "memory">,
  planned: NodeDraftState,
  isSure: boolean,
): Promise<NodeDraftState> {
  const { prior, memory } = from;
  const change = {
    ...from,
    node: nodeOf(prior, memory),
    planned: withStandIns(prior, planned),
    site: args.connection.site,
  };
  if (memory.imported) warnOfImport(change, planned, args.diagnostics);
  warnOfNewChassis(change, args.diagnostics);
  const shown = await showChange({ ...args, prior }, change, undecidedArguments(prior, planned));
  return {
    ...planned,
    ...(isSure ? shown : UNKNOWN_PREVIEW),
    provision_state: unknown,
    raid_revision: isKnown(planned.raid) ? nextRaidRevision(change) : unknown,
  };
}

function subjectOf(state: NodeState): Subject {
  return { type: "node", idents: [state.name], bmcs: identitiesOfSettings(nodeSettings(state)) };
}

/** The tainted node that this creation carries on with. Under -replace the memory is there, and it starts afresh. */
function resumedBy(
  { connection, privateState, diagnostics }: Args,
  planned: NodeDraftState,
): UnfinishedNode | undefined {
  const unfinished = typeof planned.name === "string" ? unfinishedNodes(connection).get(planned.name) : undefined;
  if (!unfinished || recallNode(privateState).node || planned.target_state === "enroll") return undefined;
  if (!unfinished.memory.isResumed) {
    const [before, after] = [unfinished.prior, withStandIns(null, planned)].map((state) => subjectOf(state).bmcs);
    if (bmcAddressOf(planned) === unknown || !isDeepStrictEqual(before, after)) return undefined;
  }
  rememberNode(privateState, { ...unfinished.memory, isResumed: true });
  diagnostics.warn(
    `The unfinished creation of node ${labelOfState(unfinished.prior)} is resumed`,
    "It is tainted, but its record stays, and the work that has finished is not done again.",
  );
  return unfinished;
}

/** Previews the change, and warns of it. `undecided` are the arguments that it depends on, and that are not known. */
async function showChange(args: Args, change: NodeChange, undecided: string[]) {
  // A stand-in may ask for more than the real value will. The apply plans again once that is known.
  if (undecided.length === 0) {
    args.connection.requireAbilities(abilitiesFor(nodeGoal(change)));
    await surveyMachine(args, change);
  }
  // The state holds only the BIOS settings that were named before, and the machine may have the new ones already.
  const { bios, firmware } = change.prior ? nodeGoal(change) : {};
  const open = [...undecided];
  if (args.connection.pending && (bios ?? firmware)) open.push(bios ? "bios" : "firmware");
  else if (args.connection.pending && dependsOnRole(change)) open.push("the provider's role");
  if (open.length > 0) {
    const worst = args.connection.pending ? withCleaning(change) : await underRole(args, change);
    warnOfChange(args, change, atWorst(previewNode(worst)), open);
    return UNKNOWN_PREVIEW;
  }
  const listed = await currentLists(args, change);
  if (bios ?? firmware) await refuseIfTooOld(args, change, listed);
  const result = previewNode(await underRole(args, change), listed);
  warnOfChange(args, change, result, []);
  const resumes = owesResume("node", change.planned.drain, change.node);
  return showPreview(
    { ...result, effects: [...eraseOfPredecessor(args), ...result.effects] },
    resumes ? RESUME : UPDATE,
  );
}

/** The CLIs drop the warnings of a replacement, so the new node's steps begin with the erase of the old one. */
function eraseOfPredecessor({ prior, planned: { name }, connection, privateState }: Args): Effect[] {
  if (prior || name === unknown) return [];
  const { replacing } = recallNode(privateState);
  if (replacing) rememberNode(privateState, { replacing: { ...replacing, by: name } });
  return replacing?.effects ?? replacedNodes(connection).get(name) ?? [];
}

function withCleaning(change: NodeChange): NodeChange {
  return { ...change, site: { ...change.site, cannotSkipCleaning: true } };
}

/** Whether the change takes an available node out of the pool, to which only some roles can return it uncleaned. */
function dependsOnRole(change: NodeChange): boolean {
  return change.prior !== null && !isDeepStrictEqual(previewNode(change), previewNode(withCleaning(change)));
}

async function underRole({ connection, signal }: Args, change: NodeChange): Promise<NodeChange> {
  const mayMatter = !connection.pending && leavesPool(change.node);
  return mayMatter && (await connection.engine.client.session.isRestricted(signal)) ? withCleaning(change) : change;
}

function nextRaidRevision(change: NodeChange): number {
  return (change.prior?.raid_revision ?? 0) + (nodeGoal(change).raid ? 1 : 0);
}

function withImpliedValues({ config, planned }: Args, { defaults }: Partial<NodeMemory>): NodeDraftState {
  const address = bmcAddressOf(config);
  return {
    ...planned,
    driver: config.driver ?? (typeof address === "string" ? bmcSettings({ address }).driver : unknown),
    target_state: config.target_state ?? defaults?.target_state ?? "available",
    on_destroy: config.on_destroy ?? impliedOnDestroy(config, defaults?.on_destroy),
  };
}

function impliedOnDestroy({ adopt, erase_on_destroy }: Args["config"], imported: "delete" | "detach" | undefined) {
  const otherwise = adopt === unknown ? unknown : adopt ? "detach" : (imported ?? "delete");
  if (!erase_on_destroy || otherwise === "delete") return otherwise;
  // A node that is detached is not erased.
  return erase_on_destroy === unknown ? unknown : "delete";
}

/** Terraform plans a replacement a second time, with no prior state but with the old object's memory. */
function guardRunningMachine({ config, privateState }: Args): void {
  if (!recallNode(privateState).leavesRunning || config.adopt === true) return;
  throw new DiagnosticError(
    "Replacing this node would erase a running machine",
    'It would be detached while it runs, then enrolled and cleaned. Set adopt = true, or apply on_destroy = "delete" first.',
  );
}

function refuseReturnToEnroll(prior: NodeState, planned: NodeDraftState): void {
  if (planned.target_state !== "enroll" || prior.target_state === "enroll" || prior.provision_state === "enroll")
    return;
  throw new DiagnosticError("A node cannot go back to enroll", 'Use "manageable", or replace it.', ["target_state"]);
}

async function currentLists({ connection, signal }: Args, change: NodeChange) {
  const { prior, node } = change;
  // Work in progress may change them, and Terraform fails an apply whose second plan differs from the first.
  if (!prior || isIn(node, "enroll") || factsOf(node)?.motion === "busy") return undefined;
  const { bios, firmware } = nodeGoal(change);
  const listed = <Part extends "bios" | "firmware">(part: Part) =>
    connection.engine.provisioner.observe(prior.id, part, signal);
  return { bios: bios && (await listed("bios")), firmware: firmware && (await listed("firmware")) };
}

/** Fails the plan of a servicing that this release cannot do, unless the same plan undeploys the node. */
async function refuseIfTooOld(
  { connection, signal }: Args,
  change: NodeChange,
  listed: ListedHardware | undefined,
): Promise<void> {
  const { newest: apiVersion } = await connection.engine.client.session.versions(signal);
  const { refusal } = previewNode({ ...change, site: { ...change.site, apiVersion } }, listed);
  if (refusal?.field !== RELEASE) return;
  const summary = `Node ${labelOfState(change.planned)} ${refusal.reason}`;
  if (!refusal.obstacle) throw new DiagnosticError(summary, refusal.advice);
  // A deployment is planned after its node, so its replacement cannot be seen here. Only allow_reboot asks for a servicing.
  if (!change.planned.allow_reboot || (await knownNodes(connection).willBeUndeployed(change.node.uuid))) return;
  const otherwise = "If this apply replaces its ironic_deployment, remove allow_reboot.";
  throw new DiagnosticError(summary, `${refusal.advice}\n${otherwise}`);
}

function warnOfImport(change: NodeChange, planned: NodeDraftState, diagnostics: Diagnostics): void {
  const { prior } = change;
  if (!prior) return;
  for (const argument of takenOnTrust(change)) {
    const detail =
      `An import never erases or reflashes a machine, so ${argument} is recorded as it is written, and is not ` +
      "applied. To apply it, replace the node.";
    diagnostics.warn(`${argument} is taken on trust for the imported node "${prior.name}"`, detail, [argument]);
  }
  const names = Object.keys(prior) as (keyof NodeState)[];
  const dropped = names.filter((name) => !isBlank(prior[name]) && planned[name] === null);
  if (dropped.length === 0) return;
  const detail = `The configuration does not name ${dropped.join(", ")}. Ironic keeps the values, and they are not managed.`;
  diagnostics.warn(`Some settings of the imported node "${prior.name}" are left alone`, detail);
}

function warnOfChange(args: Args, { prior, planned, node }: NodeChange, result: Preview, undecided: string[]): void {
  const { connection, diagnostics } = args;
  const label = labelOfState(prior ?? planned);
  const { refusal, effects } = result;
  if (refusal) {
    const gone = refusal.obstacle === "deployed" && prior && knownNodes(connection).undeployed.has(prior.id);
    if (!gone) warnOfRefusal(diagnostics, label, refusal);
    return;
  }
  // A plan shows all of a new node's operations, so only a machine that may be running needs more.
  const running = prior ? isDeployed(node) : isRunning(args, planned);
  const erases = prior !== null && effects.some(({ erases }) => erases !== "none");
  if (!running && !erases) return;
  const note = undecided.length > 0 ? `That is the worst case: ${undecided.join(", ")} is not known yet.` : "";
  warnOfEffects(diagnostics, label, effects, note, undecided.length > 0 ? undecided.slice(0, 1) : undefined);
}

/** Terraform plans a tainted node as a new one. Only the refresh before it tells that the machine runs. */
function isRunning({ connection }: Args, planned: NodeState): boolean {
  return planned.adopt === true || leftRunning(connection).has(planned.name);
}

export async function planNodeRemoval(args: ReadArgs<NodeSchema, Connection>): Promise<void> {
  const { prior, connection, privateState, diagnostics } = args;
  const memory = recallNode(privateState);
  if (memory.lost) return;
  const hasLoss = () => unfinishedNodes(connection).has(prior.name) || isDeployedNow(args, prior.id);
  await renames(connection).destroys({ ...subjectOf(prior), label: labelOfState(prior), hasLoss });
  const { effects, refusal } = previewRemoval(prior, memory);
  // The deployment's own plan says whether it can be undeployed.
  if (refusal && !(await knownNodes(connection).willBeUndeployed(prior.id))) {
    return warnOfRefusal(diagnostics, labelOfState(prior), refusal);
  }
  const note = "It has erase_on_destroy, so its record goes only once that erase has succeeded.";
  if (prior.erase_on_destroy) return warnOfEffects(diagnostics, labelOfState(prior), effects, note);
  if (removeGoal(prior).mode === "detach" || prior.provision_state === "enroll") return;
  // One summary for all nodes, which the CLIs then show once.
  diagnostics.warn(
    "Destroying a node leaves the data on its disks",
    `Only the record of node ${labelOfState(prior)} is deleted, and an undeploy may wipe no more than partition tables. ` +
      "To erase it, set erase_on_destroy and apply that first, since a destroy goes by the state.",
  );
}

function labelOfState({ name, id }: NodeState): string {
  return nodeLabel({ name, uuid: id ?? "without a name yet" });
}
