import { type ITerraformDependable, Token } from "cdktf";
import { Construct } from "constructs";
import { show } from "../../lib/problem";
import { allocationSchema } from "../resources/allocation";
import { deploymentSchema } from "../resources/deployment";
import { allDeployments } from "./all-deployments";
import { Checks } from "./checks";
import { deployHost } from "./deploy-host";
import type { Host, HostDeployment, HostMetaArguments } from "./host";
import { checkLifecycle } from "./lifecycle";
import { logicalIdOf } from "./logical-id";
import { refuseNameClashes } from "./name-clashes";

export interface HostGroupProps extends HostMetaArguments {
  /** The hosts are `NAME-0`, `NAME-1` and so on, which must be unique in Ironic. Defaults to the construct's ID. */
  readonly name?: string;
  /** How many hosts. Lowering it undeploys the last ones, which erases their disks. Not a token. */
  readonly replicas: number;
  /** Class of the nodes to pick from. */
  readonly resourceClass: string;
  /** Traits that each node must have. */
  readonly traits?: string[];
  /** UUIDs or names of the nodes to pick from. Absent: any node of the class. */
  readonly candidateNodes?: string[];
  /** Project whose nodes to pick from. */
  readonly owner?: string;
  readonly deployment: HostDeployment;
}

const PROPS = Object.keys({
  name: 0,
  replicas: 0,
  resourceClass: 0,
  traits: 0,
  candidateNodes: 0,
  owner: 0,
  deployment: 0,
  provider: 0,
  dependsOn: 0,
  lifecycle: 0,
} satisfies Record<keyof HostGroupProps, 0>);

/** The most that Terraform's `range()` gives the HCL module. */
const MAX_REPLICAS = 1024;

/** A number of hosts with one image, on nodes that Ironic picks from a pool. */
export class HostGroup extends Construct implements ITerraformDependable {
  readonly hosts: readonly (Host & ITerraformDependable)[];
  /** For `dependsOn`: an address that stands for every host's deployment. */
  readonly fqn: string;

  constructor(scope: Construct, id: string, props: HostGroupProps) {
    super(scope, id);
    const {
      name = id,
      replicas,
      resourceClass,
      traits,
      candidateNodes,
      owner,
      deployment,
      provider,
      dependsOn,
      lifecycle,
    } = props;

    const checks = new Checks(this);
    checks.keys(props, PROPS);
    checks.dependencies(dependsOn);
    checkLifecycle(checks, lifecycle, [allocationSchema, deploymentSchema]);
    if (Token.isUnresolved(replicas)) {
      checks.refuse(["replicas"], "Each host is written out at synthesis, so use a number and not a token.");
    } else if (!Number.isInteger(replicas) || replicas < 0 || replicas > MAX_REPLICAS) {
      checks.refuse(["replicas"], `${show(replicas)} is not allowed. Use a whole number from 0 to ${MAX_REPLICAS}.`);
    }
    for (const [key, value] of Object.entries({ name, resourceClass, deployment })) {
      if (!value) checks.refuse([key], "A value is required.");
    }
    if (candidateNodes?.length === 0 && replicas > 0) {
      const fix = "List the candidates, or leave the property out.";
      checks.refuse(["candidateNodes"], `Ironic would read an empty list as any node of the class. ${fix}`);
    }
    checks.finish();
    refuseNameClashes(this);

    this.hosts = Array.from({ length: replicas }, (_, index) =>
      deployHost(new Construct(this, String(index)), {
        fromPool: true,
        index,
        logicalId: logicalIdOf(this, index),
        allocation: { name: `${name}-${index}`, resourceClass, traits, candidateNodes, owner },
        deployment,
        provider,
        dependsOn,
        lifecycle,
      }),
    );
    this.fqn = allDeployments(this).fqn;
  }
}
