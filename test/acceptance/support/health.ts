import { serve } from "../../../lab/http";
import type { VirtualMachine } from "../../lab";
import { cleanUp } from "./shared";

/** How long a system takes from power-on until it serves, in milliseconds. */
const BOOT = 1500;

/**
 * The systems on these machines, as a probe and an observer see them. One serves a while after its machine has started
 * from its disk, unless it has hung or its image's name holds "broken".
 */
export async function systemsOn(machines: VirtualMachine[]) {
  const startedAt = new Map<VirtualMachine, number>();
  const hung = new Set<VirtualMachine>();
  const serves = (machine: VirtualMachine) =>
    machine.power === "On" &&
    machine.bootedFrom === "Hdd" &&
    machine.image !== undefined &&
    !machine.image.url?.includes("broken") &&
    !hung.has(machine) &&
    Date.now() - (startedAt.get(machine) ?? 0) >= BOOT;

  /** `stopped` has the machines in the order in which they first lost power. */
  const record = { mostDown: 0, stopped: [] as VirtualMachine[] };
  for (const machine of machines) {
    machine.on("on", () => startedAt.set(machine, Date.now()));
    machine.on("off", () => {
      record.mostDown = Math.max(record.mostDown, machines.filter((each) => !serves(each)).length);
      if (!record.stopped.includes(machine)) record.stopped.push(machine);
    });
  }

  const server = await serve(({ path }) => ({ status: serves(machines[Number(path.slice(1))]) ? 200 : 503 }));
  cleanUp(server.close);
  return {
    serves,
    hung,
    /** The probe of the machine with an index is this URL, a slash and that index. */
    url: server.url,
    /** What has happened since the last call. */
    take() {
      const taken = { ...record };
      Object.assign(record, { mostDown: 0, stopped: [] });
      return taken;
    },
  };
}
