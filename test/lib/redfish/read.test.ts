import { createServer } from "node:http";
import { serve } from "../../../lab/http";
import { bmc, systemPath } from "../../../lab/machine/bmc";
import { Machine } from "../../../lab/machine/machine";
import { fromInventory, isSameHardware, readHardware, UNKNOWN_HARDWARE } from "../../../lib/redfish";
import { listen } from "../../../server/http";

const closers = [];
afterAll(() => Promise.all(closers.map((close) => close())));

/** A simulated BMC. `change` may answer in its place, given the reply that it would have made. */
async function served(options = {}, change = (_request, reply) => reply) {
  const machine = new Machine({ id: "SN1", ...options });
  const [answer, requests] = [bmc(machine), []];
  const server = await serve((request) => (requests.push(request), change(request, answer(request))));
  closers.push(server.close);
  const access = { root: `${server.url}/redfish/v1`, username: machine.username, password: machine.password };
  return {
    machine,
    requests,
    access,
    read: (more = {}, limits = {}) => readHardware({ ...access, ...more }, { limits }),
  };
}

const at = (end, edit) => (request, reply) => (request.path.endsWith(end) ? { ...reply, ...edit(reply.body) } : reply);
const withFields = (end, fields) => at(end, (body) => ({ body: { ...body, ...fields } }));

test("a machine is read with GETs alone, and the service root without the password", async () => {
  const volumes = [{ id: "V", level: "1+0", sizeGb: 50, drives: ["Disk.2", "Disk.3", "Disk.4", "Disk.5"] }];
  const faults = { bmcCard: "0A:00:00:00:00:01", health: "Warning", bootProgress: "stuck" };
  const { read, requests, machine } = await served({ serviceTag: "TAG1234", gpus: 2, running: true, volumes, faults });
  const { hardware, system, gaps } = await read();

  expect([system, gaps]).toEqual([systemPath(machine), []]);
  expect(hardware).toMatchObject({
    ...{ serial: "SN1", service_tag: "TAG1234", power: "on", health: "Warning" },
    boot_progress: "SystemHardwareInitializationComplete",
    cards: [
      { mac: "0a:00:00:00:00:01", to_bmc: true },
      { mac: machine.mac, to_bmc: false },
    ],
    gpus: [{ model: "Virtual GPU" }, { model: "Virtual GPU" }],
    firmware: { bios: "1.0.0", bmc: "1.0.0" },
    controllers: [{ id: "RAID.1", levels: ["0", "1", "5", "6", "1+0", "5+0", "6+0"], drives: { length: 6 } }],
  });
  expect(hardware.controllers[0].drives[0]).toMatchObject({
    id: "Disk.0",
    size: 480 * 2 ** 30,
    media: "ssd",
    protocol: "sata",
  });
  expect(hardware.controllers[0].volumes).toMatchObject([
    { level: "1+0", drives: volumes[0].drives, wwn: machine.disks[0].wwn_with_extension },
  ]);
  expect(new Set(requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
  expect(requests[0].headers.authorization).toBeUndefined();
});

test("only Dell's SKU is a service tag", async () => {
  expect((await (await served()).read()).hardware.service_tag).toBeNull();
});

test("a wrong password is sent once", async () => {
  const { read, machine } = await served();
  await expect(read({ password: "wrong" })).rejects.toMatchObject({ trouble: "login" });
  expect(machine.refusedLogins).toBe(1);
});

test("what does not answer as a BMC gets no password", async () => {
  const { read, requests } = await served({}, () => ({ status: 200, body: Buffer.from("<html>") }));
  await expect(read()).rejects.toMatchObject({ trouble: "odd" });
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test.each([
  ["link", (url) => withFields("/SN1", { Storage: { "@odata.id": `${url}/Storage` } })],
  ["link without a scheme", (url) => withFields("/SN1", { Storage: { "@odata.id": `${url.replace("http:", "")}/x` } })],
  ["redirect", (url) => at("/Storage", () => ({ status: 307, headers: { location: url } }))],
])("a %s to another origin is not followed", async (_what, change) => {
  const other = await served();
  const { hardware, gaps } = await (await served({}, change(new URL(other.access.root).origin))).read();
  expect([hardware.controllers, gaps, other.requests]).toEqual([
    null,
    [expect.stringContaining("another address")],
    [],
  ]);
});

test("a redirect on the same origin, and the pages of a collection, are followed", async () => {
  const macs = ["52:54:00:00:00:01", "52:54:00:00:00:02"];
  const paged = ({ path, query }, reply) => {
    if (path === "/redfish/v1") return { status: 308, headers: { location: "/redfish/v1/" } };
    if (!path.endsWith("/EthernetInterfaces")) return reply;
    const [first, second] = reply.body.Members;
    const body =
      query.size > 0 ? { Members: [second] } : { Members: [first], "Members@odata.nextLink": `${path}?skip=1` };
    return { status: 200, body };
  };
  expect((await (await served({ macs }, paged)).read()).hardware.cards.map(({ mac }) => mac)).toEqual(macs);
});

describe("a part that cannot be read whole is not known, and the rest is", () => {
  const many = (count) => Array.from({ length: count }, (_, index) => ({ "@odata.id": `/redfish/v1/x/${index}` }));
  test.each([
    ["one drive fails", at("/Disk.3", () => ({ status: 500 })), /answers 500/],
    ["a reply is too large", at("/Disk.3", () => ({ body: Buffer.alloc(2 * 2 ** 20, " ") })), /over 1 MiB/],
    [
      "a reply is nested without end",
      at("/Disk.3", () => ({ body: Buffer.from("[".repeat(500_000)) })),
      /no Redfish resource/,
    ],
    [
      "it redirects to itself",
      at("/Storage", (body) => ({ status: 302, headers: { location: body["@odata.id"] } })),
      /redirects/,
    ],
    ["it has too many members", withFields("/Storage", { Members: many(600) }), /more than 512/],
    [
      "it never answers",
      (request, reply) => (request.path.endsWith("/Disk.3") ? new Promise(() => {}) : reply),
      /in time/,
    ],
  ])("%s", async (_what, change, cause) => {
    const { hardware, gaps } = await (await served({}, change)).read({}, { requestSeconds: 1 });
    expect([hardware.serial, hardware.cards.length, hardware.controllers]).toEqual(["SN1", 1, null]);
    expect(gaps).toEqual([expect.stringMatching(cause)]);
  });
});

test("pages that never end stop at the limit of requests", async () => {
  let page = 0;
  const endless = at("/Systems", () => ({
    body: { Members: [{ "@odata.id": `/s/${page++}` }], "Members@odata.nextLink": "/redfish/v1/Systems" },
  }));
  const { read, requests } = await served({}, endless);
  await expect(read({}, { requests: 20 })).rejects.toThrow("more than 20 resources");
  expect(requests).toHaveLength(20);
});

test.each([
  ["says nothing", () => undefined],
  [
    "drips",
    (_request, response) =>
      closers.push(
        clearInterval.bind(
          null,
          setInterval(() => response.write(" "), 20),
        ),
      ),
  ],
])("a server that %s is given up", async (_what, handle) => {
  const server = createServer(handle);
  closers.push(() => server.close().closeAllConnections());
  const root = `http://127.0.0.1:${await listen(server)}/redfish/v1`;
  await expect(readHardware({ root }, { limits: { firstSeconds: 0.2 } })).rejects.toMatchObject({ trouble: "silent" });
});

test("odd values read as not known, and text cannot steer a terminal", async () => {
  const odd = {
    SerialNumber: 7,
    Model: `\u001b[2JR650\n${"x".repeat(999)}`,
    Status: "fine",
    Links: null,
    UUID: "00000000-0000-0000-0000-000000000000",
  };
  const { hardware } = await (await served({}, withFields("/SN1", odd))).read();
  expect(hardware).toMatchObject({
    serial: null,
    health: null,
    uuid: null,
    model: expect.stringMatching(/^\[2JR650 x{120}$/),
  });
});

test("a BMC that lists no drives while the machine is off has not said that there are none", async () => {
  expect((await (await served({ faults: { blindWhenOff: true } })).read()).hardware.controllers).toBeNull();
});

test("of two systems the host is the one with a BIOS, and the other's GPUs are its own", async () => {
  const { read, machine } = await served({ gpus: 4, faults: { secondSystem: true } });
  expect(await read()).toMatchObject({
    system: systemPath(machine),
    otherSystems: ["/redfish/v1/Systems/Board"],
    hardware: { gpus: { length: 4 } },
  });
  await expect(read({ system: "/redfish/v1/Systems/2" })).rejects.toThrow(/no system.*Systems\/Board.*Systems\/SN1/);
});

test("an inventory fills the same model", () => {
  const drives = [
    { id: "0", size: 5e11, media_type: "SSD", protocol: "SATA", status: { state: "Enabled", health: "OK" } },
  ];
  const inventory = {
    system_vendor: { manufacturer: "Lenovo", serial_number: "J1" },
    interfaces: [{ name: "ToManager", mac_address: "0a:00:00:00:00:01" }, { name: "x" }],
    storage_controllers: [{ id: "M.2", storage_controllers: [{ raid_types: ["RAID1"] }], drives }],
  };
  const pci_devices = ["10de", "1a03"].map((vendor_id) => ({
    class: "030200",
    vendor_id,
    product_id: "2330",
    bus: "0000:18:00.0",
  }));
  expect(fromInventory(inventory, { pci_devices })).toMatchObject({
    ...{ serial: "J1", power: null, cards: [{ to_bmc: true }], gpus: [{ model: "10de:2330" }] },
    controllers: [{ id: "M.2", levels: ["1"], drives: [{ id: "0", media: "ssd", health: "OK" }] }],
  });
  expect(fromInventory({})).toEqual(UNKNOWN_HARDWARE);
});

test.each([
  [{ serial: "a1" }, { serial: "A1" }, true],
  [{ serial: "BOARD", service_tag: "TAG" }, { serial: "TAG" }, true],
  [{ serial: "0123456789", uuid: "1" }, { serial: "0123456789", uuid: "2" }, false],
  [{ uuid: "1" }, { serial: "A", uuid: "1" }, true],
  [{ cards: [{ mac: "1", to_bmc: true }, { mac: "2" }] }, { cards: [{ mac: "1", to_bmc: true }, { mac: "3" }] }, false],
  [{ serial: "A" }, { cards: [{ mac: "1" }] }, undefined],
])("%j and %j are the same machine: %s", (a, b, same) => {
  expect(isSameHardware({ ...UNKNOWN_HARDWARE, ...a }, { ...UNKNOWN_HARDWARE, ...b })).toBe(same);
});
