import { Engine } from "../../../lib/ironic/engine";
import { virtualClock } from "../../simulation/clock";

const BMC = { address: "redfish://127.0.0.1:1", username: "admin", password: "s3cret" };
const MIRROR = { kind: "hardware", volumes: [{ level: "1", sizeGb: 100 }] };
const SYSTEM = { image: { url: "http://127.0.0.1:1/os.raw", checksum: "a".repeat(64), verify: false }, user_data: "a" };

/** A back end with one machine and every ability. `around` stands before each of its writes. */
function site(start = {}) {
  const clock = virtualClock();
  const machine = { id: "m", record: null, power: "off", installed: false, job: null, ...start };
  const state = { machine, done: [], volumes: [], bios: { Turbo: "Off" }, bmc: {}, around: (write) => write() };
  let jobEnds = 0;

  function look() {
    const { job } = machine;
    if (job?.state === "running" && clock.now() >= jobEnds) {
      Object.assign(machine, { installed: job.kind === "install", job: { ...job, state: "succeeded" } });
    }
    return structuredClone(machine);
  }
  function startJob(kind) {
    if (look().job?.state === "running") return false;
    machine.job = { id: String(state.done.push(kind)), kind, state: "running" };
    jobEnds = clock.now() + 100;
    return true;
  }
  const writes = {
    register: ({ record, bmc }) => ((machine.record = record), (state.bmc = bmc)),
    changeBmc: (_id, changes) => Object.assign(state.bmc, changes),
    forget: () => (machine.record = null),
    store: (_id, record, previous) => machine.record === previous && Boolean((machine.record = record)),
    power: (_id, target) => (machine.power = target),
    install: () => startJob("install"),
    wipe: () => startJob("wipe"),
    setRaid: (_id, volumes) => Boolean(state.done.push("raid") && (state.volumes = volumes)),
    setBios: (_id, settings) => Boolean(state.done.push("bios") && Object.assign(state.bios, settings)),
  };
  const guarded = Object.entries(writes).map(([name, write]) => [
    name,
    (...args) => state.around(() => write(...args)),
  ]);
  const backend = { ...Object.fromEntries(guarded), list: () => [look()], read: look, readBios: () => state.bios };

  const begun = new Set();
  /** A new run of the same workspace. */
  function run() {
    const earlier = new Set(begun);
    const unsavedIds = { begin: (id) => begun.add(id), has: (id) => earlier.has(id) };
    return new Engine({ backend, clock, unsavedIds });
  }
  return { state, run };
}

const settings = { name: "a", resource_class: "c", bmc: BMC, ports: [{ address: "52:54:00:00:00:01" }] };
const NODE = { kind: "node", settings, state: "available", raid: MIRROR, bios: { settings: { Turbo: "On" } } };

/** Each stage is done once it has returned, as if it were saved in a state. */
const STAGES = [
  (engine) => engine.enrol(NODE),
  async (engine, saved) => (saved.allocation = await engine.allocations.allocate({ name: "a", resource_class: "c" })),
  async (engine, saved) => (saved.id = (await engine.deploy("a", SYSTEM, {})).instance_info.terraform.id),
  (engine, { id }) => engine.undeploy("a", { kind: "undeploy", owner: { id } }),
  (engine, { allocation }) => engine.allocations.release(allocation.uuid),
  (engine) => engine.remove("a", { kind: "remove", mode: "delete" }),
];

/** Runs a life cycle in which the run dies at one write, before or after it takes effect. Returns how many there were. */
async function lifeCycle(dieAt = Infinity, takesEffect = false) {
  const { state, run } = site();
  let [count, dead] = [0, false];
  state.around = (write) => {
    const due = count++ === dieAt;
    const result = dead || (due && !takesEffect) ? undefined : write();
    dead ||= due;
    if (dead) throw new Error("Killed");
    return result;
  };
  const saved = {};
  for (const stage of STAGES) {
    await stage(run(), saved).catch((error) => {
      expect(error.message).toContain("Killed");
      dead = false;
      return stage(run(), saved);
    });
  }
  return { count, state };
}

test("whichever write of a back end is interrupted, the next run converges with no further job", async () => {
  const whole = await lifeCycle();
  expect(whole.state.done).toEqual(["bios", "raid", "wipe", "install", "wipe"]);
  expect(whole.state.volumes).toEqual([{ raid_level: "1", size_gb: 100, is_root_volume: true }]);
  expect(whole.count).toBeGreaterThan(20);
  for (let write = 0; write < whole.count; write++) {
    for (const takesEffect of [false, true]) {
      const { state } = await lifeCycle(write, takesEffect);
      // RAID that was built and not yet recorded is built again, on disks that hold nothing.
      const done = state.done.filter((work, index) => work !== "raid" || state.done[index - 1] !== "raid");
      expect([write, done, state.machine.record]).toEqual([write, whole.state.done, null]);
    }
  }
});

test("a machine that has a system is neither provided nor given RAID, and is adopted as it is", async () => {
  for (const goal of [NODE, { kind: "node", settings, state: "available" }]) {
    const { state, run } = site({ installed: true, power: "on" });
    await expect(run().enrol({ ...goal, overwrite: true })).rejects.toThrow(
      "the machine has a system, which was not touched",
    );
    const node = await run().enrol({ kind: "node", settings, state: "adopted" });
    expect([node.provision_state, state.done]).toEqual(["active", []]);
  }
});

test("BIOS settings of a running system change only with leave to reboot, and it stays ours", async () => {
  const { state, run } = site();
  await run().enrol({ kind: "node", settings, state: "available" });
  const { id } = (await run().deploy("a", SYSTEM, {})).instance_info.terraform;
  const goal = { kind: "node", bios: NODE.bios };
  await expect(run().configure("a", goal)).rejects.toThrow("would reboot it");
  await run().configure("a", { ...goal, allowReboot: true });
  await run().undeploy("a", { kind: "undeploy", owner: { id } });
  expect(state.done).toEqual(["wipe", "install", "bios", "wipe"]);
});

test("a new password reaches the back end, and no secret of the BMC reaches the record", async () => {
  const { state, run } = site();
  const previous = { ...settings, driver_info: { snmp_community: "hush", deploy_kernel: "k" } };
  await run().enrol({ kind: "node", settings: previous });
  const changed = { ...settings, bmc: { ...BMC, password: "s3cret-2" }, driver_info: { snmp_community: "hush" } };
  await run().configure("a", { kind: "node", settings: changed, previous });
  expect(state.bmc).toMatchObject({ redfish_password: "s3cret-2", snmp_community: "hush", deploy_kernel: null });
  expect(state.machine.record).not.toMatch(/s3cret|hush/);
});

test.each(["{", '{"version":2}'])("the record %s is refused, and not taken for a node that is gone", async (record) => {
  const { run } = site({ record });
  await expect(run().client.nodes.find("a")).rejects.toThrow("is damaged, or a later release wrote it");
});

test("a machine with somebody's note in place of a record is no node", async () => {
  expect(await site({ record: "Ask Ops first" }).run().client.nodes.list()).toEqual([]);
});
