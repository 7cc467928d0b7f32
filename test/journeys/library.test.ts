import { NodeError } from "../../lib/public/ironic";
import { isolatedEnvironment } from "../../server/host";
import { api, lab, machine, proxy, unique } from "../acceptance/support";
import { connect } from "../acceptance/support/library";
import { installedPackage } from "../acceptance/support/package";
import { runIn } from "../acceptance/support/user";

const fake = (more = {}) => ({ name: unique(), driver: "fake-hardware", automated_clean: false, ...more });

test("the library takes a node through its life, and overwrites or forgets it only when told to", async () => {
  const ironic = connect();
  const settings = fake({ resource_class: unique() });
  const { name, resource_class } = settings;
  const states = [];
  const onProgress = (event) => event.kind === "state" && states.push(event.node.provision_state);
  const { uuid } = await ironic.enrol({ settings }, { onProgress });
  expect([states[0], states.at(-1)]).toEqual(["enroll", "available"]);
  expect(await ironic.configure(name, { settings: { description: "rack 4" } })).toMatchObject({
    description: "rack 4",
  });

  const allocation = await ironic.allocate({ resource_class });
  expect(allocation.node_uuid).toBe(uuid);
  await ironic.deploy(name, { image: lab.image });
  const next = { image: { ...lab.image, url: `${lab.image.url}?next` } };
  await expect(ironic.deploy(name, next)).rejects.toMatchObject({ constructor: NodeError, code: "occupied" });
  await expect(ironic.remove(name)).rejects.toThrow(NodeError);
  await ironic.deploy(name, next, { rebuild: true });
  expect((await api.node(name)).instance_info.image_source).toBe(next.image.url);

  await ironic.undeploy(name);
  expect(await ironic.find(name)).toMatchObject({ provision_state: "available", allocation_uuid: allocation.uuid });
  await ironic.release(allocation.uuid);
  await ironic.remove(name);
  expect(await ironic.find(name)).toBeUndefined();
});

test("an aborted call rejects with the signal's reason, the next one resumes, and detach forgets the node", async () => {
  const { url, verbs } = await proxy();
  const [ironic, settings, controller] = [connect({ url }), fake(), new AbortController()];
  const onProgress = ({ node }) => node.provision_state === "manageable" && controller.abort(new Error("Enough"));
  await expect(ironic.adopt({ settings }, { signal: controller.signal, onProgress })).rejects.toThrow("Enough");
  expect(await ironic.adopt({ settings })).toMatchObject({ provision_state: "active" });
  await ironic.remove(settings.name, { detach: true });
  expect([verbs(), await api.exists(`/nodes/${settings.name}`)]).toEqual([["manage", "adopt"], false]);
});

test("a hook that replaces the standard provisioner makes every read and write", async () => {
  const { url, requests } = await proxy();
  const { uuid } = await api.enroll();
  const read = async (node, part) => (part === "node" ? { service_step: {}, ...(await api.node(node)) } : []);
  const own = {
    observe: read,
    changed: (node) => api.settled(node.uuid).then(() => read(node.uuid, "node")),
    async perform({ node }, write) {
      if (write.kind === "patch") await api.patch(`/nodes/${node.uuid}`, write.ops);
      else await api.put(`/nodes/${node.uuid}/states/provision`, write.transition);
    },
  };
  await connect({ url, plugin: { version: 1, hook: () => own } }).configure(uuid, { state: "manageable" });
  expect([(await api.node(uuid)).provision_state, requests]).toEqual(["manageable", []]);
});

test("the example's plugin has its step previewed and run, and gets its settings", async () => {
  const [wire, host] = [await proxy(), await machine()];
  const { name } = await api.enroll(host);
  const program = `
    import plugin from "./vendor-hook.mjs";
    import { Ironic } from "terraform-provider-ironic/ironic";
    const ironic = new Ironic({ url: "${wire.url}", plugin, pluginConfig: { ticket: "CHG-1" } });
    const request = { state: "manageable", raid: { kind: "hardware", volumes: [{ level: "1", sizeGb: 100 }] } };
    const { effects } = await ironic.preview.configure("${name}", request);
    await ironic.configure("${name}", request, { effects });
    await ironic.close();`;
  const { dir } = await installedPackage({ example: "examples/plugins" });
  const result = await runIn(
    { dir, env: isolatedEnvironment() },
    process.execPath,
    "--input-type=module",
    "-e",
    program,
  );
  expect(result).toMatchObject({ code: 0, stderr: "" });
  expect(wire.cleanSteps()).toEqual(["deploy.burnin_cpu", "raid.delete_configuration", "raid.create_configuration"]);
  expect((await api.node(name)).extra.ticket).toBe("CHG-1");
});

test("a misspelt request from JavaScript is refused before anything is sent", async () => {
  const { url, requests } = await proxy();
  const ironic = connect({ url });
  const raid = { kind: "clear" };
  await expect(ironic.enrol({ settings: fake(), state: "managable" })).rejects.toThrow(/state: .*manageable/);
  await expect(ironic.enrol({ name: "a" })).rejects.toThrow(/name.*settings/s);
  await expect(ironic.enrol({ settings: fake({ automated_cleaning: false }) })).rejects.toThrow("automated_clean");
  await expect(ironic.adopt({ settings: fake(), raid })).rejects.toThrow("raid");
  await expect(ironic.deploy("a", { userData: "x" })).rejects.toThrow("user_data");
  await expect(ironic.undeploy(undefined)).rejects.toThrow("UUID or name");
  expect(requests).toEqual([]);
});
