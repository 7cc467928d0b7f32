import { execFileSync } from "node:child_process";
import { closeSync, mkdirSync, openSync, readFileSync, readSync, symlinkSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, onPath } from "../../server/host";
import { TESTED } from "../../server/up/tested";
import { hclString, until } from "../acceptance/support";
import { startCommand } from "../acceptance/support/command";
import { emptyFolder } from "../acceptance/support/up";
import { Server } from "./server";
import { LEASED_ADDRESS, onConsole, SITE_ADDRESS, startSite, TAP } from "./site";
import { SERVICE } from "./system-image";

let site, bmc;
afterEach(() => Promise.all([bmc?.kill(), site?.stop()]));

const IPMI_PORT = 6232;
const SYSTEM = "192.0.2.60";
const PASSWORD = "let me in";

/** Gives the server an IPMI emulator, and returns a node that knows of nothing else. */
async function ipmiNode(more) {
  const { username, password, mac } = site.server.machine;
  const args = [String(IPMI_PORT), site.bmcAddress.replace(/^.*\+/, ""), username, password];
  bmc = startCommand("/usr/bin/python3", [join(__dirname, "ipmi_bmc.py"), ...args], "/", process.env);
  await until(() => execFileSync("ss", ["-Hlun", `sport = :${IPMI_PORT}`]).length > 0);
  return `
resource "ironic_node" "n" {
  name    = "metal-0"
  inspect = true
  bmc {
    address  = "ipmi://127.0.0.1:${IPMI_PORT}"
    username = ${hclString(username)}
    password = ${hclString(password)}
  }
  driver_info = { ipmi_cipher_suite = "3" }
  port { address = "${mac}" }
  ${more}
}`;
}

const deployment = (word, more = "") => `
variable "images_url" {}

resource "ironic_deployment" "d" {
  node_uuid = ironic_node.n.id
  on_change = "rebuild"
  user_data = "#!/bin/sh\\nmkdir -p ${SERVICE.folder} && echo ${word} >${SERVICE.folder}/ready\\n"
  image {
    url      = "\${var.images_url}/debian.qcow2"
    checksum = "\${var.images_url}/SHA256SUMS"
  }
  network {
    address {
      link    = "${site.server.machine.mac}"
      cidr    = "${SYSTEM}/24"
      gateway = "${SITE_ADDRESS}"
    }
  }
  ready {
    url = "http://${SYSTEM}:${SERVICE.port}/ready"
  }
  ${more}
}`;

const served = async () => (await (await fetch(`http://${SYSTEM}:${SERVICE.port}/ready`)).text()).trim();

/** The first bytes of a disk, where cleaning would erase them. With `text`, they are written first. */
function startOfDisk(disk, text = "") {
  const [file, bytes] = [openSync(disk, "r+"), Buffer.alloc(9)];
  writeSync(file, text, 0);
  readSync(file, bytes, 0, bytes.length, 0);
  closeSync(file);
  return bytes.toString();
}

function inRescue(command) {
  const askPassword = join(emptyFolder(), "ask");
  writeFileSync(askPassword, `#!/bin/sh\necho ${PASSWORD}\n`, { mode: 0o700 });
  const env = { ...process.env, SSH_ASKPASS: askPassword, SSH_ASKPASS_REQUIRE: "force" };
  const options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "ConnectionAttempts=30"];
  const args = ["-F", "none", ...options.flatMap((option) => ["-o", option]), `rescue@${LEASED_ADDRESS}`, command];
  return startCommand("ssh", args, "/", env).result;
}

/** A machine that has only a copy of the cache, and what every Linux has. */
function siteWithoutInternet() {
  const [cache, programs] = [cacheFolder("metal/carried"), emptyFolder()];
  for (const name of ["newest-ironic", "agent", "bootloader", "ipxe", "programs"]) {
    mkdirSync(join(cache, "terraform-provider-ironic"), { recursive: true });
    execFileSync("cp", ["-alf", cacheFolder(name), join(cache, "terraform-provider-ironic")]);
  }
  for (const name of ["bash", "cat", "dirname", "env", "find", "flock", "gzip", "ip", "sh"])
    symlinkSync(onPath(name), join(programs, name));
  return { XDG_CACHE_HOME: cache, PATH: programs };
}

/** Starts a machine that Ironic does not know, from the network. */
async function expectNoOfferToStranger() {
  const stranger = new Server(emptyFolder(), TAP, { disksGb: [], firmware: "bios" });
  stranger.machine.boot = { ...stranger.machine.boot, target: "Pxe", enabled: "Once" };
  stranger.machine.powerOn();
  await onConsole(stranger, /No bootable device/, "agent");
  await stranger.powerOff();
  expect(stranger.console("agent")).not.toContain("first.ipxe");
  const log = readFileSync(join(site.up.dir, "data/ironic.log"), "utf8");
  expect(log).toMatch(new RegExp(`${stranger.machine.mac} (proxy-)?ignored`));
}

test("beside the site's DHCP, a UEFI server with only IPMI and a fast clock is installed, rebuilt and rescued", async () => {
  site = await startSite("pxe-uefi", {
    dhcp: true,
    upArguments: ["--pxe", TAP],
    server: { disksGb: [6, 12], hoursAhead: 2 },
  });
  const { w, server } = site;
  await expectNoOfferToStranger();

  const node = await ipmiNode("");
  await w.write(node + deployment("first")).apply();
  expect([await served(), server.agentBoots]).toEqual(["first", 1]);
  await w.expectEmptyPlan();

  startOfDisk(server.disks[1], "user data");
  await w.write(node + deployment("second")).apply();
  expect([await served(), startOfDisk(server.disks[1])]).toEqual(["second", "user data"]);

  await w.write(node + deployment("second", `rescue { password_wo = "${PASSWORD}" }`)).apply();
  const { stdout } = await inRescue(
    "id -u; echo 'a b' | awk '{ print $2 }'; for d in lpfc qla2xxx megaraid_sas; do modprobe $d && echo $d; done",
  );
  expect(stdout.trim().split("\n")).toEqual(["0", "b", "megaraid_sas"]);

  server.pressPowerButton();
  await until(() => server.machine.power === "Off", "the ramdisk to turn the server off");
});

test("from a copy of the cache and with a range of its own, up inspects a server with a legacy BIOS", async () => {
  site = await startSite("pxe-bios", {
    dhcp: false,
    upArguments: ["--pxe", TAP, "--pxe-range", "192.0.2.100,192.0.2.200"],
    upEnvironment: siteWithoutInternet(),
    server: { firmware: "bios" },
  });
  const { w, server, up } = site;
  // These are the versions that this very run tests.
  const { ironic, agent } = JSON.parse(readFileSync(join(up.dir, "data/up.json"), "utf8"));
  expect({ ironic: ironic.version, agent }).toEqual(TESTED);
  await expectNoOfferToStranger();

  await w.write(await ipmiNode('boot_mode = "bios"\ntarget_state = "manageable"')).apply();
  const { inventory } = await up.api.get("/nodes/metal-0/inventory");
  expect(inventory.boot.current_boot_mode).toBe("bios");
  // The USB card that leads to the BMC is not among them.
  expect(inventory.interfaces).toMatchObject([
    { mac_address: server.machine.mac, ipv4_address: expect.stringMatching(/^192\.0\.2\.(1\d\d|200)$/) },
  ]);
});
