import { execFileSync } from "node:child_process";

import { until, workspace } from "../acceptance/support";
import { startCommand } from "../acceptance/support/command";
import { emptyFolder, startUp } from "../acceptance/support/up";

/** pyghmi's BMC, and a way to ask it that goes past Ironic. */
async function startBmc(port) {
  startCommand("/usr/bin/python3", ["-m", "pyghmi.cmd.fakebmc", "--port", String(port)], "/", process.env);
  const login = ["-I", "lanplus", "-C", "3", "-H", "127.0.0.1", "-p", String(port), "-U", "admin", "-P", "password"];
  const ask = (command) => execFileSync("ipmitool", [...login, ...command.split(" ")], { encoding: "utf8" });
  await until(() => execFileSync("ss", ["-Hlun", `sport = :${port}`]).length > 0);
  return ask;
}

const node = (name, port, more) => `
resource "ironic_node" "${name}" {
  name = "${name}"
  bmc {
    address  = "ipmi://127.0.0.1:${port}"
    username = "admin"
    password = "password"
  }
  driver_info = { ipmi_cipher_suite = "3" }
  ${more}
}`;

let up;
beforeAll(async () => {
  up = await startUp(emptyFolder());
});

test("a node is managed and powered through IPMI", async () => {
  const ask = await startBmc(6230);
  const powered = (power) => node("idle", 6230, `target_state = "manageable"\ntarget_power_state = "${power}"`);
  const w = workspace(powered("power on"), { provider: "", env: up.variables });
  await w.apply();
  expect(await up.api.node("idle")).toMatchObject({ driver: "ipmi", provision_state: "manageable" });
  expect(ask("power status")).toContain("is on");

  await up.api.put("/nodes/idle/management/boot_device", { boot_device: "pxe" });
  expect(ask("chassis bootparam get 5")).toContain("Force PXE");

  await w.write(powered("power off")).apply();
  expect(ask("power status")).toContain("is off");
  await w.expectEmptyPlan();
  await w.destroy();
  expect(await up.api.exists("/nodes/idle")).toBe(false);
});

test("a running machine is adopted through IPMI, and stays on", async () => {
  const ask = await startBmc(6231);
  ask("power on");
  const port = 'port { address = "52:54:00:00:00:01" }';
  const w = workspace(node("running", 6231, `adopt = true\n${port}`), { provider: "", env: up.variables });
  await w.apply();
  expect(await up.api.node("running")).toMatchObject({ provision_state: "active", power_state: "power on" });
  expect(ask("power status")).toContain("is on");
  await w.expectEmptyPlan();
});
