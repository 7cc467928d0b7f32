import { readFileSync } from "node:fs";
import { executable, machine, newestLab, olderIronic, proxy, trixieLab, unique, workspace } from "./support";
import { startCommand } from "./support/command";
import { trixiePython } from "./support/shared";
import { nodeOf } from "./support/systems";

// What only some releases of Ironic can do, and firmware, which most of that is about.

let trixie, newest;
beforeAll(async () => void ([trixie, newest] = await Promise.all([trixieLab(), newestLab()])));

const running = (host, body = "") => nodeOf(host, `adopt = true\nallow_reboot = true\n${body}`);
const firmware = (lab, component, file, version = "") => `firmware {
  component = "${component}"
  url       = "${lab.filesUrl}/${file}"
  ${version && `version = "${version}"`}
}`;

test.concurrent("on 2025.1 without fast track, a BIOS change on a running host ends active", async () => {
  expect(readFileSync(`${trixie.folder}/ironic.conf`, "utf8")).not.toMatch(/^fast_track *= *true/im);
  const host = await machine({ id: unique("live"), running: true }, trixie);
  const tf = workspace(running(host), { url: trixie.url });
  await tf.apply();
  await tf.write(running(host, "bios { virtualization = true }")).apply();
  const { provision_state, driver_info } = await trixie.api.node(host.id);
  expect([provision_state, driver_info.fast_track]).toEqual(["active", undefined]);
  expect(host).toMatchObject({
    power: "On",
    bootedFrom: "Hdd",
    eraseCount: 0,
    bios: { ProcVirtualization: "Enabled" },
  });
  await tf.expectEmptyPlan();
});

test.concurrent.each([
  [
    "a running host's before 2024.2",
    90,
    "bios",
    "bios-1",
    /can update the firmware of a running host.*2024.1.*needs 2024.2/s,
  ],
  ["a card's on 2025.1", 96, "nic:NIC.1", "bios-1", /can update the firmware of a network card.*2025.1.*needs 2025.2/s],
  ["a misspelt component", 96, "bois", "bios-1", /"bois" is not allowed/],
  ["a missing file", 96, "bios", "missing", /cannot get its firmware.*missing does not exist/s],
])("the plan refuses firmware: %s", async (_name, version, component, file, pattern) => {
  const [host, { url }] = [
    await machine({ id: unique("live"), running: true }, trixie),
    await olderIronic(version, trixie),
  ];
  const tf = workspace(running(host), { url });
  await tf.apply();
  expect(await tf.write(running(host, firmware(trixie, component, file))).planFails()).toMatch(pattern);
  expect(host.bootCount).toBe(0);
});

test.concurrent("the plan lists the real components when a card's name is not one", async () => {
  const host = await machine({ id: unique("cards") }, newest);
  // The simulated BMC has no network adapters, which Ironic would list by serial number.
  const wire = await proxy(async ({ path }, forward) => {
    const reply = await forward();
    if (path.endsWith("/firmware")) reply.body.firmware.push({ component: "nic:MT2113X", current_version: "22.31" });
    return reply;
  }, newest);
  const tf = workspace(nodeOf(host, ""), { url: wire.url });
  await tf.apply();
  expect(await tf.write(nodeOf(host, firmware(newest, "nic:NIC.1", "bios-1"))).planFails()).toMatch(
    /has no component "nic:NIC.1".*"nic:MT2113X"/s,
  );
});

test.concurrent("firmware is written only where another version runs, and is read back", async () => {
  const host = await machine({ id: unique("flash") }, newest);
  const wanting = (file, version) => nodeOf(host, firmware(newest, "bios", file, version));
  const tf = workspace(wanting("bios-1", "1.0.0"), { url: newest.url });
  await tf.apply();
  await tf.write(wanting("bios-2", "1.0.0")).apply();
  expect([host.firmware, host.bootCount]).toEqual([[], 0]);

  await tf.write(wanting("bios-2", "1.1.0")).apply();
  expect(host.firmware).toHaveLength(1);
  await tf.expectEmptyPlan();

  expect(await tf.write(wanting("bios-1", "9.9")).applyFails()).toContain('bios: wanted "9.9", actual "1.2.0"');
});

test.concurrent("an Ironic that makes a node its own parent is named as the cause", async () => {
  const lab = await trixieLab({ unmended: true });
  const host = await machine({ id: unique("parent") }, lab);
  const tf = workspace(nodeOf(host, "bios { virtualization = true }"), { url: lab.url });
  expect(await tf.applyFails()).toMatch(/is its own parent.*Debian 13's 29.0.5/s);
  expect(host.bootCount).toBe(0);

  const run = (args, env) => startCommand(executable, args, tf.dir, { ...tf.env, ...env }).result;
  const { stdout } = await run(["doctor", "--node", host.id], { IRONIC_ENDPOINT: lab.url });
  for (const text of ["is its own parent", "release: 2025.1", "cannot service a running host without fast track"]) {
    expect(stdout).toContain(text);
  }
  const up = await run(["up", "--virtual", "1"], { IRONIC_PYTHON: trixiePython });
  expect([up.code, up.stderr]).toEqual([1, expect.stringContaining("makes a node its own parent")]);
});
