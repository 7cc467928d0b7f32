import { inspect } from "node:util";
import { defaultBios } from "../../lab/machine/bios";
import { NameTakenError, NodeError, NodeNotFoundError, TimeoutError } from "../../lib/public/ironic";
import { api, lab, machine, proxy, unique } from "./support";
import { connect } from "./support/library";

const fake = (more = {}) => ({ name: unique(), driver: "fake-hardware", automated_clean: false, ...more });
const settingsOf = ({ address, username, password, mac }, name = unique()) => ({
  name,
  bmc: { address, username, password },
  ports: [{ address: mac }],
});
const mirror = (sizeGb) => ({ kind: "hardware", volumes: [{ level: "1", sizeGb }] });
const erasing = ({ effects }) => effects.filter(({ erases }) => erases !== "none").map(({ step }) => step);

async function connectByProxy() {
  const wire = await proxy();
  return { ironic: connect({ url: wire.url }), wire };
}

test.concurrent("an enrolled node is brought in line, never by an erase, and each preview says so first", async () => {
  const [{ ironic, wire }, host] = [await connectByProxy(), await machine()];
  const request = { settings: settingsOf(host), raid: mirror(100), inspect: "once" };
  const { name } = request.settings;
  const planned = await ironic.preview.ensureEnrolled(request);
  expect(erasing(planned)).toEqual(["raid.delete_configuration", "raid.create_configuration", "provide"]);
  expect(wire.writes()).toEqual([]);
  const { uuid } = await ironic.ensureEnrolled(request, { effects: planned.effects });
  expect(await ironic.preview.ensureEnrolled(request)).toEqual({ effects: [], refusal: undefined });
  expect((await ironic.preview.enrol(request)).refusal.code).toBe("occupied");

  wire.clear();
  const larger = { ...request, raid: mirror(200) };
  expect(await ironic.preview.ensureEnrolled(larger)).toMatchObject({ effects: [], refusal: { code: "refused" } });
  await expect(ironic.ensureEnrolled(larger)).rejects.toThrow(/enrolled already.*raid.create_configuration/);
  expect(erasing(await ironic.preview.configure(name, larger))).toContain("raid.create_configuration");
  await expect(ironic.configure(name, larger, { effects: [] })).rejects.toThrow("did not list");
  const other = { settings: settingsOf(await machine(), name) };
  expect((await ironic.preview.ensureEnrolled(other)).refusal.code).toBe("occupied");
  await expect(ironic.ensureEnrolled(other)).rejects.toThrow(NameTakenError);
  expect(wire.writes()).toEqual([]);

  const changed = { ...request, bios: { smt: false }, settings: { ...request.settings, description: "rack 4" } };
  expect(await ironic.ensureEnrolled(changed)).toMatchObject({
    uuid,
    description: "rack 4",
    provision_state: "available",
  });
  expect(host.history).toContain("bios");
  expect([host.eraseCount, host.volumes.length]).toEqual([1, 1]);

  const listed = await ironic.bios(name);
  expect(listed).toContainEqual(expect.objectContaining({ name: "LogicalProc", value: "Disabled" }));
  const inventory = await ironic.inventory(name);
  expect(inventory).toMatchObject({ inspected_at: expect.any(String), cpu: { count: expect.any(Number) } });
  expect(inventory.interfaces.map(({ mac_address }) => mac_address)).toContain(host.mac);
});

test.concurrent("a repeated enrolment says that it sends a running machine no BIOS password", async () => {
  const biosRegistry = [...defaultBios, { AttributeName: "SetupPassword", Type: "String", DefaultValue: "" }];
  const [{ ironic }, host] = [await connectByProxy(), await machine({ biosRegistry, running: true })];
  const adoption = { settings: settingsOf(host), state: "adopted" };
  await ironic.ensureEnrolled(adoption);
  const warningsOf = async (settings) => {
    const events = [];
    await ironic.ensureEnrolled({ ...adoption, bios: { settings } }, { onProgress: (event) => events.push(event) });
    return events.filter(({ kind }) => kind === "warning").map(({ summary }) => summary);
  };
  expect(await warningsOf({ QuietBoot: true })).toEqual([]);
  expect(await warningsOf({ SetupPassword: "new" })).toEqual(["keeps its BIOS passwords"]);
  expect(host.history).toEqual([]);
});

test.concurrent("a node that somebody else left manageable is not erased to make it available", async () => {
  const [{ ironic, wire }, host] = [await connectByProxy(), await machine()];
  const { name } = await api.enroll(host);
  await api.provision(name, "manage");
  const settings = settingsOf(host, name);
  await expect(ironic.ensureEnrolled({ settings })).rejects.toThrow(
    /provide \(may wipe at least the partition tables of all disks\).*configure/s,
  );
  expect(wire.writes()).toEqual([]);
  expect(await ironic.ensureEnrolled({ settings, state: "manageable" })).toMatchObject({ name });
  expect(await ironic.configure(name, { state: "available" })).toMatchObject({ provision_state: "available" });
});

test.concurrent("two callers at once end with one node and one allocation", async () => {
  const clients = [await connectByProxy(), await connectByProxy()];
  const settings = fake({ resource_class: unique() });
  const nodes = await Promise.all(clients.map(({ ironic }) => ironic.ensureEnrolled({ settings })));
  expect(nodes[1]).toMatchObject({ uuid: nodes[0].uuid, provision_state: "available" });
  expect(clients.flatMap(({ wire }) => wire.verbs())).toEqual(["manage", "provide"]);

  const request = { name: unique(), resource_class: settings.resource_class };
  const allocations = await Promise.all(clients.map(({ ironic }) => ironic.ensureAllocated(request)));
  expect(allocations[1]).toMatchObject({ uuid: allocations[0].uuid, node_uuid: nodes[0].uuid });
});

test.concurrent("a system or an allocation that is as asked is accepted, and any other is refused", async () => {
  const { ironic, wire } = await connectByProxy();
  const settings = fake({ resource_class: unique() });
  const { name, resource_class } = settings;
  const reservation = { name: unique(), resource_class };
  const system = { image: lab.image, user_data: "#cloud-config\n" };
  const install = async (client) => {
    await client.ensureEnrolled({ settings, power: "power off" });
    const { uuid, node_uuid } = await client.ensureAllocated(reservation);
    return [uuid, (await client.ensureDeployed(node_uuid, system)).provision_state];
  };
  const first = await install(ironic);
  expect(first[1]).toBe("active");

  const again = await connectByProxy();
  expect(await install(again.ironic)).toEqual(first);
  expect(again.wire.writes()).toEqual([]);

  wire.clear();
  expect(await ironic.preview.ensureDeployed(name, system)).toEqual({ effects: [], refusal: undefined });
  expect((await ironic.preview.deploy(name, system)).refusal.code).toBe("occupied");
  const next = { ...system, user_data: "#cloud-config\nhostname: b\n" };
  expect((await ironic.preview.ensureDeployed(name, next)).refusal.code).toBe("occupied");
  await expect(ironic.ensureDeployed(name, next)).rejects.toMatchObject({ code: "occupied" });
  expect(erasing(await ironic.preview.deploy(name, next, { rebuild: true }))).toEqual(["rebuild"]);
  expect((await ironic.preview.undeploy(name)).effects).toMatchObject([{ step: "undeploy", reboots: true }]);
  expect((await ironic.preview.remove(name)).refusal).toBeDefined();
  await expect(ironic.undeploy(name, { effects: [] })).rejects.toThrow("did not list");
  for (const [change, cause] of [
    [{ resource_class: "other" }, "not of the class"],
    [{ traits: ["CUSTOM_GPU"] }, "lacks the trait"],
    [{ candidate_nodes: ["other"] }, "does not name"],
  ]) {
    await expect(ironic.ensureAllocated({ ...reservation, ...change })).rejects.toThrow(cause);
  }
  expect(wire.writes()).toEqual([]);

  expect(await ironic.list({ resource_class, provision_state: "active" })).toMatchObject([{ name }]);
  expect(await ironic.list({ resource_class, traits: ["CUSTOM_GPU"] })).toEqual([]);
  expect(await ironic.findAllocation(reservation.name)).toMatchObject({ uuid: first[0] });
  expect(await ironic.findAllocation(unique())).toBeUndefined();
  expect(await ironic.listAllocations({ node: name })).toMatchObject([{ uuid: first[0] }]);
  expect(await ironic.listAllocations({ resource_class: unique() })).toEqual([]);

  // Somebody installs another image by hand, which leaves the record of ours lying.
  const { url } = lab.image;
  const byHand = { image_source: `${url}.other`, image_checksum: "0".repeat(64) };
  const ops = Object.entries(byHand).map(([key, value]) => ({ op: "add", path: `/instance_info/${key}`, value }));
  await api.patch(`/nodes/${name}`, ops);
  await api.provision(name, "rebuild");
  await expect(ironic.ensureDeployed(name, system)).rejects.toMatchObject({ code: "occupied" });
});

test.concurrent("timeouts and missing nodes have errors of their own, and progress shows no secret", async () => {
  const [{ ironic, wire }, host] = [await connectByProxy(), await machine()];
  const missing = unique();
  for (const call of [
    () => ironic.configure(missing, {}),
    () => ironic.ensureDeployed(missing, {}),
    () => ironic.preview.deploy(missing, {}),
    () => ironic.inventory(missing),
    () => ironic.bios(missing),
  ]) {
    await expect(call()).rejects.toMatchObject({ constructor: NodeNotFoundError, ident: missing });
  }

  const events = [];
  const options = { onProgress: (event) => events.push(event) };
  const settings = { ...settingsOf(host), automated_clean: false };
  await ironic.ensureEnrolled({ settings }, options);
  await ironic.ensureEnrolled({ settings }, options);
  const system = { image: { ...lab.image, url: `${lab.image.url}?ticket=url-s3cret` }, user_data: "data-s3cret" };
  await ironic.ensureDeployed(settings.name, system, options);
  expect(events.map(({ write }) => write?.transition?.configdrive?.user_data)).toContain("******");
  for (const logged of [JSON.stringify(events), inspect(events, { depth: null }), events.join("\n")]) {
    expect(logged).toContain(`${settings.name}`);
    expect(logged).not.toContain("s3cret");
  }

  // Nothing that follows can end in time, however slow or fast this machine is.
  wire.rule = ({ method }) => (method === "GET" ? undefined : "reset");
  const late = await ironic.undeploy(settings.name, { timeoutSeconds: 0.5 }).catch((error) => error);
  expect(late).toMatchObject({ constructor: NodeError, code: "timeout" });
  await expect(ironic.allocate({ resource_class: "none" }, { timeoutSeconds: 0.1 })).rejects.toThrow(TimeoutError);
});
