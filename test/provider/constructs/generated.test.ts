import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { App, TerraformStack, Testing } from "cdktf";
import * as constructs from "../../../provider/constructs";
import { block, optional } from "../../../provider/plugin/schema";
import { object, string } from "../../../provider/plugin/types";
import provider from "../../../provider/provider";
import { bindingsFolder, generateBindings } from "../../../scripts/bindings/generate";

const { IronicDeployment, IronicNode, IronicProvider } = constructs;

function synth(build) {
  const stack = new TerraformStack(new App(), "test");
  build(stack);
  return JSON.parse(Testing.synth(stack));
}

test("the checked-in bindings are what `npm run bindings` writes", async () => {
  const files = await generateBindings(provider);
  const names = new Set([...Object.keys(files), ...readdirSync(bindingsFolder)]);
  const checkedIn = Object.fromEntries(
    readdirSync(bindingsFolder).map((name) => [name, readFileSync(join(bindingsFolder, name), "utf8")]),
  );
  expect({ stale: [...names].filter((name) => files[name] !== checkedIn[name]) }).toEqual({ stale: [] });
});

test("every resource and data source has a construct, named after its type", () => {
  const pascal = (type) => type.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
  const expected = Object.fromEntries([
    ...provider.resources.map(({ name }) => [pascal(name), name]),
    ...(provider.dataSources ?? []).map(({ name }) => [pascal(`data_${name}`), name]),
  ]);
  const found = Object.fromEntries(
    Object.entries(constructs).map(([name, { tfResourceType }]) => [name, tfResourceType]),
  );
  expect(found).toEqual({ ...expected, IronicProvider: "ironic", BareMetalHost: undefined, HostGroup: undefined });
});

test("an argument that the generator would mishandle is refused by name", async () => {
  const schema = { link: block({ peer: optional(object({ a: string() }), "A peer.") }, "A link.") };
  const trapped = { ...provider, resources: [{ name: "ironic_trap", schema }], dataSources: [] };
  await expect(generateBindings(trapped)).rejects.toThrow(/ironic_trap\.link\.peer: .* Make it a block or a map/);
});

test("the provider has the default source and takes any version, and a user can set both", () => {
  const required = (config) =>
    synth((stack) => new IronicProvider(stack, "ironic", config)).terraform.required_providers;
  expect(required({})).toEqual({ ironic: { source: "terraform.local/local/ironic", version: ">= 0.0.0" } });
  const own = { source: "registry.example/metal/ironic", version: "~> 0.1" };
  expect(required(own)).toEqual({ ironic: own });
});

test("dynamic values keep their arrays, keys, nulls and tokens", () => {
  const { resource } = synth((stack) => {
    const node = new IronicNode(stack, "n", { name: "n", extra: { camelCase: [1, { deepKey: [true, null] }] } });
    new IronicDeployment(stack, "d", {
      nodeUuid: node.id,
      metadata: { nested: [{ id: node.id, revision: node.raidRevision, operations: node.operations }] },
      vendorData: node.extra,
      networkData: [{ links: [] }],
    });
  });
  expect(resource.ironic_node.n.extra).toEqual({ camelCase: [1, { deepKey: [true, null] }] });
  expect(resource.ironic_deployment.d).toEqual({
    node_uuid: "${ironic_node.n.id}",
    metadata: {
      nested: [
        {
          id: "${ironic_node.n.id}",
          revision: "${ironic_node.n.raid_revision}",
          operations: "${ironic_node.n.operations}",
        },
      ],
    },
    vendor_data: "${ironic_node.n.extra}",
    // Still an array, which the provider refuses, and not {"0": ...}, which it would install.
    network_data: [{ links: [] }],
  });
});

test("HCL output, which would turn a nested array into a map, is refused for one", () => {
  function hcl(networkData) {
    const stack = new TerraformStack(new App(), "test");
    new IronicDeployment(stack, "d", { nodeUuid: "n", networkData });
    return Testing.synthHcl(stack);
  }
  expect(hcl({ link: { id: "boot" } })).toContain('id = "boot"');
  expect(() => hcl({ net: { links: [{ id: "boot" }] } })).toThrow("Synthesize JSON");
});
