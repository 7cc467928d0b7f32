import { driveToSend } from "../../../../lib/ironic/model";
import { staticAddresses } from "../../../../lib/network";
import { problemsIn, show } from "../../../../lib/problem";
import { perConnection } from "../../../per-connection";
import { DiagnosticError, isKnown, itemsOf } from "../../../plugin";
import { deploymentOf } from "../request";
import type { DeploymentDraftState, DeploymentPlanArgs } from "../schema";
import { withDeploymentStandIns } from "./preview";

// What a plan checks of the settings that a system starts with. One that runs is left alone, whatever it was given.

export function refuseIfUnbootable({ config, planned }: DeploymentPlanArgs): void {
  const system = deploymentOf(withDeploymentStandIns(null, planned));
  const hidden = typeof config.user_data_wo === "string" ? config.user_data_wo : undefined;
  const user_data = planned.user_data_url ? null : (hidden ?? system.user_data);
  const [problem] = problemsIn(() => driveToSend({ ...system, user_data }));
  if (!problem) return;
  const path = hidden && problem.path[0] === "user_data" ? ["user_data_wo"] : problem.path;
  throw new DiagnosticError("The system could not start with this", problem.message, path);
}

interface Holder {
  /** Undefined while it is not known. */
  node: string | undefined;
  label: string;
  /** It has the address already. */
  isInstalled: boolean;
}

/** By VLAN and address, since separate networks may use the same addresses. */
const holders = perConnection(() => new Map<string, Holder>());

/** Refuses a new static address that another deployment of this plan has. */
export function claimAddresses({ prior, planned, connection }: DeploymentPlanArgs): void {
  const node = prior?.id ?? textOf(planned.node_uuid);
  const name = textOf(planned.hostname) ?? textOf(planned.name);
  const label = name ? show(name) : `the deployment on ${node ? `node ${node}` : "a node that is not known yet"}`;
  const installed = addressesOf(prior?.network);
  for (const [key, address] of addressesOf(planned.network)) {
    const [ours, theirs] = [{ node, label, isInstalled: installed.has(key) }, holders(connection).get(key)];
    holders(connection).set(key, ours);
    if (!theirs || (node && theirs.node === node) || (ours.isInstalled && theirs.isInstalled)) continue;
    const advice =
      "Change one of them. If their networks are separate, give one a provider block of its own, with an alias.";
    throw new DiagnosticError(
      `Two deployments have the address ${address}`,
      `They are ${theirs.label} and ${label}. ${advice}`,
      ["network"],
    );
  }
}

const textOf = (value: unknown) => (typeof value === "string" && value ? value : undefined);

function addressesOf(network: DeploymentDraftState["network"] | undefined): Map<string, string> {
  const [block] = itemsOf(network);
  const entries = itemsOf(block?.address).flatMap(({ link, cidr }) => {
    const vlan = itemsOf(block?.vlan).find(({ name }) => name === link)?.id ?? null;
    const [address] = typeof cidr === "string" && isKnown(vlan) ? staticAddresses({ address: [{ cidr }] }) : [];
    const isLinkLocal = /^(fe80:|169\.254\.)/.test(address ?? "");
    return address && !isLinkLocal ? [[JSON.stringify([vlan, address]), address] as const] : [];
  });
  return new Map(entries);
}
