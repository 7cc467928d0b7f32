import { App, TerraformStack, TerraformVariable, Testing } from "cdktf";
import { Construct } from "constructs";
import { BareMetalHost, HostGroup, IronicNode, IronicProvider, sensitiveVariable } from "../../../provider/constructs";
import { deploymentSchema } from "../../../provider/resources/deployment/schema";
import { nodeSchema } from "../../../provider/resources/node/schema";

const newStack = () => new TerraformStack(new App(), "test");
const resourcesOf = (stack) => JSON.parse(Testing.synth(stack)).resource;

const bmc = { address: "redfish://bmc.example/redfish/v1/Systems/1" };
const image = { url: "https://images.example/os.qcow2" };
const host = (props, stack = newStack()) => (new BareMetalHost(stack, "db", { bmc, ...props }), resourcesOf(stack));
function group(props, stack = newStack()) {
  new HostGroup(stack, "web", { replicas: 2, resourceClass: "small", deployment: { image }, ...props });
  return resourcesOf(stack);
}

describe("BareMetalHost", () => {
  test("it is a node, a named allocation pinned to it and a deployment, all under the construct's ID", () => {
    expect(host({ deployment: { image, userData: ({ name, nodeName }) => `${name} on ${nodeName}` } })).toEqual({
      ironic_node: { db: { name: "db", bmc, resource_class: "dedicated" } },
      ironic_allocation: { db: { name: "db", resource_class: "dedicated", candidate_nodes: ["${ironic_node.db.id}"] } },
      ironic_deployment: {
        db: {
          name: "db",
          node_uuid: "${ironic_allocation.db.node_uuid}",
          image,
          user_data: "db on ${ironic_allocation.db.node_name}",
        },
      },
    });
  });

  test("without a deployment it is only a node", () => {
    expect(host({})).toEqual({ ironic_node: { db: { name: "db", bmc } } });
  });

  test.each([
    [{ raid: { hardwareVolume: [{ level: "7", sizeGb: 1 }] } }, /raid\.hardwareVolume\[0\]\.level: "7" is not allowed/],
    [
      { raid: { hardwareVolume: [{ level: "5", sizeGb: 1, numberOfPhysicalDisks: 2 }] } },
      /numberOfPhysicalDisks: RAID 5 needs at least 3 disks, not 2/,
    ],
    [{ raid: { softwareVolume: [{ level: "0" }] } }, /softwareVolume\[0\]\.level: .* must be 1, not 0/],
    [{ raid: { hardwareVolumes: [] } }, /raid\.hardwareVolumes: .* Did you mean hardwareVolume\?/],
    [{ raid: { hardwareVolume: { level: "1" } } }, /raid\.hardwareVolume: Use an array/],
    [{ raid: { hardwareVolume: [{ sizeGb: 1 }] } }, /hardwareVolume\[0\]\.level: A value is required/],
    [{ bios: { settings: { " ": "On" } } }, /bios\.settings\[" "\]: A setting has no name/],
    [{ bios: { settings: { Boot_order: ["a"] } } }, /bios\.settings\.Boot_order: Use a string/],
    [{ port: [{ address: "nope" }] }, /port\[0\]\.address: Use a MAC address/],
    [{ deploymnet: { image } }, /Did you mean deployment\?/],
    [{ adopt: true, deployment: { image } }, /already runs a system/],
    [{ targetState: "manageable", deployment: { image } }, /Only an available node can be deployed/],
    [{ deployment: {} }, /deployment\.image: A value is required/],
    [{ deployment: { image, networkData: [] } }, /deployment\.networkData: Use an object/],
  ])("%j is refused at synthesis", (props, message) => {
    expect(() => host(props)).toThrow(message);
    expect(() => host(props)).toThrow("test/db has invalid props");
  });

  test("tokens of every kind pass the checks, and reach Terraform", () => {
    const stack = newStack();
    const v = new TerraformVariable(stack, "v", {});
    const volume = { level: v.stringValue, sizeGb: v.numberValue, root: v.booleanValue, physicalDisks: v.listValue };
    const props = {
      name: `db-${v.stringValue}`,
      bmc: { address: v.stringValue },
      port: v.value,
      raid: { hardwareVolume: [volume] },
      bios: { smt: v.booleanValue, settings: { Cores: `${v.numberValue}`, [v.stringValue]: "On" } },
      rootDevice: { size: v.numberValue },
      extra: new IronicNode(stack, "other", { name: "other" }).extra,
    };
    const reference = "${var.v}";
    expect(host(props, stack).ironic_node.db).toEqual({
      name: `db-${reference}`,
      bmc: { address: reference },
      port: reference,
      raid: { hardware_volume: [{ level: reference, size_gb: reference, root: reference, physical_disks: reference }] },
      bios: { smt: reference, settings: { Cores: reference, [reference]: "On" } },
      root_device: { size: reference },
      extra: "${ironic_node.other.extra}",
    });
  });

  test("a token elsewhere does not hide a bad layout", () => {
    const stack = newStack();
    const address = new TerraformVariable(stack, "v", {}).stringValue;
    const raid = { hardwareVolume: [{ level: "7" }] };
    expect(() => host({ bmc: { address }, raid }, stack)).toThrow('"7" is not allowed');
  });

  test("the checks know each argument by the name that the bindings give it", () => {
    const stack = newStack();
    const { ironicNode, deployment } = new BareMetalHost(stack, "db", { bmc, deployment: { image } });
    const missing = (schema, binding) =>
      Object.entries(schema).flatMap(([name, field]) => {
        const key = name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
        if (field.presence === "computed") return [];
        if (!(`${key}Input` in binding)) return [name];
        return field.schema ? missing(field.schema, field.kind === "blocks" ? binding[key].get(0) : binding[key]) : [];
      });
    expect([...missing(nodeSchema, ironicNode), ...missing(deploymentSchema, deployment)]).toEqual([]);
  });
});

describe("HostGroup", () => {
  test("each host has its own name, and refers only to its own allocation", () => {
    const metadata = ({ index, macAddress, macAddresses }) => ({ index, second: macAddress(1), all: macAddresses });
    const props = { name: "w", traits: ["CUSTOM_A"], candidateNodes: ["a", "b"], deployment: { image, metadata } };
    const { ironic_allocation, ironic_deployment } = group(props);
    expect(Object.keys(ironic_deployment)).toEqual(["web-0", "web-1"]);
    expect(ironic_allocation["web-1"]).toEqual({
      name: "w-1",
      resource_class: "small",
      traits: ["CUSTOM_A"],
      candidate_nodes: ["a", "b"],
    });
    expect(ironic_deployment["web-1"]).toEqual({
      name: "w-1",
      node_uuid: "${ironic_allocation.web-1.node_uuid}",
      image,
      metadata: {
        index: 1,
        second: "${ironic_allocation.web-1.mac_addresses[1]}",
        all: "${ironic_allocation.web-1.mac_addresses}",
      },
    });
  });

  test("the addresses of a nested group are fixed, since a new one would reinstall its hosts", () => {
    const stack = newStack();
    new HostGroup(new Construct(stack, "site"), "web", { replicas: 1, resourceClass: "small", deployment: { image } });
    expect(Object.keys(resourcesOf(stack).ironic_deployment)).toEqual(["site_web_998C271B-0"]);
  });

  test("two hosts with one address are refused, not merged", () => {
    const stack = newStack();
    new BareMetalHost(stack, "web-1", { bmc });
    expect(() => group({}, stack)).toThrow('test/web and test/web-1 both have a host "web-1"');
  });

  test("provider and dependsOn reach the resources", () => {
    const stack = newStack();
    const provider = new IronicProvider(stack, "east", { alias: "east" });
    const resources = group({ provider, dependsOn: [new IronicNode(stack, "n", { name: "n" })] }, stack);
    expect(resources.ironic_allocation["web-0"]).toMatchObject({
      provider: "ironic.east",
      depends_on: ["ironic_node.n"],
    });
    expect(resources.ironic_deployment["web-0"].provider).toBe("ironic.east");
  });

  test("a group of none has no resources", () => {
    expect(group({ replicas: 0, candidateNodes: [] })).toBeUndefined();
  });

  test.each([
    [{ replicas: -1 }, /-1 is not allowed\. Use a whole number from 0 to 1024/],
    [{ replicas: 1.5 }, /1\.5 is not allowed/],
    [{ replicas: 1e9 }, /1000000000 is not allowed/],
    [{ replicas: "2" }, /"2" is not allowed/],
    [{ candidateNodes: [] }, /any node of the class/],
    [{ candidates: ["a"] }, /Did you mean candidateNodes\?/],
    [{ resourceClass: "" }, /resourceClass: A value is required/],
    [{ name: "my web" }, /name: Use at most 255 letters/],
    [{ traits: ["fast"] }, /traits\[0\]: A trait is/],
    [{ deployment: { image, user_data: "x" } }, /deployment\.user_data: .* Did you mean userData\?/],
    [{ deployment: { image, userData: ({ macAddress }) => macAddress(-1) } }, /macAddress\(-1\) needs a whole number/],
  ])("%j is refused at synthesis", (props, message) => {
    expect(() => group(props)).toThrow(message);
  });

  test("a token as the number of replicas is refused", () => {
    const stack = newStack();
    const replicas = new TerraformVariable(stack, "v", {}).numberValue;
    expect(() => group({ replicas }, stack)).toThrow("use a number and not a token");
  });
});

describe("conveniences", () => {
  test("protected stops a destroy of each resource, and any installation over the system", () => {
    const kept = { lifecycle: { prevent_destroy: true } };
    expect(host({ protected: true, deployment: { image } })).toMatchObject({
      ironic_node: { db: kept },
      ironic_allocation: { db: kept },
      ironic_deployment: { db: { ...kept, protected: true } },
    });
    expect(group({ protected: true }).ironic_deployment["web-1"]).toMatchObject({ ...kept, protected: true });
    expect(() => host({ protected: "yes" })).toThrow("protected: Terraform needs it before it plans");
    expect(() => group({ protected: true, deployment: { image, protected: false } })).toThrow("Keep one");
  });

  test("a sensitive variable is declared once, and never stands in for one that is not", () => {
    const stack = newStack();
    const [password] = [stack, new Construct(stack, "rack")].map((scope) => sensitiveVariable(scope, "bmc_password"));
    expect(host({ bmc: { ...bmc, username: "admin", password } }, stack).ironic_node.db.bmc.password).toBe(
      "${var.bmc_password}",
    );
    expect(JSON.parse(Testing.synth(stack)).variable).toEqual({ bmc_password: { type: "string", sensitive: true } });
    new TerraformVariable(stack, "plain", {});
    expect(() => sensitiveVariable(stack, "plain")).toThrow("is no sensitive variable");
    expect(() => sensitiveVariable(stack, "s3cret!")).toThrow(/^(?!.*s3cret).*not its value/);
  });

  test("a template that uses the address of a host without one is refused", () => {
    expect(() => group({ deployment: { image, userData: ({ address }) => `ip=${address}` } })).toThrow(
      "has no static one",
    );
    const copying = (facts) => ({ names: Object.keys({ ...facts }).join(), ip: facts.addresses[0] ?? "dhcp" });
    expect(host({ deployment: { image, metadata: copying } }).ironic_deployment.db.metadata.ip).toBe("dhcp");
  });

  test("hosts and groups take the arguments that guard a machine", () => {
    const drain = ({ name }) => ({ command: ["drain", name] });
    const deployment = { image, onChange: "rebuild_for_image", drain };
    const firmware = [{ component: "bios", url: "https://images.example/bios.bin", version: "2.19.1" }];
    expect(host({ serial: "ABC120", overwrite: true, firmware, deployment })).toMatchObject({
      ironic_node: { db: { serial: "ABC120", overwrite: true, firmware } },
      ironic_deployment: { db: { on_change: "rebuild_for_image", drain: { command: ["drain", "db"] } } },
    });
    expect(
      group({ deployment, network: { dhcp: true, dnsSearch: ["example.com"] } }).ironic_deployment["web-1"],
    ).toMatchObject({
      drain: { command: ["drain", "web-1"] },
      network: { dns_search: ["example.com"] },
    });
  });
});
