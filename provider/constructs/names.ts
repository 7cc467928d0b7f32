import { TerraformResource, TerraformStack, type TerraformElement } from "cdktf";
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

/** The types whose `name` must be unique in one Ironic, and among what. */
const NAMED = {
  ironic_node: "node",
  ironic_node_v1: "node",
  ironic_allocation: "allocation",
  ironic_allocation_v1: "allocation",
};

interface ResourceJson {
  "//"?: { metadata?: { path?: string } };
  name?: unknown;
  provider?: string;
  count?: unknown;
  for_each?: unknown;
}

interface StackJson {
  provider?: { ironic?: { alias?: string; url?: string }[] };
  resource?: Record<string, Record<string, ResourceJson>>;
}

const watched = new WeakSet<TerraformStack>();

/** Has synthesis refuse clashes in the construct's stack. Not sooner, since a program may still rename a resource. */
export function refuseNameClashes(construct: Construct): void {
  const stack = TerraformStack.of(construct);
  if (watched.has(stack)) return;
  watched.add(stack);
  stack.node.addValidation({ validate: () => [...sharedAddresses(stack), ...sharedNames(stack)] });
}

/** Something that only one resource can have. */
interface Claim {
  /** The resource's path among the constructs. */
  path: string;
  what: string;
  /** Claims in different places do not clash. */
  place?: string;
}

function clashes(claims: Claim[], fix: string): string[] {
  const holders = new Map<string, string>();
  return claims.flatMap(({ path, what, place }) => {
    const key = JSON.stringify([what, place]);
    const holder = holders.get(key);
    if (holder !== undefined) return [`${holder} and ${path} both have ${what}. ${fix}`];
    holders.set(key, path);
    return [];
  });
}

/** CDKTF would silently merge two resources with one address. */
function sharedAddresses(stack: TerraformStack): string[] {
  const claims = stack.node
    .findAll()
    .filter((construct) => TerraformResource.isTerraformResource(construct))
    .filter((resource) => resource.terraformResourceType.startsWith("ironic_") && !resource.hasResourceMove())
    .map(({ node, terraformResourceType, friendlyUniqueId }) => ({
      path: node.path,
      what: `the address ${terraformResourceType}.${friendlyUniqueId}`,
    }));
  return clashes(claims, "Give one of them another ID.");
}

/** Reads the synthesized stack, in which overrides have been applied and equal tokens are equal text. */
function sharedNames(stack: TerraformStack): string[] {
  const { provider, resource = {} } = stack.toTerraform() as StackJson;
  const urls = new Map(provider?.ironic?.map(({ alias, url }) => [alias ? `ironic.${alias}` : "ironic", url]));
  const claims = Object.entries(NAMED).flatMap(([type, kind]) =>
    Object.entries(resource[type] ?? {})
      // How many instances these have, and under which names, is known only at plan.
      .filter(([, { name, count, for_each }]) => name && count === undefined && for_each === undefined)
      .map(([id, { "//": comment, name, provider = "ironic" }]) => ({
        path: comment?.metadata?.path ?? `${type}.${id}`,
        what: `the ${kind} name ${JSON.stringify(name)}`,
        place: urls.get(provider) ?? provider,
      })),
  );
  return clashes(claims, "Ironic would refuse the second. Give one of them another `name`.");
}
