import type { ITerraformDependable } from "cdktf";
import type { Construct } from "constructs";
import { allocationSchema } from "../resources/allocation";
import { deploymentSchema } from "../resources/deployment";
import { Checks } from "./checks";
import { IronicAllocation, type IronicAllocationConfig, IronicDeployment } from "./generated";
import type { Host, HostDeployment, HostFacts, HostMetaArguments } from "./host";
import { lifecycleOf } from "./lifecycle";
import { literal } from "./literal";
import { named } from "./logical-id";

interface HostPlan extends HostMetaArguments {
  /** Whether the host starts with its allocation, as opposed to a node of its own. */
  fromPool: boolean;
  index: number;
  logicalId: string;
  /** A name lets the next apply find an allocation that a crash left behind. */
  allocation: IronicAllocationConfig & { name: string };
  deployment: HostDeployment;
}

/** Reserves a node and installs on it. Nothing here refers to another host, so one that fails holds up no other. */
export function deployHost(scope: Construct, plan: HostPlan): Host & ITerraformDependable {
  const { index, logicalId, provider, dependsOn, lifecycle } = plan;
  const allocation = named(
    logicalId,
    new IronicAllocation(scope, "allocation", {
      ...literal(plan.allocation),
      provider,
      dependsOn,
      lifecycle: lifecycleOf(lifecycle, { schema: allocationSchema, first: plan.fromPool, last: false }),
    }),
  );
  // From the allocation, which keeps them. A data source would be unknown in some plans, and so reinstall the host.
  const facts: HostFacts = {
    index,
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
  };

  const { userData, userDataWo, userDataUrl, metadata, networkData, vendorData } = plan.deployment;
  const own = <T extends string | Record<string, unknown>>(
    value: T | ((host: HostFacts) => T | undefined) | undefined,
  ) => (typeof value === "function" ? value(facts) : value);
  const config = {
    ...plan.deployment,
    userData: own(userData),
    userDataWo: own(userDataWo),
    userDataUrl: own(userDataUrl),
    metadata: own(metadata),
    networkData: own(networkData),
    vendorData: own(vendorData),
    name: facts.name,
    nodeUuid: facts.nodeUuid,
  };

  const checks = new Checks(scope);
  checks.resource(allocationSchema, plan.allocation);
  checks.resource(deploymentSchema, config, { at: ["deployment"] });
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
