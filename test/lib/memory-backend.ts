/** A back end in memory, with one machine and every method. Its jobs take a few milliseconds. */
export function memoryBackend() {
  const machine = { id: "m", record: null, power: "off", installed: false, job: null };
  const world = {
    machine,
    system: null,
    registration: null,
    wipes: 0,
    installations: 0,
    volumes: [],
    bios: { Turbo: "Off" },
  };
  let jobs = 0;

  function startJob(kind: string, system: object | null) {
    if (machine.job?.state === "running") return false;
    machine.job = { id: String(++jobs), kind, state: "running", step: `${kind} step` };
    world[system ? "installations" : "wipes"]++;
    setTimeout(() => {
      world.system = system;
      Object.assign(machine, {
        installed: system !== null,
        power: system ? "on" : "off",
        job: { ...machine.job, state: "succeeded" },
      });
    }, 5);
    return true;
  }
  const look = () => structuredClone(machine);

  const backend = {
    list: () => [look()],
    read: () => look(),
    register(registration) {
      if (machine.record) throw new Error("It has a record.");
      [machine.record, world.registration] = [registration.record, registration];
    },
    changeBmc() {},
    forget: () => void (machine.record = null),
    store: (_id, record, previous) => machine.record === previous && Boolean((machine.record = record)),
    power: (_id, target) => void (machine.power = target),
    install: (_id, installation) => startJob("install", installation),
    wipe: () => startJob("wipe", null),
    setRaid: (_id, volumes) => Boolean((world.volumes = volumes)),
    readBios: () => ({ ...world.bios }),
    setBios: (_id, settings) => Boolean(Object.assign(world.bios, settings)),
    inventory: () => ({
      architecture: "x86_64",
      cpus: 8,
      memoryMb: 1024,
      disks: [{ name: "/dev/sda", size: 2 ** 40 }],
    }),
  };
  return { backend, world };
}
