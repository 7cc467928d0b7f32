import type { TerraformMetaArguments } from "cdktf";
import type { Construct } from "constructs";
import { allocationSchema } from "../resources/allocation";
import { deploymentSchema } from "../resources/deployment";
import { Checks } from "./checks";
import { IronicAllocation, type IronicAllocationConfig, IronicDeployment } from "./generated";
import type { Host, HostDeployment, HostFacts } from "./host";
import { literal } from "./literal";
import { named } from "./logical-id";

interface HostPlan extends Pick<TerraformMetaArguments, "provider" | "dependsOn"> {
  index: number;
  logicalId: string;
  /** A name lets the next apply find an allocation that a crash left behind. */
  allocation: IronicAllocationConfig & { name: string };
  deployment: HostDeployment;
}

/** Reserves a node and installs on it. Nothing here refers to another host, so one that fails holds up no other. */
export function deployHost(scope: Construct, plan: HostPlan): Host {
  const { index, logicalId, provider, dependsOn } = plan;
  const allocation = named(
    logicalId,
    new IronicAllocation(scope, "allocation", { ...literal(plan.allocation), provider, dependsOn }),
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

  const deployment = named(logicalId, new IronicDeployment(scope, "deployment", { ...literal(config), provider }));
  return { ...facts, allocation, deployment };
}
