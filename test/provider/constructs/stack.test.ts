import { App, Aspects, TerraformStack, TerraformVariable, Testing } from "cdktf";
import { Construct } from "constructs";
import { BareMetalHost, HostGroup, IronicAllocation, IronicNode, IronicProvider } from "../../../provider/constructs";

const bmc = { address: "redfish://bmc.example/redfish/v1/Systems/1" };
const deployment = { image: { url: "https://images.example/os.qcow2" } };

function newStack(provider = {}) {
  const stack = new TerraformStack(new App(), "test");
  new IronicProvider(stack, "ironic", provider);
  return stack;
}
const synth = (stack) => JSON.parse(Testing.synth(stack, true));
const host = (scope, id, props = {}) => new BareMetalHost(scope, id, { bmc, ...props });
const group = (scope, id, props = {}) =>
  new HostGroup(scope, id, { replicas: 2, resourceClass: "small", deployment, ...props });

test.each([
  [undefined, ">= 0.0.0"],
  ["", ">= 0.0.0"],
  ["~> 0.1", "~> 0.1"],
])("a provider with the version %j has the constraint %j, as the CDK CLIs need one", (version, constraint) => {
  expect(synth(newStack({ version })).terraform.required_providers.ironic.version).toBe(constraint);
});

describe("dependsOn", () => {
  function dependencies(stack, dependsOn) {
    new IronicNode(stack, "after", { name: "after", dependsOn });
    return synth(stack).resource.ironic_node.after.depends_on;
  }

  test("a host stands for its deployment, or else for its node", () => {
    const stack = newStack();
    const hosts = [host(stack, "db", { deployment }), host(stack, "spare"), group(stack, "web").hosts[1]];
    expect(dependencies(stack, hosts)).toEqual([
      "ironic_deployment.db",
      "ironic_node.spare",
      "ironic_deployment.web-1",
    ]);
  });

  test.each([
    [0, []],
    [2, ["${ironic_deployment.web-0}", "${ironic_deployment.web-1}"]],
  ])("a group of %i stands for all its deployments", (replicas, references) => {
    const stack = newStack();
    const [address] = dependencies(stack, [group(stack, "web", { replicas })]);
    expect(synth(stack).locals).toEqual({ [address.replace(/^local\./, "")]: references });
  });

  test("a group follows deployments that the program renames, moves or removes", () => {
    const stack = newStack();
    const web = group(stack, "web", { replicas: 3 });
    web.hosts[0].deployment.overrideLogicalId("first");
    web.hosts[1].deployment.moveToId("ironic_deployment.elsewhere");
    web.node.tryRemoveChild("2");
    expect(Object.values(JSON.parse(Testing.synth(stack)).locals)).toEqual([["${ironic_deployment.first}"]]);
  });

  test("HCL output has the group's deployments as references", () => {
    const stack = newStack();
    group(stack, "web");
    expect(Testing.synthHcl(stack)).toMatch(
      /= \[\s*"\$\{ironic_deployment\.web-0\}",\s*"\$\{ironic_deployment\.web-1\}",?\s*\]/,
    );
  });

  test.each([host, group])("an entry that CDKTF would drop gives a warning", (make) => {
    const stack = newStack();
    const warnings = (id, dependsOn) => make(stack, id, { dependsOn }).node.metadata.map(({ data }) => data);
    const db = host(stack, "db");
    expect(warnings("a", [db])).toEqual([]);
    expect(warnings("b", [db, new Construct(stack, "plain")])).toEqual([expect.stringContaining("has no effect")]);
    expect(warnings("c", db)).toEqual([expect.stringContaining("has no effect")]);
  });
});

describe("lifecycle", () => {
  const condition = (text) => [{ condition: `\${var.${text}}`, errorMessage: text }];
  const written = (text) => [{ condition: `\${var.${text}}`, error_message: text }];
  const lifecycleWith = (stack, ignoreChanges) => ({
    preventDestroy: true,
    ignoreChanges,
    precondition: condition("before"),
    postcondition: condition("after"),
    replaceTriggeredBy: [host(stack, "other"), "terraform_data.release"],
  });
  const first = { precondition: written("before") };
  const last = {
    postcondition: written("after"),
    replace_triggered_by: ["ironic_node.other", "terraform_data.release"],
  };
  const lifecycles = (stack, id) =>
    ["node", "allocation", "deployment"].map((type) => synth(stack).resource[`ironic_${type}`]?.[id]?.lifecycle);

  test("each resource of a host gets the settings that concern it", () => {
    const stack = newStack();
    const lifecycle = lifecycleWith(stack, ["description", "resource_class", "image.url", 'metadata["a.b"]']);
    host(stack, "db", { deployment, lifecycle });
    expect(lifecycles(stack, "db")).toEqual([
      { prevent_destroy: true, ignore_changes: ["description", "resource_class"], ...first },
      { prevent_destroy: true, ignore_changes: ["resource_class"] },
      { prevent_destroy: true, ignore_changes: ["image.url", 'metadata["a.b"]'], ...last },
    ]);
  });

  test("without a deployment the node gets them all", () => {
    const stack = newStack();
    host(stack, "db", { lifecycle: lifecycleWith(stack, ["user_data"]) });
    expect(lifecycles(stack, "db")).toEqual([{ prevent_destroy: true, ...first, ...last }, undefined, undefined]);
  });

  test("in a group, each host starts with its allocation", () => {
    const stack = newStack();
    group(stack, "web", { lifecycle: lifecycleWith(stack, "all") });
    expect(lifecycles(stack, "web-1")).toEqual([
      undefined,
      { prevent_destroy: true, ignore_changes: "all", ...first },
      { prevent_destroy: true, ignore_changes: "all", ...last },
    ]);
  });

  test.each([
    [true, /lifecycle: Use an object/],
    [{ prevent_destroy: true }, /lifecycle\.prevent_destroy: .* Did you mean preventDestroy\?/],
    [{ createBeforeDestroy: true }, /lifecycle\.createBeforeDestroy: The old host holds the name/],
    [{ ignoreChanges: ["userData"] }, /lifecycle\.ignoreChanges\[0\]: .* Did you mean user_data\?/],
    [{ ignoreChanges: "image" }, /lifecycle\.ignoreChanges: Use an array, or "all"/],
    [{ replaceTriggeredBy: "a.b" }, /lifecycle\.replaceTriggeredBy: Use an array/],
  ])("%j is refused", (lifecycle, message) => {
    for (const make of [host, group]) expect(() => make(newStack(), "a", { lifecycle })).toThrow(message);
  });

  test("a group has no nodes whose arguments it could ignore", () => {
    expect(() => group(newStack(), "a", { lifecycle: { ignoreChanges: ["bmc"] } })).toThrow("There is no argument bmc");
  });
});

describe("names", () => {
  const scopes = (stack) => [new Construct(stack, "east"), new Construct(stack, "west")];

  test("one group ID in two scopes is refused when the app is synthesized", () => {
    const app = Testing.app();
    const stack = new TerraformStack(app, "test");
    new IronicProvider(stack, "ironic");
    for (const scope of scopes(stack)) group(scope, "web");
    expect(() => app.synth()).toThrow(
      'test/east/web/0/allocation and test/west/web/0/allocation both have the allocation name "web-0".',
    );
  });

  test.each([
    ['the node name "db"', (stack) => scopes(stack).map((scope) => host(scope, "db"))],
    ['the node name "db"', (stack) => [host(stack, "db"), new IronicNode(stack, "plain", { name: "db" })]],
    ['the allocation name "web-1"', (stack) => [group(stack, "web"), host(stack, "db", { name: "web-1", deployment })]],
    [
      'the allocation name "${var.site}-0"',
      (stack) => {
        const site = new TerraformVariable(stack, "site", {});
        for (const id of ["a", "b"]) group(stack, id, { name: site.stringValue });
      },
    ],
    [
      "the address ironic_allocation.web-0",
      (stack) => [group(stack, "web"), new IronicAllocation(stack, "web-0", { resourceClass: "small" })],
    ],
  ])("two resources with %s are refused", (what, build) => {
    const stack = newStack();
    build(stack);
    expect(() => synth(stack)).toThrow(`both have ${what}.`);
  });

  test("one name may be used in two Ironics, but not through two providers of one", () => {
    const twoGroups = (url) => {
      const stack = newStack({ url: "http://east.example" });
      const [east, west] = scopes(stack);
      group(east, "web");
      group(west, "web", { provider: new IronicProvider(stack, "other", { alias: "other", url }) });
      return Object.keys(synth(stack).resource.ironic_allocation);
    };
    expect(twoGroups("http://west.example")).toHaveLength(4);
    expect(() => twoGroups("http://east.example")).toThrow('both have the allocation name "web-0"');
  });

  test("names that the program changes later do not clash", () => {
    const stack = newStack();
    const [east, west] = scopes(stack).map((scope) => host(scope, "db"));
    host(stack, "db");
    east.ironicNode.addOverride("name", "east-db");
    Aspects.of(west).add({ visit: (node) => void (node instanceof IronicNode && (node.name = "west-db")) });
    const names = Object.values(synth(stack).resource.ironic_node).map(({ name }) => name);
    expect(names.sort()).toEqual(["db", "east-db", "west-db"]);
  });
});
