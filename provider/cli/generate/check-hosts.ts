import { getOrMake } from "../../../lib/cache";
import { claiming, folded, withoutQuotations, type HostEntry, type Report } from "../../../lib/inventory/hosts";
import type { Effect } from "../../../lib/ironic/planner";
import { keysOf } from "../../../lib/json";
import { show } from "../../../lib/problem";
import { deploymentSchema, previewCreation, type DeploymentDraftState } from "../../resources/deployment";
import { nodeSchema, previewNodeDraft, type NodeDraftState } from "../../resources/node";
import { counted, someOf } from "../command";
import type { DeploymentArguments, NodeArguments } from "./arguments";
import type { HostResources } from "./from-hosts";
import { literal } from "./hcl";
import { draftOf, problemsOf, type Kind } from "./resources";
import { staticIps } from "./system";

/** One password tried on every BMC could lock the accounts. */
const DIFFERENT_PASSWORDS = "The BMCs have different passwords. Give them by node name in the variable bmc_passwords.";

/** The machines that the summary names. */
const LISTS = {
  adopted: "Adopted as they run, with no cleaning or reboot",
  spares: "Spares, which wait in the pool without a system",
  overwritten: "Powered ON, and erased all the same",
  refused: "Powered ON, so an apply refuses them. Power them off, or give --adopt or --default overwrite=true",
};

function listsOf({ running, spare, isOn, overwrite }: HostEntry): (keyof typeof LISTS)[] {
  if (running) return ["adopted"];
  const power = overwrite ? "overwritten" : "refused";
  return [...(spare ? (["spares"] as const) : []), ...(isOn ? ([power] as const) : [])];
}

/** Each role is a group, so one that is spelt in two ways would have two of its hosts down at once. */
function checkingRoles(report: Report): (host: HostEntry) => void {
  const spellings = new Map<string, string>();
  return ({ role, place }) => {
    if (!role) return;
    const first = getOrMake(spellings, folded(role), () => role);
    if (first.toLowerCase() === role.toLowerCase()) return;
    report.fault(place, `Are ${show(first)} and ${show(role)} one role? Spell them alike, or with different letters.`);
  };
}

/** Reports what cannot work, and returns what an apply would do. */
export function checkHosts(all: Iterable<HostResources>, report: Report): string[] {
  const erasures = new Erasures();
  const claim = claiming(report);
  const passwords = new Set<string>();
  const checkRole = checkingRoles(report);
  const names: Record<keyof typeof LISTS, string[]> = { adopted: [], spares: [], refused: [], overwritten: [] };
  const count = { nodes: 0, deployments: 0, probes: 0 };
  for (const { name, entry, node, deployment } of all) {
    if (!isValid("node", node, entry, report)) continue;
    if (deployment && !isValid("deployment", deployment, entry, report)) continue;
    if (deployment) claimSystem(entry, deployment, claim);
    checkRole(entry);
    erasures.add(name, effectsOfHost(node, deployment));
    for (const list of listsOf(entry)) names[list].push(name);
    if (entry.bmc?.password && passwords.size < 2) passwords.add(entry.bmc.password);
    count.nodes++;
    if (deployment) count.deployments++;
    if (deployment?.ready) count.probes++;
  }

  const systems = count.deployments > 0 ? ` and ${counted(count.deployments, "deployment")}` : "";
  const waiting = `An apply waits for ${counted(count.probes, "system")} to answer, so run it where it can reach them.`;
  return [
    `Generated ${counted(count.nodes, "node")}${systems}.`,
    ...erasures.summary,
    ...keysOf(LISTS).flatMap((list) =>
      names[list].length > 0 ? `${LISTS[list]}: ${someOf(names[list], MOST_NAMES)}` : [],
    ),
    ...(count.probes > 0 ? [waiting] : []),
    ...(passwords.size > 1 ? [DIFFERENT_PASSWORDS] : []),
  ];
}

function claimSystem(entry: HostEntry, { hostname }: DeploymentArguments, claim: ReturnType<typeof claiming>): void {
  for (const ip of staticIps(entry)) claim(ip, `The IP address ${ip}`, entry.places?.network ?? entry.place);
  if (typeof hostname === "string")
    claim(`host ${hostname.toLowerCase()}`, `The host name ${show(hostname)}`, entry.place);
}

function isValid(kind: Kind, values: object, { place, places }: HostEntry, report: Report): boolean {
  const { errors, warnings } = problemsOf(kind, values);
  for (const { summary, detail = "", path } of errors) {
    const said = path?.[0] === "bmc" ? withoutQuotations(detail) : detail;
    report.fault(places?.[path?.[0] ?? ""] ?? place, `${summary}. ${said}`.trim());
  }
  for (const { detail = "", path } of warnings)
    if (path?.[0] === "network") report.note(places?.network ?? place, detail);
  return errors.length === 0;
}

/** What the first apply does to a host, by the provider's own preview. */
function effectsOfHost(node: NodeArguments, deployment: DeploymentArguments | undefined): Effect[] {
  const { effects } = previewNodeDraft(null, draftOf(nodeSchema, node) as NodeDraftState);
  return deployment ? [...effects, ...effectsOfDeployment(deployment)] : effects;
}

/** A fleet has many systems of a few shapes, and a preview takes milliseconds. */
const effectsByShape = new Map<string, Effect[]>();

function effectsOfDeployment(deployment: DeploymentArguments): Effect[] {
  // These only tell one system from another.
  const { node_uuid, hostname, network, metadata, ready, ...shared } = deployment;
  const shape = literal(shared);
  const draft = () => draftOf(deploymentSchema, deployment) as DeploymentDraftState;
  return getOrMake(effectsByShape, shape, () => previewCreation(draft()).effects);
}

/** Which machines an apply erases. Those that are erased by the same steps share a line. */
class Erasures {
  readonly #sure = new Map<string, string[]>();
  readonly #possible = new Map<string, string[]>();

  add(name: string, effects: readonly Effect[]): void {
    const erasing = effects.filter(({ erases }) => erases !== "none");
    if (erasing.length === 0) return;
    const namesBySteps = erasing.some(({ certain }) => certain) ? this.#sure : this.#possible;
    const steps = erasing.map(({ step }) => step).join(", ");
    getOrMake(namesBySteps, steps, () => []).push(name);
  }

  get summary(): string[] {
    if (this.#sure.size + this.#possible.size === 0) return ["An apply erases nothing."];
    return [
      ...section(this.#sure, (machines) => `An apply ERASES THE DISKS of ${machines}:`),
      ...section(this.#possible, (machines) => `An apply MAY ERASE THE DISKS of ${machines}, as the server decides:`),
      "If they run systems that must stay, generate with --adopt.",
    ];
  }
}

function section(namesBySteps: ReadonlyMap<string, string[]>, heading: (machines: string) => string): string[] {
  const count = [...namesBySteps.values()].flat().length;
  const lines = [...namesBySteps].map(([steps, names]) => `  ${someOf(names, MOST_NAMES)} (${steps})`);
  return count > 0 ? [heading(counted(count, "machine")), ...lines] : [];
}

/** As many names as a person would read. */
export const MOST_NAMES = 100;
