import { Fn, type ITerraformDependable, Token } from "cdktf";
import type { Construct } from "constructs";
import type { Path, Schema } from "../plugin";
import { allocationSchema } from "../resources/allocation";
import { deployment as deploymentResource, deploymentSchema } from "../resources/deployment";
import { Checks } from "./checks";
import {
  IronicAllocation,
  type IronicAllocationConfig,
  IronicDeployment,
  type IronicDeploymentConfig,
  type IronicDeploymentNetwork,
} from "./generated";
import type { Host, HostDeployment, HostFacts, HostMetaArguments, AllocationFacts, PerHost } from "./host";
import { lifecycleOf } from "./lifecycle";
import { literal } from "./literal";
import { named } from "./logical-id";
import { readyOf } from "./ready";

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
  const { logicalId, provider, dependsOn, lifecycle } = plan;
  const allocation = named(
    logicalId,
    new IronicAllocation(scope, "allocation", {
      ...literal(plan.allocation),
      provider,
      dependsOn,
      lifecycle: lifecycleOf(lifecycle, { schema: allocationSchema, first: plan.fromPool, last: false }),
    }),
  );
  const node = allocationFacts(scope, plan, allocation);
  const network = valueFor(node, plan.deployment.network);
  const addresses = addressesOf(network);
  const facts: HostFacts = { ...node, addresses, address: addresses[0] };

  const checks = new Checks(scope, plan.locate);
  const { userData, userDataWo, userDataUrl, metadata, networkData, vendorData } = plan.deployment;
  const { hostname, sshAuthorizedKeys, vifs, ready, rollout, drain } = plan.deployment;
  const config = {
    ...plan.deployment,
    userData: valueFor(facts, userData),
    userDataWo: valueFor(facts, userDataWo),
    userDataUrl: valueFor(facts, userDataUrl),
    metadata: valueFor(facts, metadata),
    networkData: valueFor(facts, networkData),
    vendorData: valueFor(facts, vendorData),
    hostname: valueFor(facts, hostname),
    sshAuthorizedKeys: valueFor(facts, sshAuthorizedKeys),
    network,
    vifs: valueFor(facts, vifs),
    ready: readyOf(checks, valueFor(facts, ready), facts.address),
    // The checks refuse one without a group.
    rollout: rollout as IronicDeploymentConfig["rollout"],
    drain: valueFor(facts, drain),
    name: facts.name,
    nodeUuid: facts.nodeUuid,
  };

  checks.resource(allocationSchema, plan.allocation);
  checks.resource<Schema>(deploymentSchema, config, {
    at: ["deployment"],
    validate: (args) => deploymentResource.validate?.(args),
  });
  if (!config.image) checks.refuse(["deployment", "image"], "A value is required.");
  checks.finish();

  const deployment = named(
    logicalId,
    new IronicDeployment(scope, "deployment", {
      ...literal(config),
      provider,
      lifecycle: lifecycleOf(lifecycle, { schema: deploymentSchema, first: false, last: true }),
    }),
  );
  return {
    ...facts,
    allocation,
    deployment,
    // Read late, because reading it fixes the logical ID.
    get fqn() {
      return deployment.fqn;
    },
  };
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

function valueFor<T extends string | object, Facts>(facts: Facts, value: PerHost<T, Facts> | undefined): T | undefined {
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
