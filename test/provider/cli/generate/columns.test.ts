import { generate, refusal, WITH_IMAGE } from "./run";

const RACK = `Rack,U,Hostname,Role,Model,Service Tag,iDRAC IP,iDRAC User,iDRAC Password,NIC1 MAC,NIC2 MAC,IP Address,Netmask,Gateway,VLAN,Switch,Switch Port
A4,21,db-0,database,X1,T1,127.0.1.1,root,hunter2,52:54:00:00:00:01,52:54:00:00:00:02,203.0.113.70,255.255.255.192,203.0.113.65,31,leaf-1,Gi0/7`;

/** A sheet of one machine, with these further columns. */
const sheet = (columns: Record<string, string>) =>
  [
    ["name", "bmc", "user", ...Object.keys(columns)],
    ["a", "ipmi://127.0.0.1", "root", ...Object.values(columns)],
  ].join("\n");
const MAC = "52:54:00:00:00:01";

test("every column of a rack sheet that has a meaning is used", () => {
  const { hcl, said } = generate(RACK, WITH_IMAGE);
  for (const part of [
    'extra = { rack = "A4", u = "21", model = "X1", service_tag = "T1", role = "database", switch = "leaf-1", switch_port = "Gi0/7" }',
    'address = "127.0.1.1"\n    username = "root"',
    'port {\n    address = "52:54:00:00:00:02"',
    "inspect = true",
    'hostname = "db-0"',
    `name = "vlan31"\n      link = "${MAC}"\n      id = 31`,
    'link = "vlan31"\n      cidr = "203.0.113.70/26"\n      gateway = "203.0.113.65"',
    'tcp = "203.0.113.70:22"',
    'group = "database"',
  ]) {
    expect(hcl).toContain(part);
  }
  expect(said).not.toContain("left out");
  expect(said).toContain("ERASES THE DISKS of 1 machine:\n  db-0 (provide, deploy)");
  expect(hcl + said).not.toContain("hunter2");
});

test("without --image a sheet gives nodes alone, and says where its network went", () => {
  const { hcl, said } = generate(RACK);
  expect(hcl.match(/^resource.*/gm)).toEqual(['resource "ironic_node" "db_0" {']);
  expect(said).toContain("input:2: The network belongs to a system, so it is written only with --image.");
});

test("a host without a MAC address is inspected, and a sheet without users asks for one", () => {
  const { hcl } = generate("server_name,ipmi_ip\na,127.0.0.1");
  expect(hcl).toContain("inspect = true");
  expect(hcl).toContain("username = var.bmc_username");
  expect(hcl).not.toContain("port {");
});

test.each(["iDRAC", "iLO Address", "XCC IP", "CIMC", "OOB IP", "IPMI host"])(
  "the column %s is the BMC, and the host's own address is not",
  (heading) => {
    const text = `Hostname,Address,${heading},User,MAC\na,203.0.113.9,127.0.0.1,root,${MAC}`;
    const { hcl } = generate(text, { ...WITH_IMAGE, defaults: { netmask: "24" } });
    expect(hcl).toContain('bmc {\n    address = "127.0.0.1"');
    expect(hcl).toContain('cidr = "203.0.113.9/24"');
  },
);

describe("what is not plain is a question, and its answer works", () => {
  const twoAddresses = { MAC, "Public IP": "203.0.113.9/24", "Storage IP": "192.0.2.9/24" };

  test.each([
    ["name,Mgmt IP\na,127.0.0.1", '--column bmc="Mgmt IP"', { bmc: "Mgmt IP" }, 'address = "127.0.0.1"'],
    ["name,Address,IP\na,127.0.0.1,", '--column bmc="Address"', { bmc: "Address" }, 'address = "127.0.0.1"'],
    ["Rechner,BMC\na,127.0.0.1", "--column name=HEADING", { name: "rechner" }, 'name = "a"'],
    ["name,iLO,iDRAC\na,127.0.0.1,127.0.0.2", '--column bmc="iDRAC"', { bmc: "iDRAC" }, 'address = "127.0.0.2"'],
    [sheet(twoAddresses), '--column ip="Storage IP"', { ip: "Storage IP" }, 'cidr = "192.0.2.9/24"'],
    [sheet({ MAC, mac: "52:54:00:00:00:02" }), "--column mac=5", { mac: "5" }, '"52:54:00:00:00:02"'],
  ])("%j", (text, advice, columns, wanted) => {
    expect(refusal(text, WITH_IMAGE)).toMatch(/^input:1: /);
    expect(refusal(text, WITH_IMAGE)).toContain(advice);
    expect(generate(text, { ...WITH_IMAGE, columns }).hcl).toContain(wanted);
  });
});

test("a heading that is not there, or that holds passwords, cannot be chosen", () => {
  expect(refusal(RACK, { columns: { role: "Duty" } })).toContain('No column has the heading "Duty"');
  expect(refusal(RACK, { columns: { label: "iDRAC Password" } })).toContain("holds a secret");
});

test("defaults give the scheme, a bond and name servers", () => {
  const defaults = { scheme: "redfish", bond: "lacp", dns: "203.0.113.66,203.0.113.67" };
  const { hcl } = generate(RACK, { ...WITH_IMAGE, defaults });
  expect(hcl).toContain('address = "redfish://127.0.1.1"');
  expect(hcl).toContain(`mac_addresses = ["${MAC}", "52:54:00:00:00:02"]\n      mode = "802.3ad"`);
  expect(hcl).toContain('link = "bond0"\n      id = 31');
  expect(hcl).toContain('dns = ["203.0.113.66", "203.0.113.67"]');
});

test("a switch that has a MAC address becomes the port's link", () => {
  const { hcl } = generate(sheet({ MAC, Switch: "52:54:00:00:00:ff", "Switch port": "1/7" }));
  expect(hcl).toContain('local_link_connection = { switch_id = "52:54:00:00:00:ff", port_id = "1/7" }');
});

test.each([
  [{ MAC, IP: "203.0.113.9" }, "--default netmask=24"],
  [{ MAC, IP: "127.0.0.1/24" }, "The IP address is that of the BMC."],
  [{ IP: "203.0.113.9/24" }, "needs the MAC address of its card"],
  [{ MAC, IP: "203.0.113.9/24", Netmask: "255.255.0.0" }, "differs from its netmask"],
  [{ MAC, IP: "203.0.113.9/24", VLAN: "blue" }, "The VLAN is not a number."],
  [{ MAC, IP: "203.0.113.9/24", Gateway: "203.0.113.9" }, "network.address[0].gateway"],
])("a network that cannot work stops only a deployment: %j", (columns, message) => {
  expect(refusal(sheet(columns), WITH_IMAGE)).toContain(message);
  expect(generate(sheet(columns)).said).toContain("Generated 1 node.");
});

test("a gateway outside the subnet is pointed out", () => {
  const { said } = generate(sheet({ MAC, IP: "203.0.113.9/24", Gateway: "192.0.2.1" }), WITH_IMAGE);
  expect(said).toContain("outside the subnet");
});

test("a VLAN without an address is named as left out", () => {
  expect(generate(sheet({ MAC, VLAN: "7" }), WITH_IMAGE).said).toContain("its VLAN, gateway and the like are left out");
});

test("two systems cannot have one address", () => {
  const text = `${sheet({ MAC, IP: "203.0.113.9/24" })}\nb,127.0.0.2,root,525400000002,203.0.113.9/24`;
  expect(refusal(text, WITH_IMAGE)).toContain("input:3: The IP address 203.0.113.9 is also at input:2.");
});

test("a fault of many rows is given once, with their lines", () => {
  const rows = Array.from({ length: 13 }, (_, index) => `n${index},,root`);
  expect(refusal(["name,bmc,user", ...rows].join("\n"))).toMatch(
    /^input:2: The row has no BMC address\..*\(also on lines 3, 4, .* 12 and 2 more\)\nNothing/,
  );
});

test("passwords that differ are pointed out", () => {
  const two = (second: string) => generate(`name,bmc,password\na,127.0.0.1,x\nb,127.0.0.2,${second}`).said;
  expect(two("y")).toContain("The BMCs have different passwords.");
  expect(two("x")).not.toContain("different passwords");
});
