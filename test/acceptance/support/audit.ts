// Every apply on virtual machines is checked here: what they underwent must be what its plan listed.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { VirtualMachine } from "../../lab";
import { executable, type Json } from "./shared";

interface Watched {
  /** The test that started it. Undefined for one that a whole file shares. */
  test: string | undefined;
  /** The names and UUIDs of its nodes, as far as they have been seen. */
  nodes: Set<string>;
}

const watched = new Map<VirtualMachine, Watched>();

const currentTest = () => expect.getState().currentConcurrentTestName?.();

export function watch(machine: VirtualMachine): void {
  watched.set(machine, { test: currentTest(), nodes: new Set() });
}

export function noteNode(machine: VirtualMachine, ...idents: (string | null | undefined)[]): void {
  for (const ident of idents) if (ident) watched.get(machine)?.nodes.add(ident);
}

export function machinesOfTest(): VirtualMachine[] {
  return [...watched]
    .filter(([, { test }]) => test === undefined || test === currentTest())
    .map(([machine]) => machine);
}

/** What the `review` command says of a plan. */
export async function reviewOf(plan: Json, ...flags: string[]): Promise<{ code: number; text: string }> {
  const running = promisify(execFile)(executable, ["review", ...flags, "-"], { maxBuffer: Infinity });
  running.child.stdin.end(JSON.stringify(plan));
  const { code = 0, stdout, stderr } = await running.catch((error) => error);
  return { code, text: stdout + stderr };
}

const WIPES = /^(deploy\.erase_devices|raid\.|(create|delete) volume)/;
const INSTALLS = /^deploy\.(write_image|install_coreos)/;
const count = (items: string[], pattern: RegExp) => items.filter((item) => pattern.test(item)).length;

/** A resource's other values, such as `last_error`, may quote the address of a BMC too. */
const bmcIn = (values: Json) => JSON.stringify([values?.bmc, values?.driver_info]);

function undergone(events: string[], wasRunning: boolean) {
  const lostPower = events.lastIndexOf("power off");
  const booted = events.indexOf("power on");
  return {
    wiped: count(events, WIPES) > 0,
    // Under `up`, the express erase is the second half of one cleaning.
    erasures: count(events, /^deploy\.erase_devices(?!_express)/),
    installations: count(events, INSTALLS),
    // Turning an idle machine on, or off, is no reboot. Doing both is.
    rebooted: lostPower >= 0 && (wasRunning || (booted >= 0 && booted < lostPower)),
  };
}

/** Starts watching the machines. The result checks them against the plan, given the state that the apply left. */
export async function beginAudit(plan: Json) {
  const review = JSON.parse((await reviewOf(plan, "--json")).text);
  const before = machinesOfTest().map((machine) => ({
    machine,
    events: machine.history.length,
    running: machine.power === "On" && machine.image !== undefined,
  }));

  return (stateOf: (address: string) => Json, succeeded: boolean) => {
    const resources = (plan.resource_changes ?? []).map(({ address, change }) => ({
      address,
      actions: change.actions,
      before: change.before,
      values: [change.before, change.after, stateOf(address)].filter(Boolean),
    }));
    const versions = resources.flatMap(({ values }) => values);
    for (const { machine, events, running } of before) {
      const describing = versions.filter((values) => bmcIn(values).includes(`/Systems/${machine.id}`));
      noteNode(machine, ...describing.flatMap(({ id, name }) => [id, name]));
      const { nodes } = watched.get(machine);
      const its = resources.filter(({ values }) => values.some(({ id, name }) => nodes.has(id) || nodes.has(name)));
      const invoked = (plan.action_invocations ?? []).some(({ config_values }) => nodes.has(config_values.node_uuid));
      // Work that an earlier run began goes on whatever this plan says.
      const wasBusy = its.some(({ before }) => /ing$|wait/.test(before?.provision_state ?? ""));
      if ((its.length === 0 && !invoked) || wasBusy) continue;

      const isAnothers = (text) => text.includes("/Systems/") && !text.includes(`/Systems/${machine.id}`);
      if (its.some(({ before }) => isAnothers(bmcIn(before)))) {
        // Its node has been given another machine's BMC.
        compare(machine.history.slice(events), running, [], false);
        continue;
      }

      const listed = review.machines.flatMap(({ name, uuid, changes }) =>
        changes
          .filter(({ address }) => nodes.has(uuid) || nodes.has(name) || (!uuid && nodes.has(stateOf(address)?.id)))
          .flatMap(({ effects }) => effects),
      );
      // A creation may find its work done by a run that was killed.
      const inFull = succeeded && its.every(({ actions }) => actions.join() !== "create");
      compare(machine.history.slice(events), running, listed, inFull);
    }
  };
}

function compare(events: string[], wasRunning: boolean, listed: Json[], inFull: boolean): void {
  const { wiped, erasures, installations, rebooted } = undergone(events, wasRunning);
  const erasing = (disks) => listed.filter(({ erases }) => erases === disks).length;
  const descriptions = listed.map(({ description }) => description);
  const faults = {
    "an erase that was not listed": erasures > erasing("all_disks") || (wiped && erasing("all_disks") === 0),
    "an installation that was not listed": installations > erasing("root_disk"),
    "a reboot that was not listed": rebooted && !listed.some(({ reboots }) => reboots),
    "a listed erase did not happen":
      inFull && count(descriptions, /\((erases|overwrites|wipes|destroys)/) > 0 && !wiped && installations === 0,
    "a listed reboot did not happen": inFull && count(descriptions, /\(reboots/) > 0 && count(events, /^power/) === 0,
  };
  const found = Object.keys(faults).filter((fault) => faults[fault]);
  const story = `The plan listed [${descriptions.join(", ")}], and the machine underwent [${events.join(", ")}]`;
  expect(found.map((fault) => `${story}: ${fault}`)).toEqual([]);
}
