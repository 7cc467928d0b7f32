import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseHosts, readHosts } from "../../../lib/inventory";
import { InvalidInputError } from "../../../lib/problem";

const fixtures = join(__dirname, "../../fixtures/inventories");
const parse = (text, options?) => parseHosts([{ file: "input", text }], options);

const manifest = (spec) => `
kind: BareMetalHost
metadata: { name: a, namespace: metal }
spec:
  online: true
  bootMACAddress: 52-54-00-00-00-01
  bmc: { address: "redfish://127.0.0.1/redfish/v1/Systems/1", credentialsName: a-bmc }
  raid: { hardwareRAIDVolumes: [{ level: "1", sizeGibibytes: 100 }] }
  image: { url: "http://127.0.0.1/os.qcow2", checksum: "http://127.0.0.1/sums" }
  userData: { name: a-data }
  ${spec}
`;
const secret = "---\nkind: Secret\nmetadata: { name: a-bmc }\nstringData: { username: admin, password: s3cret }";

test("an install-config.yaml gives requests with their passwords", async () => {
  const { hosts, notes } = await readHosts(join(fixtures, "install-config.utf-16.yaml"));
  expect(hosts[0]).toEqual({
    name: "master-0",
    role: "master",
    running: false,
    secrets: {},
    request: {
      inspect: "once",
      settings: {
        name: "master-0",
        bmc: {
          address: "redfish+http://127.0.0.1:8000/redfish/v1/Systems/1",
          username: "admin",
          password: "sample-secret-0",
          verifyCa: false,
        },
        ports: [{ address: "52:54:00:10:00:01" }],
        boot_mode: "uefi",
        root_device: { name: "s== /dev/sda" },
        resource_class: "baremetal",
        traits: ["CUSTOM_MASTER"],
      },
    },
  });
  expect(notes).toContainEqual(expect.stringMatching(/:\d+: No equivalent, left out: pullSecret/));
});

test.each(readdirSync(fixtures).filter((name) => !name.startsWith(".") && !name.includes("1252")))(
  "%s is read as it was saved",
  async (name) => {
    const { hosts } = await readHosts([join(fixtures, name)]);
    expect(hosts[0].request.settings.ports).toEqual([{ address: expect.stringMatching(/^52:54(:\w\w){4}$/) }]);
  },
);

test("a BareMetalHost gives its layout and image, its BMC's Secret, and the names of the other Secrets", () => {
  const { hosts, notes } = parse(manifest("") + secret);
  expect(hosts[0].request).toMatchObject({
    settings: { bmc: { username: "admin", password: "s3cret" }, ports: [{ address: "52:54:00:00:00:01" }] },
    raid: { kind: "hardware", volumes: [{ level: "1" }] },
  });
  expect(hosts[0].deployment.image.url).toBe("http://127.0.0.1/os.qcow2");
  expect(hosts[0].secrets).toEqual({ user_data: { name: "a-data", namespace: "metal" } });
  expect(notes).toContainEqual(expect.stringContaining("The Secret a-data was not read"));
  expect(parse(manifest("")).hosts[0].secrets.bmc).toEqual({ name: "a-bmc", namespace: "metal" });
});

test.each([
  ["externallyProvisioned: true", {}],
  ["", { adopt: true }],
])("a running host is adopted with nothing that would disturb it: %s %j", (spec, options) => {
  const [{ request, deployment, running }] = parse(manifest(spec) + secret, options).hosts;
  expect([running, deployment, request]).toEqual([true, undefined, { settings: expect.anything(), state: "adopted" }]);
});

test("every fault of a sheet is reported with its line, and no password is", () => {
  const rows = ["a,127.0.0.1,admin,s3cret,52:54:00:00:00:01", "b,127.0.0.1,admin,52:54:00:00:00:02,s3cret"];
  const read = () => parse(["name,bmc,user,password,mac", ...rows].join("\n"));
  expect(read).toThrow(InvalidInputError);
  expect(read).toThrow(/^(?!.*s3cret)input:3: .*same BMC.*\ninput:3: .*not a MAC address/s);
});

test("a sheet gives its host's network, with the columns and defaults of the options", () => {
  const text = "name,Mgmt,MAC,IP,Rack\na,127.0.0.1,525400000001,192.0.2.9,7";
  const [host] = parse(text, { columns: { bmc: "Mgmt" }, defaults: { netmask: "24" } }).hosts;
  expect(host.request.settings).toMatchObject({ bmc: { address: "127.0.0.1" }, extra: { rack: "7" } });
  expect(host.network).toEqual({ address: [{ link: "52:54:00:00:00:01", cidr: "192.0.2.9/24" }] });
});

test("wrong arguments and missing files are refused", async () => {
  await expect(readHosts(join(fixtures, "none.yaml"))).rejects.toThrow("none.yaml: There is no such file.");
  await expect(readHosts([])).rejects.toThrow("at least one file");
  expect(() => parse(Buffer.from("name"))).toThrow("files[0].text: This is of type Buffer");
  expect(() => parse("", { adopt: "false" })).toThrow("options.adopt");
});
