// The README's configuration on real servers' Redfish trees, under Debian's two Ironics.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCaptures } from "../../lab/machine/capture";
import { projectRoot } from "../../scripts/setup/project";
import { machine, machineBlocks, newestLab, privateLab, unique, workspace } from "../acceptance/support";
import { cli, piped } from "../acceptance/support/cli";
import { codeBlocks } from "../acceptance/support/code-blocks";
import { emptyFolder, startUp } from "../acceptance/support/up";

const read = (page: string) => readFileSync(join(projectRoot, page), "utf8");
const captures = readCaptures(process.env.VENDOR_CAPTURES);
const README = codeBlocks(read("README.md")).find(({ language }) => language === "hcl").code;

function edited(text: string, from: string | RegExp, to: string): string {
  const result = text.replace(from, () => to);
  if (result === text) throw new Error(`The configuration has no ${from}.`);
  return result;
}

const withMedia = ({ address }) => address.replace("redfish+", "redfish-virtualmedia+");

/** With only its addresses changed. */
function readmeFor(host, { image }): string {
  const changes = [
    ["master-0", unique("master")],
    [/redfish-virtualmedia:[^"]*/, withMedia(host)],
    ["52:54:00:00:00:01", host.mac],
    ["https://images.example/os.qcow2", image.url],
    ["https://images.example/SHA256SUMS", image.checksum],
  ] as const;
  return `${changes.reduce((text, [from, to]) => edited(text, from, to), README)}\nvariable "bmc_password" {}`;
}

/** What each error advises, by its words. */
const ADVICE = [
  {
    name: "software_volume",
    words: /use software_volume in place of hardware_volume/,
    from: "hardware_volume",
    to: "software_volume",
  },
  { name: "overwrite", words: /set overwrite = true/, from: "  bmc {", to: "  overwrite = true\n  bmc {" },
  { name: "settings", words: /virtualization.*in settings instead/, from: "bios { virtualization = true }", to: "" },
];

/** Applies, and follows the advice of each refusal. No refusal may touch the machine. Returns the advice, by name. */
async function applyAsAdvised(w, host, first: string): Promise<string[]> {
  const followed = [];
  for (let hcl = first; ;) {
    const { code, errors } = await w.write(hcl).run(["apply", "-auto-approve", "-json"]);
    if (code === 0) return followed.sort();
    const advice = ADVICE.find(({ name, words }) => words.test(errors) && !followed.includes(name));
    if (!advice) throw new Error(`The error has no advice that is known here:\n${errors}`);
    expect(host.history).toEqual([]);
    followed.push(advice.name);
    hcl = edited(hcl, advice.from, advice.to);
  }
}

const mirrors = ({ controllers, drives }) =>
  controllers.filter(
    ({ id, levels }) =>
      levels?.includes("1") && drives.filter((drive) => drive.controller === id && drive.sizeGb).length >= 2,
  );

/** The changes that the manual's table gives for a capture under one Ironic, if it has a row for it. */
function documented(name: string, column: number): string[] | undefined {
  const row = read("docs/reference/limits.md")
    .split("\n")
    .find((line) => line.includes(`\`${name}\``));
  return (
    row &&
    ADVICE.map((advice) => advice.name)
      .filter((word) => row.split("|")[column].includes(`\`${word}\``))
      .sort()
  );
}

/** A machine that Ironic cannot drive fails within minutes, and not hours. */
const settings = {
  conductor: { check_provision_state_interval: 5, clean_callback_timeout: 120, deploy_callback_timeout: 120 },
};

const node = (host, body) =>
  `resource "ironic_node" "a" {\nname = "${unique()}"\n${machineBlocks(host, { address: withMedia(host) })}\n${body}\n}`;

describe.each([
  { title: "the newest Ironic", start: () => newestLab({ settings }), column: 3, isNewest: true },
  { title: "Debian's own Ironic", start: () => privateLab({ python: "", settings }), column: 4, isNewest: false },
])("$title", ({ start, column, isNewest }) => {
  let lab;
  beforeAll(async () => void (lab = await start()));
  const apply = (hcl) => workspace(hcl, { url: lab.url }).run(["apply", "-auto-approve", "-json"]);

  /** Ironic takes each MAC address once, and a capture has its own, so its tests take turns and leave no node. */
  async function withMachine(capture, work) {
    const host = await machine({ capture }, lab);
    try {
      await work(host);
    } finally {
      const { nodes } = await lab.api.get("/nodes?fields=uuid,driver_info");
      for (const { uuid } of nodes.filter(
        ({ driver_info }) => driver_info.redfish_address === host.driverInfo.redfish_address,
      )) {
        await lab.api.put(`/nodes/${uuid}/maintenance`, {});
        await lab.api.delete(`/nodes/${uuid}`);
      }
    }
  }

  /** A test for each capture that has what the test is about. */
  function forEachCapture(title: string, applies: (options, capture) => unknown, work) {
    describe(title, () => {
      for (const capture of captures.filter((each) => applies(each.options, each))) {
        test.concurrent(capture.name, () => withMachine(capture, (host) => work(host, capture)));
      }
    });
  }

  forEachCapture(
    "the README's configuration is deployed, as it is or as the errors advise",
    () => true,
    async (host, { name }) => {
      const w = workspace("", { url: lab.url, variables: { bmc_password: host.password } }).write("{}", "master.ign");
      const followed = await applyAsAdvised(w, host, readmeFor(host, lab));

      const isUsable = mirrors(host).length > 0 && (isNewest || host.controllers.every(({ levels }) => levels));
      expect(followed.includes("software_volume")).toBe(!isUsable);
      expect(followed).toEqual(documented(name, column) ?? followed);
      const root = host.attached.find(({ id }) => id === host.image.device);
      if (isUsable)
        expect([host.volumes, root.device.serial]).toMatchObject([[{ level: "1", sizeGb: 100 }], host.volumes[0].id]);
      else expect(root.id).toBe("/dev/md0");
      await w.expectEmptyPlan();
    },
  );

  const namesakes = ({ drives }) =>
    drives.filter((drive, index) => drive.sizeGb && drives.findIndex(({ id }) => id === drive.id) < index).slice(-2);
  forEachCapture(
    "drives whose IDs an earlier controller has too are refused",
    (options) => namesakes(options).length === 2,
    async (host) => {
      const named = namesakes(host);
      const volume = `level = "1"\ncontroller = "${named[0].controller}"\nphysical_disks = ${JSON.stringify(named.map(({ id }) => id))}`;
      const { errors } = await apply(node(host, `overwrite = true\nraid {\nhardware_volume {\n${volume}\n}\n}`));
      expect([errors, host.history]).toEqual([expect.stringContaining("Ironic goes by IDs alone"), []]);
    },
  );

  const builds = (options) =>
    mirrors(options).length > 0 && (isNewest || options.controllers.every(({ levels }) => levels));
  forEachCapture("a mirror without a size takes the whole of two drives", builds, async (host) => {
    const { errors } = await apply(
      node(host, 'overwrite = true\ntarget_state = "manageable"\nraid {\nhardware_volume { level = "1" }\n}'),
    );
    const [{ controller, drives, sizeGb }] = host.volumes;
    const members = host.drives.filter((drive) => drive.controller === controller && drives.includes(drive.id));
    expect([errors, members.map((drive) => drive.sizeGb - sizeGb < 2)]).toEqual(["", [true, true]]);
  });

  const lacksSystem = ({ faults }) => faults.bootProgress === "stuck";
  forEachCapture(
    "a change to BIOS alone finishes, though no system is ever seen to start",
    lacksSystem,
    async (host) => {
      const { errors } = await apply(
        node(host, 'overwrite = true\ntarget_state = "manageable"\nbios { virtualization = false }'),
      );
      expect([errors, host.history.includes("bios"), host.pendingBios]).toEqual(["", true, {}]);
    },
  );

  forEachCapture(
    "adoption leaves it running, and no port for the link to its BMC shows",
    () => true,
    async (host, capture) => {
      const data = 'data "ironic_node" "a" { uuid = ironic_node.a.id }';
      const w = workspace(`${node(host, "adopt = true\ninspect = true")}\n${data}`, { url: lab.url });
      const { errors } = await w.run(["apply", "-auto-approve", "-json"]);
      // Ironic's own inspection fails on some machines. The node is then adopted without it.
      expect(errors).toMatch(/^$|failed inspection/);
      if (errors) await w.write(w.read("main.tf").replace("inspect = true", "")).apply();
      expect([host.power, host.history]).toEqual(["On", []]);

      const shown = w.state("data.ironic_node.a");
      expect(host.macs).toEqual(expect.arrayContaining(shown.mac_addresses));
      expect(shown.serial).toBe(capture.host.SerialNumber ?? null);
      const drives = shown.controllers.flatMap(({ id, drives }) => drives.map((drive) => [id, drive.id]));
      expect(drives).toEqual(host.drives.map(({ controller, id }) => [controller, id]));
    },
  );
});

test("under up, discover | generate and one apply give every capture a system on RAID, and status reads its events", async () => {
  const up = await startUp(emptyFolder(), ["--virtual", "1"]);
  const lab = { url: up.variables.IRONIC_ENDPOINT, folder: emptyFolder() };
  const image = `${up.variables.TF_VAR_images_url}/virtual.raw`;
  const hosts = await Promise.all(captures.map((capture) => machine({ capture }, lab)));
  const [{ username, password }] = hosts;
  const env = { ...up.variables, IRONIC_BMC_PASSWORD: password };
  const { code, stdout, stderr } = await piped(
    [
      ["discover", "--user", username, ...hosts.map(({ driverInfo }) => driverInfo.redfish_address)],
      [
        "generate",
        "--no-provider",
        "--image",
        image,
        "--checksum",
        `${image}.sha256`,
        "--default",
        "raid=1",
        "--default",
        "overwrite=true",
      ],
    ],
    env,
  );
  expect([code, stderr]).toEqual([0, expect.stringContaining(`${hosts.length} deployments`)]);
  const w = workspace(stdout, { provider: "", env: up.variables, variables: { bmc_password: password } });
  await w.apply();
  for (const host of hosts) {
    const root = host.attached.find(({ id }) => id === host.image.device);
    const mirror = host.volumes.find(({ id, level }) => id === root.device.serial && level === "1");
    expect([host.bootedFrom, mirror ? "hardware" : root.id]).toEqual([
      "Hdd",
      mirrors(host).length > 0 ? "hardware" : "/dev/md0",
    ]);
  }
  await w.expectEmptyPlan();

  for (const { name } of (await up.api.get("/nodes")).nodes) {
    const { stdout } = await cli(["status", name, "--json"], env);
    expect([name, JSON.parse(stdout).events]).toEqual([name, expect.any(Array)]);
  }
  await up.interrupt();
});
