import { generate, refusal } from "./run";

const HEADER = "name,BMC address,user,MAC";
const row = (name = "a", mac = "52:54:00:00:00:01", bmc = "ipmi://127.0.0.1") => `${name},${bmc},admin,${mac}`;
const sheet = (...rows: string[]) => [HEADER, ...rows].join("\n");

test("a row becomes a node with a BMC, a port, a class and traits", () => {
  const { hcl, said } = generate(`${HEADER},Resource Class,Traits,Notes\n${row()},big,"gpu, HW_CPU_X86_AVX2",7`);
  expect(hcl).toContain('resource_class = "big"');
  expect(hcl).toContain('traits = ["CUSTOM_GPU", "HW_CPU_X86_AVX2"]');
  expect(hcl).toContain('address = "ipmi://127.0.0.1"\n    username = "admin"');
  expect(said).toContain('input:1: No equivalent, left out: the column "Notes"');
  expect(said).toContain("MAY ERASE THE DISKS of 1 machine, as the server decides:\n  a (provide)");
});

test.each(["001122334455", "00-11-22-33-44-55", "0011.2233.4455", "00 11 22 33 44 55", '="001122334455"'])(
  "the MAC address %s keeps its digits",
  (mac) => expect(generate(sheet(row("a", mac))).hcl).toContain('address = "00:11:22:33:44:55"'),
);

test("a cell with two MAC addresses gives two ports", () => {
  const { hcl } = generate(sheet(row("a", "52:54:00:00:00:01 52:54:00:00:00:02")));
  expect(hcl.match(/52:54:00:00:00:0./g)).toEqual(["52:54:00:00:00:01", "52:54:00:00:00:02"]);
});

test("a quoted cell after a space may hold the separator", () => {
  const { hcl } = generate(`name, bmc, user, mac, traits, class\na, 127.0.0.1, admin, 525400000001, "a, b", big`);
  expect(hcl).toContain('traits = ["CUSTOM_A", "CUSTOM_B"]');
  expect(hcl).toContain('resource_class = "big"');
});

test("semicolons are found under a title with commas, and beside cells with commas", () => {
  const text = `Rack 1, hall 2, Berlin\n\nname;bmc;user;mac;traits\na;127.0.0.1;admin;525400000001;a,b,c\n`;
  expect(generate(text).hcl).toContain('traits = ["CUSTOM_A", "CUSTOM_B", "CUSTOM_C"]');
});

test("awkward names become valid, distinct names and labels, and valid names are kept", () => {
  const names = ["Web 1", "Web-1", "web.1", "1st", "states", "Сервер", "Хост"];
  const { hcl, said } = generate(sheet(...names.map((name, i) => row(name, `52:54:00:00:00:0${i}`, `127.0.1.${i}`))));
  const found = [...hcl.matchAll(/"ironic_node" "(.*)" \{\n {2}name = "(.*)"/g)].map((match) => match.slice(1));
  expect(found.slice(0, 5)).toEqual([
    ["web_1_2", "Web-1-2"],
    ["web_1", "Web-1"],
    ["web_1_3", "web.1"],
    ["node_1st", "1st"],
    ["node_states", "node-states"],
  ]);
  expect(generate(sheet(row("Хост"))).hcl).toContain(`name = "${found[6][1]}"`);
  expect(found[5][1]).not.toBe(found[6][1]);
  expect(hcl).toContain('description = "Web 1"');
  expect(said).toContain('input:2: Ironic does not accept the name "Web 1", so the node is "Web-1-2".');
});

test("two rows with one BMC are refused however it is spelt, and blades behind one address are not", () => {
  const two = (first, second) => sheet(row("a", "525400000001", first), row("b", "525400000002", second));
  expect(refusal(two("127.0.0.1", "redfish://127.0.0.1:443/redfish/v1/Systems/1"))).toContain(
    'input:3: "b" has the same BMC as "a" at input:2',
  );
  const blades = two("redfish://127.0.0.1/redfish/v1/Systems/1", "redfish://127.0.0.1/redfish/v1/Systems/2");
  expect(generate(blades).said).toContain("Generated 2 nodes");
});

test("--adopt erases nothing", () => {
  const { hcl, said } = generate(sheet(row()), { adopt: true });
  expect(hcl).toContain("adopt = true");
  expect(said).toContain("An apply erases nothing.");
});

test.each([
  [sheet("", ",,,", row("a", "5.25400E+11")), 'input:4: The MAC address "5.25400E+11" has lost digits'],
  [sheet(row("a", "1122334455")), "input:2: The MAC address"],
  [sheet(row('"two\nlines"'), row("b", "nonsense")), "input:4: Invalid value for port[0].address"],
  [sheet(row(), row("b")), "input:3: The MAC address 52:54:00:00:00:01 is also at input:2"],
  [sheet(row(), row("a", "52:54:00:00:00:02")), 'input:3: The name "a" is also at input:2'],
  [sheet(`${row()},more`), "input:2: The row has 5 cells, and the header 4."],
  [sheet(row("a", "525400000001", "")), "input:2: The row has no BMC address."],
  [sheet(row(), row('"b'), row("c")), "input:3: A quoted cell is not closed"],
  [sheet("a,https://127.0.0.1,admin,525400000001"), '"https" is not a BMC scheme. For Redfish'],
  [sheet(row("caf\ufffd")), "input:2: The host"],
  [`${HEADER},Mac\n${row()},x`, 'input:1: Two columns have the heading "Mac"'],
  [`name,user,MAC\na,b,c`, "input:1: The sheet has no BMC column."],
  [row(), "or a rack sheet with a header"],
  [HEADER, "There is no host"],
  ["PK\u0003\u0004\0\0", "Save a workbook as CSV"],
])("a faulty sheet is refused with its line and cause (%#)", (text, message) => {
  expect(refusal(text)).toContain(message);
});

describe("a password never shows", () => {
  const withPassword = (line: string) => `name,bmc,user,password,mac\n${line}`;

  test.each([
    withPassword("a,127.0.0.1,admin,hunter2,525400000001"),
    sheet("a,ipmi://admin:hunter2@127.0.0.1,,525400000001"),
    sheet("a,redfish://admin:a/b#@hunter2@127.0.0.1/redfish/v1,,525400000001"),
  ])("in the output (%#)", (text) => {
    const { hcl, said } = generate(text);
    expect(hcl).toContain('username = "admin"');
    expect(hcl + said).not.toContain("hunter2");
  });

  test.each([
    withPassword("a,127.0.0.1,admin,525400000001,hunter2"),
    withPassword("a,127.0.0.1,admin,x,hunter2,525400000001"),
    "name,bmc,mac,user,password\na,127.0.0.1,525400000001,hunter2",
    sheet("a,127.0.0.1,admin/hunter2,525400000001"),
    sheet("a,ipmi://127.0.0.1?password=hunter2,admin,525400000001"),
    sheet("a,127.0.0.1:admin:hunter2,admin,525400000001"),
  ])("in an error (%#)", (text) => {
    expect(refusal(text)).toMatch(/^input:2: /);
    expect(refusal(text)).not.toContain("hunter2");
  });
});
