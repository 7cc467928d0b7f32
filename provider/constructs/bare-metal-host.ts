import { Token, type ITerraformDependable, type TerraformMetaArguments } from "cdktf";
import { Construct } from "constructs";
import { allocationSchema } from "../resources/allocation";
import { deploymentSchema } from "../resources/deployment";
import { nodeSchema, validateNode } from "../resources/node";
import { Checks } from "./checks";
import { deployHost } from "./deploy-host";
import { IronicNode, type IronicAllocation, type IronicDeployment, type IronicNodeConfig } from "./generated";
import type { HostDeployment, HostMetaArguments } from "./host";
import { checkLifecycle, lifecycleOf } from "./lifecycle";
import { literal } from "./literal";
import { logicalIdOf, named, refuseNameClashes } from "./names";

/** The arguments of `IronicNode`, and the system to install. */
export interface BareMetalHostProps
  extends Omit<IronicNodeConfig, keyof TerraformMetaArguments | "name">, HostMetaArguments {
  /** Name of the node and of its allocation. Defaults to the construct's ID. */
  readonly name?: string;
  /** Class by which allocations find the node. With `deployment` it defaults to `dedicated`. */
  readonly resourceClass?: string;
  /** Absent: the node is configured and left available, for a `HostGroup` to pick. */
  readonly deployment?: HostDeployment;
}

/** One machine, from its BMC to a running system. */
export class BareMetalHost extends Construct implements ITerraformDependable {
  readonly ironicNode: IronicNode;
  /** Present when the props have a `deployment`. */
  readonly allocation?: IronicAllocation;
  /** Present when the props have a `deployment`. */
  readonly deployment?: IronicDeployment;

  constructor(scope: Construct, id: string, props: BareMetalHostProps) {
    super(scope, id);
    const { deployment, provider, dependsOn, lifecycle, protected: isProtected, name = id, ...rest } = props;
    // Not the class of a pool, whose groups could take the node before its own allocation does.
    const resourceClass = props.resourceClass || (deployment && "dedicated");
    const config = { ...rest, name, resourceClass };

    const checks = new Checks(this);
    const besides = ["deployment", "provider", "dependsOn", "lifecycle", "protected"];
    checks.resource(nodeSchema, config, { validate: validateNode, besides });
    checks.dependencies(dependsOn);
    checkLifecycle(checks, props, [nodeSchema, allocationSchema, deploymentSchema]);
    if (deployment && props.adopt === true)
      checks.refuse(["deployment"], "An adopted machine already runs a system. Remove adopt or deployment.");
    const { targetState } = props;
    if (deployment && targetState && targetState !== "available" && !Token.isUnresolved(targetState))
      checks.refuse(
        ["targetState"],
        `Only an available node can be deployed, not one in "${targetState}". Leave it out.`,
      );
    checks.finish();
    refuseNameClashes(this);

    const logicalId = logicalIdOf(this);
    this.ironicNode = named(
      logicalId,
      new IronicNode(this, "node", {
        ...literal(config),
        provider,
        dependsOn,
        lifecycle: lifecycleOf(props, { schema: nodeSchema, first: true, last: !deployment }),
      }),
    );
    if (!deployment) return;
    const allocation = { name, resourceClass, candidateNodes: [this.ironicNode.id] };
    const host = deployHost(this, {
      fromPool: false,
      index: 0,
      logicalId,
      allocation,
      deployment,
      provider,
      lifecycle,
      protected: isProtected,
    });
    this.allocation = host.allocation;
    this.deployment = host.deployment;
  }

  /** For `dependsOn`: the address of the deployment, or of the node if there is none. */
  get fqn(): string {
    return (this.deployment ?? this.ironicNode).fqn;
  }
}
