import { counted, someOf } from "../command";
import { printable, table } from "../terminal";
import type { FirmwareDifference, Fleet, Group } from "./fleet";
import type { Machine } from "./machine";

// The words for a fleet, which the terminal and the page share.

/** Such as `45s`, `12m` or `3h05m`. Ironic's clock may be ahead of ours. */
export function timeIn({ since }: Machine, now: number): string {
  const seconds = Math.max(0, Math.floor((now - Date.parse(since ?? "")) / 1000));
  if (Number.isNaN(seconds)) return "";
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (minutes < 60) return minutes < 1 ? `${seconds}s` : `${minutes}m`;
  return hours < 48 ? `${hours}h${String(minutes % 60).padStart(2, "0")}m` : `${Math.floor(hours / 24)}d`;
}

export const stateOf = ({ state, maintenance }: Machine) => (maintenance ? `${state} (maintenance)` : state);

/** Its file's name, unless the fleet has another image of that name. */
export function imageNames({ machines }: Pick<Fleet, "machines">): (url: string | null) => string {
  const fileOf = (url: string) => url.replace(/.*\/(?=.)/, "");
  const files = [...new Set(machines.flatMap(({ image }) => image ?? []))].map(fileOf);
  const shared = new Set(files.sort().filter((file, index) => file === files[index + 1]));
  return (url) => (url && !shared.has(fileOf(url)) ? fileOf(url) : (url ?? ""));
}

export function headline({ machines }: Fleet): string {
  const count = (is: (machine: Machine) => unknown) => machines.filter(is).length;
  const counts = [
    `${count(({ state }) => state === "active")} active`,
    `${count(({ busy }) => busy)} busy`,
    `${count(({ free }) => free)} free`,
    `${count(({ attention }) => attention)} in need of attention`,
  ];
  return `${counted(machines.length, "machine")}: ${counts.join(", ")}`;
}

const MOST_NAMES = 5;

export function describeGroup({ members, installed, turns }: Group, image: string): string {
  const progress = image ? `${installed} of ${members} on ${image}` : counted(members, "member");
  return turns.length > 0 ? `${progress}, in turn: ${someOf(turns, MOST_NAMES)}` : progress;
}

export const describeFree = ({ free }: Fleet) =>
  free.map(({ resource_class, count }) => `${count} ${resource_class ?? "without a class"}`).join(", ") || "none";

/** Those that differ from the commonest version are named. */
export function describeFirmware({ model, component, versions }: FirmwareDifference): string {
  const each = versions.map(
    ({ version, machines }, index) =>
      `${version} on ${index === 0 && machines.length > 1 ? counted(machines.length, "machine") : someOf(machines, MOST_NAMES)}`,
  );
  return `${model}, ${component}: ${each.join("; ")}`;
}

export function machineTable(fleet: Pick<Fleet, "machines">, now: number): string[] {
  const nameOf = imageNames(fleet);
  const rows = fleet.machines.map((machine) => {
    const { name, step, power, health, image, probe, group, turn } = machine;
    return [name, stateOf(machine), step, timeIn(machine, now), power, health, nameOf(image), probe, group, turn];
  });
  return table([["NAME", "STATE", "STEP", "FOR", "POWER", "HEALTH", "IMAGE", "PROBE", "GROUP", "TURN"], ...rows]);
}

export const section = (title: string, lines: readonly string[]) =>
  lines.length > 0
    ? ["", `${title}:`, ...lines.flatMap((line) => line.split("\n")).map((line) => `  ${printable(line)}`)]
    : [];

export function attentionLines({ name, attention }: Machine): string[] {
  if (!attention) return [];
  return [`${printable(name)} ${attention.summary}.`, ...attention.advice.split("\n").map((line) => `  ${line}`)];
}

/** All that follows the table. */
export function summaryLines(fleet: Fleet): string[] {
  const nameOf = imageNames(fleet);
  return [
    ...["", headline(fleet), `Free: ${printable(describeFree(fleet))}`],
    ...section(
      "Groups",
      fleet.groups.map((group) => printable(`${group.name}: ${describeGroup(group, nameOf(group.image))}`)),
    ),
    ...section("Firmware that differs", fleet.firmware.map(describeFirmware).map(printable)),
    ...section("Attention", fleet.machines.flatMap(attentionLines)),
  ];
}

export function fleetLines(fleet: Fleet, now: number): string[] {
  return fleet.machines.length === 0 ? ["Ironic has no nodes."] : [...machineTable(fleet, now), ...summaryLines(fleet)];
}
