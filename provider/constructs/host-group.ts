import { Lazy, TerraformLocal, Token, type ITerraformDependable } from "cdktf";
import { Construct } from "constructs";
import { show } from "../../lib/problem";
import { allocationSchema } from "../resources/allocation";
import { deploymentSchema } from "../resources/deployment";
import { allKeys, Checks, isBlock } from "./checks";
import { deployHost } from "./deploy-host";
import { IronicDeployment, type IronicAllocationConfig, type IronicAllocationSelector } from "./generated";
import { checkGroupNetwork, networkOf, pathInGroupNetwork } from "./group-network";
import type { Host, HostDeployment, HostGroupNetwork, HostMetaArguments } from "./host";
import { checkLifecycle } from "./lifecycle";
import { logicalIdOf, refuseNameClashes } from "./names";

export interface HostGroupProps extends HostMetaArguments {
  /** The hosts are `NAME-0`, `NAME-1` and so on, which must be unique in Ironic. Defaults to the construct's ID. */
  readonly name?: string;
  /** How many hosts. Lowering it undeploys the last ones, which erases their disks. Not a token. */
  readonly replicas: number;
  /** Indexes to leave out. Adding one undeploys that host, which erases its disks, and touches no other. */
  readonly excludeIndexes?: number[];
  /** Class of the nodes to pick from. */
  readonly resourceClass: string;
  /** Traits that each node must have. */
  readonly traits?: string[];
  /** UUIDs or names of the nodes to pick from. Absent: any node of the class. */
  readonly candidateNodes?: string[];
  /** Project whose nodes to pick from. */
  readonly owner?: string;
  /** UUIDs or names of nodes not to pick. Adding a host's node moves that host. */
  readonly excludeNodes?: string[];
  /** What each node must have. */
  readonly selector?: IronicAllocationSelector;
  /** Spreads the hosts over a key of the nodes' `extra`, such as `rack`. `group` defaults to the group's name. */
  readonly spread?: { readonly by: string; readonly group?: string };
  /** Moves a host off a dead node to a free one that fits. */
  readonly failover?: IronicAllocationConfig["failover"];
  /** Each host's network, in place of `deployment.network`. */
  readonly network?: HostGroupNetwork;
  readonly deployment: HostDeployment;
}

const PROPS = allKeys<HostGroupProps>()(
  "name",
  "replicas",
  "excludeIndexes",
  "resourceClass",
  "traits",
  "candidateNodes",
  "owner",
  "excludeNodes",
  "selector",
  "spread",
  "failover",
  "network",
  "deployment",
  "provider",
  "dependsOn",
  "lifecycle",
  "protected",
);

/** The most that Terraform's `range()` gives the HCL module. */
const MAX_REPLICAS = 1024;

/** A number of hosts with one image, on nodes that Ironic picks from a pool. */
export class HostGroup extends Construct implements ITerraformDependable {
  /** In the order of their indexes, without those that are left out. */
  readonly hosts: readonly (Host & ITerraformDependable)[];
  /** For `dependsOn`: an address that stands for every host's deployment. */
  readonly fqn: string;

  constructor(scope: Construct, id: string, props: HostGroupProps) {
    super(scope, id);
    const { name = id, resourceClass, candidateNodes, network, provider, dependsOn, lifecycle } = props;

    const checks = new Checks(this);
    checks.keys(props, PROPS);
    checks.dependencies(dependsOn);
    checkLifecycle(checks, props, [allocationSchema, deploymentSchema]);
    const indexes = indexesOf(checks, props);
    for (const [key, value] of Object.entries({ name, resourceClass, deployment: props.deployment })) {
      if (!value) checks.refuse([key], "A value is required.");
    }
    if (candidateNodes?.length === 0 && indexes.length > 0) {
      const fix = "List the candidates, or leave the property out.";
      checks.refuse(["candidateNodes"], `Ironic would read an empty list as any node of the class. ${fix}`);
    }
    if (network) checkGroupNetwork(checks, network, indexes);
    if (network && props.deployment?.network) checks.refuse(["network"], "deployment.network is set too. Keep one.");
    checks.finish();
    refuseNameClashes(this);

    const { traits, owner, excludeNodes, selector, failover } = props;
    const spread = inGroup(props.spread, name);
    const pool = { resourceClass, traits, candidateNodes, owner, excludeNodes, selector, spread, failover };
    const deployment = deploymentOf(props, name);
    this.hosts = indexes.map((index) =>
      deployHost(new Construct(this, String(index)), {
        fromPool: true,
        index,
        logicalId: logicalIdOf(this, index),
        allocation: { name: `${name}-${index}`, ...pool },
        deployment,
        locate: (path) => (network ? pathInGroupNetwork(path, network) : path),
        provider,
        dependsOn,
        lifecycle,
        protected: props.protected,
      }),
    );
    this.fqn = allDeployments(this).fqn;
  }
}

/** The indexes of the group's hosts. There are none after a fault. */
function indexesOf(checks: Checks, { replicas, excludeIndexes }: HostGroupProps): number[] {
  if (Token.isUnresolved(replicas)) {
    checks.refuse(["replicas"], "Each host is written out at synthesis, so use a number and not a token.");
    return [];
  }
  if (!Number.isInteger(replicas) || replicas < 0 || replicas > MAX_REPLICAS) {
    checks.refuse(["replicas"], `${show(replicas)} is not allowed. Use a whole number from 0 to ${MAX_REPLICAS}.`);
    return [];
  }
  if (!checks.wholeNumbers(["excludeIndexes"], excludeIndexes ?? [])) return [];
  return Array.from({ length: replicas }, (_, index) => index).filter((index) => !excludeIndexes?.includes(index));
}

function deploymentOf({ deployment, network }: HostGroupProps, name: string): HostDeployment {
  const shared = { ...deployment, rollout: inGroup(deployment.rollout, name) };
  if (!network) return shared;
  return { ...shared, network: (host) => networkOf(network, host) };
}

/** Gives a block the group's name, unless it has another. What is no plain block is left to the checks. */
function inGroup<T extends { group?: string }>(block: T | undefined, name: string) {
  return (isBlock(block) ? { ...block, group: block?.group || name } : block) as (T & { group: string }) | undefined;
}

/** A resource that has moved to another address is left out of the stack, and nothing may refer to it. */
const isWritten = (resource: IronicDeployment) => (resource.toTerraform() as { resource?: object }).resource;

/**
 * One address for all the deployments in `scope`, since CDKTF takes one from each entry of `dependsOn`. Terraform waits
 * for whatever a local value refers to, and keeps nothing of it in the state.
 */
export function allDeployments(scope: Construct): TerraformLocal {
  const produce = () =>
    scope.node
      .findAll()
      .filter((construct) => construct instanceof IronicDeployment)
      .filter(isWritten)
      .map(({ fqn }) => fqn);
  return new TerraformLocal(scope, "all-deployments", Lazy.anyValue({ produce }));
}
