import { Fn, Token, type ITerraformDependable } from "cdktf";
import type { Construct } from "constructs";
import { mapValues, type Path, type Schema } from "../plugin";
import { allocationSchema } from "../resources/allocation";
import { deployment as deploymentResource, deploymentSchema } from "../resources/deployment";
import { allKeys, Checks, isBlock } from "./checks";
import {
  IronicAllocation,
  IronicDeployment,
  type IronicAllocationConfig,
  type IronicDeploymentConfig,
  type IronicDeploymentNetwork,
  type IronicDeploymentReady,
} from "./generated";
import type { AllocationFacts, Host, HostDeployment, HostFacts, HostMetaArguments, HostReady, PerHost } from "./host";
import { lifecycleOf } from "./lifecycle";
import { literal } from "./literal";
import { named } from "./names";
import { userDataText } from "./user-data";

interface HostPlan extends HostMetaArguments {
  /** Whether the host starts with its allocation, as opposed to a node of its own. */
  fromPool: boolean;
  index: number;
  logicalId: string;
  /** A name lets the next apply find an allocation that a crash left behind. */
  allocation: IronicAllocationConfig & { name: string };
  deployment: HostDeployment;
  /** Where the construct's props have a value that is reported under another path. */
  locate?: (path: Path) => Path;
}

/** Reserves a node and installs on it. Nothing here refers to another host, so one that fails holds up no other. */
export function deployHost(scope: Construct, plan: HostPlan): Host & ITerraformDependable {
  const { logicalId, provider, dependsOn } = plan;
  const allocation = named(
    logicalId,
    new IronicAllocation(scope, "allocation", {
      ...literal(plan.allocation),
      provider,
      dependsOn,
      lifecycle: lifecycleOf(plan, { schema: allocationSchema, first: plan.fromPool, last: false }),
    }),
  );
  const node = allocationFacts(scope, plan, allocation);
  const network = valueFor(node, plan.deployment.network);
  const addresses = addressesOf(network);
  const checks = new Checks(scope, plan.locate);
  const facts = hostFacts(checks, node, addresses);

  const { ready, rollout, ...rest } = { ...plan.deployment, network };
  const ownValue = (value: unknown, key: string) =>
    key === "userData" || key === "userDataWo"
      ? userDataText(scope, key, valueFor(facts, value))
      : valueFor(facts, value);
  const config = {
    ...(mapValues<unknown, unknown>(rest, ownValue) as Partial<IronicDeploymentConfig>),
    protected: plan.protected ?? rest.protected,
    ready: readyOf(checks, valueFor(facts, ready), addresses[0]),
    // The checks refuse one without a group.
    rollout: rollout as IronicDeploymentConfig["rollout"],
    name: facts.name,
    nodeUuid: facts.nodeUuid,
  };

  checks.resource(allocationSchema, plan.allocation);
  checks.resource<Schema>(deploymentSchema, config, {
    at: ["deployment"],
    validate: (args) => deploymentResource.validate?.(args),
  });
  if (plan.protected !== undefined && rest.protected !== undefined)
    checks.refuse(["protected"], "deployment.protected is set too. Keep one.");
  if (!config.image) checks.refuse(["deployment", "image"], "A value is required.");
  checks.finish();

  const deployment = named(
    logicalId,
    new IronicDeployment(scope, "deployment", {
      ...literal(config),
      provider,
      lifecycle: lifecycleOf(plan, { schema: deploymentSchema, first: false, last: true }),
    }),
  );
  return {
    ...node,
    addresses,
    address: addresses[0],
    allocation,
    deployment,
    // Read late, because reading it fixes the logical ID.
    get fqn() {
      return deployment.fqn;
    },
  };
}

function hostFacts(checks: Checks, node: AllocationFacts, addresses: string[]): HostFacts {
  const [address] = addresses;
  if (address !== undefined) return { ...node, addresses, address };
  // A template would otherwise write "undefined" into the system. It is not enumerable, so a copy does not read it.
  const get = () => {
    checks.refuse(
      ["deployment"],
      "It uses the host's address, and the host has no static one. Give it a network, or use addresses.",
    );
    return "";
  };
  return Object.defineProperty({ ...node, addresses }, "address", { get }) as HostFacts;
}

/** From the allocation, which keeps them. A data source would be unknown in some plans, and so reinstall the host. */
function allocationFacts(scope: Construct, plan: HostPlan, allocation: IronicAllocation): AllocationFacts {
  return {
    index: plan.index,
    name: plan.allocation.name,
    nodeName: allocation.nodeName,
    nodeUuid: allocation.nodeUuid,
    macAddresses: allocation.macAddresses,
    macAddress(position = 0) {
      if (!Number.isInteger(position) || position < 0)
        throw new Error(`${scope.node.path}: macAddress(${position}) needs a whole number from 0.`);
      // Not `element()`, which would wrap around to another port's address.
      return allocation.getStringAttribute(`mac_addresses[${position}]`);
    },
    nodeExtra: (key) => Token.asString(allocation.nodeExtra.lookup(key)),
    nodeProperty: (key) => Token.asString(allocation.nodeProperties.lookup(key)),
  };
}

function valueFor<T, Facts>(facts: Facts, value: PerHost<T, Facts> | undefined): T | undefined {
  return typeof value === "function" ? (value as (host: Facts) => T | undefined)(facts) : value;
}

/** Not the deployment's own `addresses`, to which its arguments cannot refer. */
function addressesOf(network: IronicDeploymentNetwork | undefined): string[] {
  const blocks = Array.isArray(network?.address) ? network.address : [];
  return blocks
    .map((block) => block?.cidr)
    .filter((cidr) => typeof cidr === "string")
    .map((cidr) =>
      Token.isUnresolved(cidr) ? Token.asString(Fn.element(Fn.split("/", cidr), 0)) : cidr.replace(/\/.*/, ""),
    );
}

const AT = ["deployment", "ready"];

const KEYS = allKeys<HostReady>()("port", "scheme", "path", "tcp", "url", "caCert", "insecure", "timeout");

/** The `ready` block, in which a port has become `tcp` or `url` on the host's address. Undefined after a fault. */
export function readyOf(checks: Checks, ready: HostReady | undefined, address: string | undefined) {
  if (!ready || !isBlock(ready)) return ready;
  if (!checks.keys(ready, KEYS, AT)) return undefined;
  const fault = faultOf(ready, address);
  if (fault) return void checks.refuse(AT, fault);

  const { port, scheme, path, ...rest } = ready;
  if (!port) return rest;
  const target = address?.includes(":") ? `[${address}]:${port}` : `${address}:${port}`;
  const probe: IronicDeploymentReady = scheme ? { url: `${scheme}://${target}${path || "/"}` } : { tcp: target };
  return { ...rest, ...probe };
}

function faultOf({ port, scheme, path, tcp, url }: HostReady, address: string | undefined): string | undefined {
  if (scheme && !port) return "A scheme needs a port.";
  const startsWell = path?.startsWith("/") || Token.isUnresolved(path);
  if (path && !(scheme && startsWell)) return "A path needs a scheme, and starts with a slash.";
  if (!port) return tcp || url ? undefined : "Set one of port, tcp and url.";
  if (tcp || url) return "Set one of port, tcp and url.";
  if (!address) return "A port is asked on the host's static address, and it has none. Give it one, or use tcp or url.";
  // Only an address that is known tells whether it needs the brackets of IPv6.
  return Token.isUnresolved(address) ? "The host's address is a token. Use tcp or url in place of port." : undefined;
}
