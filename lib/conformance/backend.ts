import { deepEqual, equal, notEqual, ok, rejects } from "node:assert/strict";
import { systemClock } from "../clock";
import { DEFAULT_PATIENCE } from "../ironic/api";
import { type Backend, checkedBackend } from "../ironic/backend";
import { toRecord } from "../ironic/model";
import { PluginCalls } from "../ironic/plugin-calls";
import type { Check, Scene } from "./scene";

/** The promises of single methods, which a life cycle meets only in a race or not at all. */
export function backendChecks(given: Backend): Record<string, Check> {
  // As the engine calls it, so that "try again" is no failure.
  const backend = checkedBackend(given, new PluginCalls("The back end", systemClock, DEFAULT_PATIENCE));
  const { signal } = new AbortController();

  async function machineOf({ name }: Scene) {
    const machine = (await backend.list(signal)).find(({ record }) => record?.includes(name));
    ok(machine?.record, "list() does not have the machine that was registered.");
    return { ...machine, record: machine.record };
  }

  return {
    async "store() keeps a record that has changed since it was read"(scene) {
      const { id, record } = await machineOf(scene);
      const [first, second] = [`${record} `, `${record}  `];
      deepEqual(
        [await backend.store(id, first, record, signal), await backend.store(id, second, record, signal)],
        [true, false],
      );
      equal((await backend.read(id, signal))?.record, first);
    },

    async "register() refuses a machine that has a record"(scene) {
      const { id, record } = await machineOf(scene);
      // A node that stays in enroll is not checked against the others, so only the back end can refuse it.
      await rejects(
        scene.theirs.enrol({ settings: { ...scene.settings, name: `${scene.name}-again` }, state: "enroll" }),
      );
      equal((await backend.read(id, signal))?.record, record);
    },

    async "a job shows at once, under a new ID, and only if it was accepted"(scene) {
      const { id, job } = await machineOf(scene);
      equal(await backend.wipe(id, signal), true);
      const started = (await backend.read(id, signal))?.job;
      equal(started?.kind, "wipe");
      notEqual(started.id, job?.id);
      // The first job may end at any moment, so the answer is judged by what it has led to.
      const accepted = await backend.wipe(id, signal);
      equal((await backend.read(id, signal))?.job?.id !== started.id, accepted);
    },

    async "read() tells whether a system is installed"(scene) {
      const { id } = await machineOf(scene);
      equal((await backend.read(id, signal))?.installed, false, "A machine that was wiped is said to have a system.");
      await scene.ours.deploy(scene.name, scene.system("ours"));
      equal(
        (await backend.read(id, signal))?.installed,
        true,
        "A machine that was installed is said to have no system.",
      );
    },

    async "changeBmc() takes the settings that the machine has, and leaves its record"(scene) {
      const { id, record } = await machineOf(scene);
      await backend.changeBmc(id, toRecord(scene.settings).driver_info, signal);
      equal((await backend.read(id, signal))?.record, record);
    },
  };
}
