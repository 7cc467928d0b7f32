import { deepEqual, equal, ok } from "node:assert/strict";
import type { Backend } from "../public/ironic";
import type { Check } from "./scene";

const raid: Record<string, Check> = {
  async "setRaid() builds the volumes in place of those before"({ ours, name, machine }) {
    for (const level of ["0", "1"] as const) {
      await ours.configure(name, { raid: { kind: "hardware", volumes: [{ level }] } });
      deepEqual((await machine.facts()).raidLevels, [level], "The raidLevels of facts() are not what was asked for.");
    }
  },
};

const bios: Record<string, Check> = {
  async "setBios() changes a setting under a running system, and readBios() shows it"(scene) {
    const { ours, name, machine } = scene;
    ok(machine.biosChoice, "A machine of a back end that has setBios() needs a biosChoice.");
    const { name: setting, values } = machine.biosChoice;
    await ours.deploy(name, scene.system("ours"));
    for (const value of values) {
      const change = () => ours.configure(name, { bios: { settings: { [setting]: value } }, allowReboot: true });
      deepEqual(await scene.during(change), { userData: "ours", poweredOn: true, wipes: 0, installations: 0 });
      equal((await machine.facts()).bios?.[setting], value, "The bios of facts() does not have the new value.");
      equal((await ours.bios(name)).find((each) => each.name === setting)?.value, value);
    }
  },
};

const inventory: Record<string, Check> = {
  async "inventory() describes the machine"({ ours, name, machine }) {
    const { properties } = await ours.configure(name, { inspect: "again" });
    equal(properties.cpus, (await machine.facts()).cpus, "The cpus of inventory() and of facts() differ.");
    ok((await ours.inventory(name)).disks.length > 0, "inventory() has no disks.");
  },
};

/** The checks of the optional methods that this back end has. */
export function optionalChecks(backend: Backend): Record<string, Check> {
  const has = (method: keyof Backend) => typeof backend[method] === "function";
  return {
    ...(has("setRaid") && raid),
    ...((has("setBios") || has("readBios")) && bios),
    ...(has("inventory") && inventory),
  };
}
