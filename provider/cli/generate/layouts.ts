import { distinct } from "../../../lib/inventory/hosts";
import type { HostResources } from "./from-hosts";
import { Expression, keyOf, writeAttributes, writeBlocks, type HclBlock } from "./hcl";
import { Pattern, type Column, type Scope } from "./pattern";
import { reference, resourceBlock, RESOURCES, type Kind } from "./resources";

/** Each host has resources of its own, under its label. */
export function* writeSeparately(hosts: Iterable<HostResources>): Iterable<string> {
  let gap = "";
  for (const { label, node, deployment } of hosts) {
    const blocks = [resourceBlock("node", label, node)];
    if (deployment) blocks.push(resourceBlock("deployment", label, deployment));
    yield gap + writeBlocks(blocks);
    gap = "\n";
  }
}

const LABEL = "host";
const ALL = "local.hosts";
const DEPLOYED = `{ for name, host in ${ALL} : name => host if host.deploy }`;

const blockOf = (kind: Kind, values: object) => resourceBlock(kind, LABEL, values);

/** What the resources of a table call their host's name, and its node's ID. */
export const IN_TABLE = { key: new Expression("each.key"), nodeId: reference("node", `${LABEL}[each.key]`, "id") };

/** One resource of each kind holds what the hosts share, and a table holds the rest. `all` goes through them anew. */
export function* writeTable(all: () => Iterable<HostResources>): Iterable<string> {
  const [nodes, deployments] = [new Pattern(), new Pattern()];
  for (const { name, node, deployment } of all()) {
    nodes.add(blockOf("node", node), name);
    if (deployment) deployments.add(blockOf("deployment", deployment), name);
  }
  const isMixed = deployments.count > 0 && deployments.count < nodes.count;
  const scope: Scope = { name: distinct("_", ["deploy"]), refer: (column) => `each.value.${column}` };
  const [ofNode, ofDeployment] = [nodes.template(scope), deployments.template(scope)];
  const rowOf = ({ node, deployment }: HostResources) => [
    ...cellsOf(ofNode.columns, blockOf("node", node)),
    ...(isMixed ? [["deploy", deployment !== undefined] as const] : []),
    ...(deployment ? cellsOf(ofDeployment.columns, blockOf("deployment", deployment)) : []),
  ];

  yield "locals {\n  hosts = {\n";
  for (const resources of all()) {
    yield `    ${keyOf(resources.name)} = {\n${writeAttributes(rowOf(resources), "      ")}    }\n`;
  }
  yield "  }\n}\n\n";
  const blocks = [repeated("node", ALL, ofNode.body)];
  if (deployments.count > 0) blocks.push(repeated("deployment", isMixed ? DEPLOYED : ALL, ofDeployment.body));
  yield writeBlocks(blocks);
}

const cellsOf = (columns: Column[], block: HclBlock) => columns.map(({ name, of }) => [name, of(block)] as const);

function repeated(kind: Kind, hosts: string, { attributes, blocks = [] }: Omit<HclBlock, "head">): HclBlock {
  const head = ["resource", RESOURCES[kind].name, LABEL] as const;
  return { head, attributes: { for_each: new Expression(hosts), ...attributes }, blocks };
}
