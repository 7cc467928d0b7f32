import { type TerraformMetaArguments, Token } from "cdktf";
import { Construct } from "constructs";
import { nodeSchema, validateNode } from "../resources/node";
import { Checks } from "./checks";
import { deployHost } from "./deploy-host";
import { type IronicAllocation, type IronicDeployment, IronicNode, type IronicNodeConfig } from "./generated";
import type { HostDeployment } from "./host";
import { literal } from "./literal";
import { logicalIdOf, named } from "./logical-id";

/** The arguments of `IronicNode`, and the system to install. */
export interface BareMetalHostProps
  extends
    Omit<IronicNodeConfig, keyof TerraformMetaArguments | "name">,
    Pick<TerraformMetaArguments, "provider" | "dependsOn"> {
  /** Name of the node and of its allocation. Defaults to the construct's ID. */
  readonly name?: string;
  /** Class by which allocations find the node. With `deployment` it defaults to `dedicated`. */
  readonly resourceClass?: string;
  /** Absent: the node is configured and left available, for a `HostGroup` to pick. */
  readonly deployment?: HostDeployment;
}

/** One machine, from its BMC to a running system. */
export class BareMetalHost extends Construct {
  readonly ironicNode: IronicNode;
  /** Present when the props have a `deployment`. */
  readonly allocation?: IronicAllocation;
  /** Present when the props have a `deployment`. */
  readonly deployment?: IronicDeployment;

  constructor(scope: Construct, id: string, props: BareMetalHostProps) {
    super(scope, id);
    const { deployment, provider, dependsOn, name = id, ...rest } = props;
    // Not the class of a pool, whose groups could take the node before its own allocation does.
    const resourceClass = props.resourceClass || (deployment && "dedicated");
    const config = { ...rest, name, resourceClass };

    const checks = new Checks(this);
    checks.resource(nodeSchema, config, { validate: validateNode, besides: ["deployment", "provider", "dependsOn"] });
    if (deployment && props.adopt === true)
      checks.refuse(["deployment"], "An adopted machine already runs a system. Remove adopt or deployment.");
    const { targetState } = props;
    if (deployment && targetState && targetState !== "available" && !Token.isUnresolved(targetState))
      checks.refuse(
        ["targetState"],
        `Only an available node can be deployed, not one in "${targetState}". Leave it out.`,
      );
    checks.finish();

    const logicalId = logicalIdOf(this);
    this.ironicNode = named(logicalId, new IronicNode(this, "node", { ...literal(config), provider, dependsOn }));
    if (!deployment) return;
    const allocation = { name, resourceClass, candidateNodes: [this.ironicNode.id] };
    const host = deployHost(this, { index: 0, logicalId, allocation, deployment, provider });
    this.allocation = host.allocation;
    this.deployment = host.deployment;
  }
}
