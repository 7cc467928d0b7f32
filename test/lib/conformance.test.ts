import { setImmediate as tick } from "node:timers/promises";
import { conformanceChecks } from "../../lib/conformance";
import { memoryBackend } from "./memory-backend";

const image = { url: "http://127.0.0.1:1/os.raw", checksum: "a".repeat(64), verify: false };

/** The checks on a new machine. `fault` gives the methods that replace the sound ones. */
function checksOn(fault = (_sound, _world) => ({})) {
  const { backend, world } = memoryBackend();
  const facts = () => ({
    imageUrl: world.system?.image.url ?? null,
    userData: world.system?.userData ?? null,
    metadata: world.system?.metadata ?? null,
    networkData: world.system?.networkData ?? null,
    poweredOn: world.machine.power === "on",
    wipes: world.wipes,
    installations: world.installations,
    raidLevels: world.volumes.map((volume) => volume.raid_level),
    bios: world.bios,
    cpus: 8,
  });
  const settings = { bmc: { address: "redfish://127.0.0.1:1", username: "admin", password: "s3cret" } };
  const machine = () => ({ settings, facts, biosChoice: { name: "Turbo", values: ["On", "Off"] } });
  return conformanceChecks({ options: { backend: { ...backend, ...fault(backend, world) } }, image, machine });
}

const installing = (change) => (sound) => ({
  install: (id, given) => sound.install(id, { ...given, ...change(given) }),
});
const throwing = (method) => () => ({
  [method]() {
    throw new Error("Not implemented.");
  },
});
const showing = (change) => (sound) => ({
  list: () => sound.list().map((machine) => ({ ...machine, ...change(machine) })),
  read: () => ({ ...sound.read(), ...change(sound.read()) }),
});
const overwriting = (_, { machine }) => ({
  store: async (_id, record) => (await tick(), Boolean((machine.record = record))),
});
const registeringTwice = (_, { machine }) => ({ register: ({ record }) => void (machine.record = record) });

/** The start of a check's name, and a back end that is broken in just that way. */
const FAULTS = [
  [
    "another client sees",
    "garbles the record",
    (sound) => ({ store: (id, record, previous) => sound.store(id, record.replace("ü", "u"), previous) }),
  ],
  [
    "the power is switched",
    "only says that it has switched",
    (sound) => {
      let power = "off";
      return { ...showing(() => ({ power }))(sound), power: (_id, target) => void (power = target) };
    },
  ],
  ["a deployment installs once", "drops the user data", installing(() => ({ userData: null }))],
  [
    "the system has the image",
    "installs another image",
    installing(({ image }) => ({ image: { ...image, url: "other" } })),
  ],
  ["the system has the image", "drops the metadata", installing(() => ({ metadata: null }))],
  ["the system has the image", "drops the network", installing(() => ({ networkData: null }))],
  [
    "a rebuild writes",
    "wipes at each installation",
    (sound, world) => ({ install: (...args) => (world.wipes++, sound.install(...args)) }),
  ],
  [
    "a running system is neither",
    "lists only the machines that are free",
    (sound) => ({
      list: () => sound.list().filter(({ installed, record }) => !installed || record.includes('"deploying"')),
    }),
  ],
  [
    "an interrupted deployment",
    "installs twice",
    (sound, world) => ({ install: (...args) => (world.installations++, sound.install(...args)) }),
  ],
  ["of two clients that allocate", "stores without comparing", overwriting],
  [
    "of two clients that deploy",
    "mixes up two installations",
    installing(({ userData }) => ({ userData: userData === "ours" ? "theirs" : "ours" })),
  ],
  [
    "a running machine is forgotten",
    "switches off what it forgets",
    (sound) => ({ forget: () => (sound.power("m", "off"), sound.forget()) }),
  ],
  ["store() keeps", "stores without comparing", overwriting],
  ["register() refuses", "registers a machine twice", registeringTwice],
  ["a job shows at once", "accepts a job that it does not start", (sound) => ({ wipe: () => sound.wipe() || true })],
  ["read() tells", "never has a system", showing(() => ({ installed: false }))],
  ["changeBmc() takes", "throws from changeBmc", throwing("changeBmc")],
  ["setRaid() builds", "throws from setRaid", throwing("setRaid")],
  [
    "setRaid() builds",
    "keeps the old volumes",
    (_, world) => ({ setRaid: (_id, volumes) => world.volumes.push(...volumes) > 0 }),
  ],
  ["setBios() changes", "throws from setBios", throwing("setBios")],
  ["setBios() changes", "throws from readBios", throwing("readBios")],
  [
    "setBios() changes",
    "only notes the settings",
    () => {
      const noted = { Turbo: "Off" };
      return { readBios: () => noted, setBios: (_id, settings) => Boolean(Object.assign(noted, settings)) };
    },
  ],
  ["inventory() describes", "throws from inventory", throwing("inventory")],
  [
    "inventory() describes",
    "describes another machine",
    (sound) => ({ inventory: () => ({ ...sound.inventory(), cpus: 64 }) }),
  ],
];

const run = (checks, start) => checks.find(({ name }) => name.startsWith(start)).run();
const names = checksOn().map(({ name }) => name);

// They only wait, so they all run at once.
test("a sound back end passes every check", async () => {
  await expect(Promise.all(names.map((name) => run(checksOn(), name)))).resolves.toHaveLength(18);
});

test("each check fails for a back end that is broken in just that way", async () => {
  expect(names.filter((name) => !FAULTS.some(([start]) => name.startsWith(start)))).toEqual([]);
  const outcomes = await Promise.allSettled(FAULTS.map(([start, , fault]) => run(checksOn(fault), start)));
  const told = outcomes.map(({ reason }) =>
    reason?.code === "ERR_ASSERTION" || /Not implemented/.test(reason) ? "caught" : String(reason),
  );
  expect(FAULTS.map(([, what], index) => `${what}: ${told[index]}`)).toEqual(
    FAULTS.map(([, what]) => `${what}: caught`),
  );
});

test("a back end is not asked for the optional methods that it lacks", () => {
  const without = checksOn(() => ({
    setRaid: undefined,
    readBios: undefined,
    setBios: undefined,
    inventory: undefined,
  }));
  expect(without.map(({ name }) => name)).toEqual(names.slice(0, -3));
});
