import * as z from "zod";
import { parseInput, withoutBlankKeys } from "../../input";
import { isBlank } from "../../json";
import { staticAddresses } from "../../network";
import { ifInvalid, type Problem, show, throwIfInvalid, throwInvalid, under } from "../../problem";
import { type Deployment, flag, isPlain, listOf, object, validateDeployment, wanting } from "../model";
import type { HostRequest } from "../options";
import type { NodeRequest } from "../planner";
import { nameToEnsure } from "./node";

/** A host with all that it is to get. */
export interface SettledHost {
  name: string;
  request: NodeRequest;
  deployment: Deployment | undefined;
}

/** These have checks of their own. */
const part = z.custom(isPlain, wanting("an object"));
const ignored = z.unknown().optional();

const host = object({
  request: part,
  deployment: part.optional(),
  hostname: z.unknown().optional(),
  network: part.optional(),
  spare: flag.optional(),
  running: flag.optional(),
  // The rest of what `readHosts` gives.
  secrets: part.optional(),
  name: ignored,
  role: ignored,
});

/** Throws with the faults of all hosts. */
export function checkedHosts(hosts: readonly HostRequest[], system: Deployment | undefined): SettledHost[] {
  parseInput(z.object({ hosts: listOf(host), system: part.nullish() }), { hosts, system });
  if (system) validateDeployment(system);
  const problems: Problem[] = [];
  const settled = hosts.flatMap((one, index) =>
    ifInvalid(
      () => [settle(one, system)],
      (error) => (problems.push(...under(["hosts", index], error.problems)), []),
    ),
  );
  throwIfInvalid(problems);
  throwIfInvalid(clashes(settled));
  return settled;
}

function settle(
  given: HostRequest & { secrets?: object; running?: boolean },
  system: Deployment | undefined,
): SettledHost {
  const { request, hostname, network, spare, secrets, running } = given;
  const name = nameToEnsure(request);
  if (running && request.state !== "adopted")
    throwInvalid(
      ["request", "state"],
      'Its machine is running, so this must be "adopted". To erase it, drop "running".',
    );
  const getsSystem = !spare && (request.state || "available") === "available" && (system ?? given.deployment);
  if (!getsSystem) return { name, request, deployment: undefined };

  const layers = [system, { hostname, network }, given.deployment].map(withoutBlankKeys);
  const deployment = Object.assign({}, ...layers) as Deployment;
  validateDeployment(deployment);
  const unread = (["user_data", "network_data", "metadata"] as const).filter(
    (key) => secrets && key in secrets && isBlank(deployment[key]),
  );
  throwIfInvalid(
    unread.map((key) => ({
      path: ["deployment", key],
      message: "Its file names a Secret for this. Add that content.",
    })),
  );
  return { name, request, deployment };
}

/** What no two hosts can share. Ironic itself finds a shared BMC or card, before any erase. */
function clashes(hosts: SettledHost[]): Problem[] {
  const holders = new Map<string, string>();
  return hosts.flatMap(({ name, deployment }, index) => {
    const own = [
      `the name ${show(name)}`,
      ...(deployment?.hostname ? [`the host name ${show(deployment.hostname.toLowerCase())}`] : []),
      ...(deployment?.network ? staticAddresses(deployment.network) : []).map((address) => `the address ${address}`),
    ];
    const taken = own.filter((what) => holders.has(what));
    const problems = taken.map((what) => ({
      path: ["hosts", index],
      message: `Host ${show(holders.get(what))} has ${what} too. Give each its own.`,
    }));
    for (const what of own) holders.set(what, name);
    return problems;
  });
}
