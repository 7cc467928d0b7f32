import { type TerraformElement, TerraformStack } from "cdktf";
import type { Construct } from "constructs";

const owners = new WeakMap<TerraformStack, Map<string, Construct>>();

/**
 * The name that a host's resources have in Terraform: the ID that CDKTF gives `construct`, with the host's index if it
 * is a group. People type these in commands, so they have no hash of their own. Changing the scheme would reinstall
 * every host.
 */
export function logicalIdOf(construct: Construct, index?: number): string {
  const stack = TerraformStack.of(construct);
  const id = stack.getLogicalId(construct.node) + (index === undefined ? "" : `-${index}`);
  // CDKTF would silently merge two resources of one name.
  const taken = owners.get(stack) ?? new Map<string, Construct>();
  const rival = taken.get(id);
  if (rival) throw new Error(`${construct.node.path} and ${rival.node.path} both have a host "${id}". Rename one.`);
  owners.set(stack, taken.set(id, construct));
  return id;
}

export function named<T extends TerraformElement>(logicalId: string, element: T): T {
  element.overrideLogicalId(logicalId);
  return element;
}
