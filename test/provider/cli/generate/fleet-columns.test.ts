import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseHosts } from "../../../../lib/inventory";
import { generate, refusal, WITH_IMAGE } from "./run";

const sheet = (...rows: Record<string, string>[]) => {
  const full = rows.map((row, n) => ({
    Name: `n${n}`,
    BMC: `redfish://192.0.2.${201 + n}`,
    MAC: `52:54:00:00:00:0${n}`,
    ...row,
  }));
  return [Object.keys(full[0]), ...full.map(Object.values)]
    .map((cells) => cells.map((cell) => `"${cell}"`).join())
    .join("\n");
};
const hostIn = (text, options?) => parseHosts([{ file: "input", text }], options).hosts[0];
const requestOf = (row, defaults?) => hostIn(sheet(row), { defaults }).request;

describe("a BMC's address", () => {
  test.each([
    ["192.0.2.201/24", "192.0.2.201"],
    ["192.0.2.201/32", "192.0.2.201"],
    ["redfish://192.0.2.201/24", "redfish://192.0.2.201"],
    ["2001:db8::201/64", "2001:db8::201"],
  ])("%s loses its prefix length", (BMC, address) => expect(requestOf({ BMC }).settings.bmc.address).toBe(address));

  test("a prefix length is no system ID under a default scheme either", () => {
    const { hcl } = generate("Name,Rack,OOB IP\ndb1,A1,192.0.2.201/24", { defaults: { scheme: "redfish" } });
    expect(hcl).toContain('address = "redfish://192.0.2.201"');
  });

  test.each([
    ["192.0.2.101-192.0.2.110", "is a range"],
    ["192.0.2.101-110", "is a range"],
    ["redfish://192.0.2.101 - 110", "is a range"],
    ["192.0.2.101..110", "is a range"],
    ["192.0.2.[101-110]", "is not a BMC address"],
    ["192.0.2.101, 192.0.2.102", "is not a BMC address"],
    ["redfish://192.0.2.0/24", "as a subnet does"],
  ])("%s is refused", (BMC, cause) => expect(refusal(sheet({ BMC }))).toContain(cause));

  test.each([
    ["iDRAC", "idrac-virtualmedia://"],
    ["iDRAC 9 Enterprise", "idrac-virtualmedia://"],
    ["iLO", "redfish-virtualmedia://"],
    ["HPE iLO 5", "redfish-virtualmedia://"],
    ["iLO4", ""],
    ["IPMI", "ipmi://"],
  ])("the type %s gives the scheme %j", (type, scheme) => {
    expect(requestOf({ BMC: "192.0.2.201", "BMC Type": type }).settings.bmc.address).toBe(`${scheme}192.0.2.201`);
  });

  test("a sheet without one is never told to take the host's own address", () => {
    const message = refusal("hostname,mac,ip_address,admin_ip\ncp1,52:54:00:00:00:01,192.0.2.11,192.0.2.12");
    expect([message.includes("The sheet has no BMC column."), message.includes("--column")]).toEqual([true, false]);
  });
});

describe("RAID", () => {
  const hardware = (...volumes) => ({ kind: "hardware", volumes });
  const mirror = { kind: "software", volumes: [{ level: "1" }] };
  test.each([
    [{ RAID: "RAID1" }, hardware({ level: "1" })],
    [{ RAID: "RAID 10" }, hardware({ level: "1+0" })],
    [{ RAID: "raid-1 100 GB; RAID5" }, hardware({ level: "1", sizeGb: 100 }, { level: "5" })],
    [{ RAID: "Software RAID1" }, mirror],
    [{ RAID: "1", BMC: "ipmi://192.0.2.201" }, mirror],
    [{ RAID: "1", "RAID offered": "no" }, mirror],
    [{ RAID: "", "RAID offered": "RAID0 RAID1" }, hardware({ level: "0" })],
    [{ RAID: "none" }, undefined],
  ])("%j", (row, raid) => expect(requestOf(row, { raid: "0" }).raid).toEqual(raid));

  test.each([
    [{ RAID: "H730P" }, "is no RAID layout"],
    [{ RAID: "yes" }, "is no RAID layout"],
    [{ RAID: "RAID1+RAID5" }, "is no RAID layout"],
    [{ RAID: "RAID1 2TB" }, "is no RAID layout"],
    [{ RAID: "RAID5", "RAID offered": "RAID1" }, "It offers only RAID 1"],
    [{ RAID: "hardware RAID1", BMC: "192.0.2.201" }, "It offers none"],
  ])("%j is refused", (row, cause) => expect(refusal(sheet(row))).toContain(cause));

  test("a machine that is adopted gets neither RAID nor leave to overwrite it", () => {
    expect(generate(sheet({ RAID: "1", Overwrite: "yes" }), { adopt: true }).hcl).not.toMatch(/raid|overwrite/);
  });
});

test("BIOS settings come from a list, from columns of their own, and from defaults", () => {
  expect(
    requestOf({ BIOS: "smt=on; Boot Mode=Uefi, Zones=4", Hyperthreading: "Disabled" }, { sriov: "true" }).bios,
  ).toEqual({
    smt: false,
    sriov: true,
    settings: { "Boot Mode": "Uefi", Zones: "4" },
  });
  expect(refusal(sheet({ "BIOS settings": "SetupPassword=hunter2" }))).toMatch(/^(?!.*hunter2).*holds a secret/s);
  expect(refusal(sheet({ SMT: "maybe" }))).toContain("neither yes nor no");
});

test("a version, a size and watts are no settings, disk or power state", () => {
  const { hcl, said } = generate(sheet({ BIOS: "2.19.1", Disk: "2x960GB", Power: "750W" }));
  expect(hcl).not.toMatch(/bios|root_device/);
  for (const heading of ["BIOS", "Disk", "Power"]) expect(said).toContain(`left out: the column "${heading}"`);
});

test("the service tag is the serial number that is checked, and one that has lost digits is refused", () => {
  expect(requestOf({ Serial: "CN123", "Service Tag": "ABC120" }).settings).toMatchObject({
    serial: "ABC120",
    extra: { serial: "CN123" },
  });
  expect(refusal(sheet({ Serial: "1.23E+11" }))).toContain("has lost digits");
});

test("EKS Anywhere's columns give the root disk and labels", () => {
  const { settings } = requestOf({ labels: "type=cp|zone=a", disk: "/dev/nvme1n1" });
  expect([settings.root_device, settings.extra]).toEqual([{ name: "s== /dev/nvme1n1" }, { type: "cp", zone: "a" }]);
});

test("an admin MAC is a port", () => {
  const { ports } = hostIn("HOSTNAME,ADMIN_MAC,ADMIN_IP,BMC_IP\nn1,52:54:00:00:00:01,192.0.2.11,192.0.2.201").request
    .settings;
  expect(ports).toEqual([{ address: "52:54:00:00:00:01" }]);
});

test("the summary says which machines are on, and what becomes of them", () => {
  const text = sheet({ Power: "on" }, { Power: "off" }, { Power: "On" });
  expect(generate(text).said).toMatch(/Powered ON, so an apply refuses them.*: n0, n2$/m);
  const { hcl, said } = generate(text, { defaults: { overwrite: "true" } });
  expect([said.includes("Powered ON, and erased all the same: n0, n2"), hcl.includes("overwrite = true")]).toEqual([
    true,
    true,
  ]);
});

test.each([
  ["db.1", "db1"],
  ["web", "web."],
  ["a.b", "a_b"],
])("the roles %s and %s are a question", (a, b) => {
  expect(refusal(sheet({ Role: a }, { Role: b }), WITH_IMAGE)).toContain(`Are "${a}" and "${b}" one role?`);
});

describe("a spare", () => {
  const host = { Role: "web", IP: "198.51.100.11/24", Bond: "" };
  const spare = { Role: "Spare", IP: "", Bond: "" };

  test("is enrolled into the pool of the hosts, and gets no system", () => {
    const { hcl, said } = generate(sheet(host, spare), WITH_IMAGE);
    expect(hcl.match(/^resource .*"/gm)).toEqual(
      ['"ironic_node" "n0"', '"ironic_allocation" "n0"', '"ironic_deployment" "n0"', '"ironic_node" "n1"'].map(
        (head) => `resource ${head}`,
      ),
    );
    expect(hcl.match(/resource_class = "baremetal"/g)).toHaveLength(3);
    expect(hcl).toContain("link = local.cards[ironic_allocation.n0.node_name][0]");
    expect(said).toContain("Spares, which wait in the pool without a system: n1");
  });

  test("is refused if it lacks a card that a host's network takes", () => {
    const bonded = { ...host, MAC: "52:54:00:00:00:0a 52:54:00:00:00:0b", Bond: "802.3ad" };
    expect(refusal(sheet(bonded, spare), WITH_IMAGE)).toContain("input:3: The spare lacks MAC addresses");
  });
});

describe("a BareMetalHost", () => {
  const manifest = (metadata, spec = {}, ...others) =>
    [
      {
        kind: "BareMetalHost",
        metadata: { name: "w0", ...metadata },
        spec: { online: true, bootMACAddress: "52:54:00:00:00:01", bmc: { address: "ipmi://192.0.2.201" }, ...spec },
      },
      ...others,
    ]
      .map((object) => JSON.stringify(object))
      .join("\n---\n");

  const nmstate = (type = "ethernet") => `interfaces:
  - name: eno1
    type: ${type}
    mac-address: 52:54:00:00:00:01
    ipv4: {enabled: true, address: [{ip: 192.0.2.11, prefix-length: 25}]}`;
  const withSecret = (content) =>
    manifest({}, { preprovisioningNetworkDataName: "net" }, { kind: "Secret", metadata: { name: "net" }, ...content });

  test.each([{ stringData: { nmstate: nmstate() } }, { data: { nmstate: btoa(nmstate()) } }])(
    "gives the NMState of its Secret to the agent and to the system (%#)",
    (content) => {
      const { request, network } = hostIn(withSecret(content));
      expect(request.settings.network_data.networks).toMatchObject([
        { ip_address: "192.0.2.11", netmask: "255.255.255.128" },
      ]);
      expect(network.address).toEqual([{ link: "52:54:00:00:00:01", cidr: "192.0.2.11/25" }]);
      expect(generate(withSecret(content), WITH_IMAGE).hcl).toMatch(
        /ip_address = "192.0.2.11".*cidr = "192.0.2.11\/25"/s,
      );
    },
  );

  test("is refused if its agent would get no network", () => {
    expect(refusal(withSecret({ stringData: { nmstate: nmstate("ovs-bridge") } }))).toContain("of type ovs-bridge");
    expect(refusal(withSecret({ stringData: { other: "" } }))).toContain("neither networkData nor nmstate");
  });

  test("has the host name, the group and the labels of its metadata", () => {
    const annotations = {
      "bmac.agent-install.openshift.io/hostname": "cp0.example.com",
      "bmac.agent-install.openshift.io/role": "master",
    };
    const { hcl } = generate(manifest({ labels: { rack: "a1" }, annotations }), WITH_IMAGE);
    for (const line of [
      'hostname = "cp0.example.com"',
      '"local-hostname" = "cp0.example.com"',
      'group = "master"',
      'extra = { rack = "a1", role = "master" }',
    ]) {
      expect(hcl).toContain(line);
    }
  });

  test("that is unhealthy gets no system, and stays out of the pool", () => {
    const text = manifest(
      { annotations: { "capi.metal3.io/unhealthy": "" } },
      { image: { url: "http://127.0.0.1/own.img", checksum: "2".repeat(64) } },
    );
    const { hcl, said } = generate(text, WITH_IMAGE);
    expect([
      hcl.includes('target_state = "manageable"'),
      hcl.includes("ironic_deployment"),
      said.includes("erases nothing"),
    ]).toEqual([true, false, true]);
    expect(hostIn(text)).toMatchObject({ request: { state: "manageable" }, deployment: undefined });
  });
});

test("a sheet with semicolons and a title gives the cluster that the example's sheet gives", () => {
  const text = readFileSync(join(__dirname, "../../../../examples/cluster/rack.csv"), "utf8");
  const saved = `Rack A, east\r\n\r\n${text.replaceAll(",", ";").replaceAll("\n", "\r\n")}`;
  expect(generate(saved, WITH_IMAGE).hcl).toBe(generate(text, WITH_IMAGE).hcl);
});
