import { getOrMake } from "../../../lib/cache";
import type { Machine } from "./machine";

// What the machines come to, taken together. Pure.

export interface Group {
  name: string;
  members: number;
  /** The image that is being rolled out, or else the newest, and how many members run it. */
  image: string | null;
  installed: number;
  /** The names of those that have a turn. */
  turns: string[];
}

/** A component of which the machines of one model run several versions. */
export interface FirmwareDifference {
  model: string;
  component: string;
  /** The names of the machines, by version. The commonest comes first. */
  versions: { version: string; machines: string[] }[];
}

/** What `--json` prints. */
export interface Fleet {
  machines: Machine[];
  groups: Group[];
  free: { resource_class: string | null; count: number }[];
  firmware: FirmwareDifference[];
}

export const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** The items that have a key, under each key in its natural order. */
export function grouped<T>(items: readonly T[], keyOf: (item: T) => string | null | undefined): [string, T[]][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (typeof key === "string") getOrMake(groups, key, () => []).push(item);
  }
  return [...groups].sort(([a], [b]) => naturally(a, b));
}

const namesOf = (machines: readonly Machine[]) => machines.map(({ name }) => name);

export function fleetOf(unsorted: readonly Machine[]): Fleet {
  const machines = unsorted.toSorted((a, b) => naturally(a.name, b.name));
  const classes = grouped(machines, ({ free, resource_class }) => (free ? (resource_class ?? "") : null));
  return {
    machines,
    groups: grouped(machines, ({ group }) => group).map(([name, members]) => groupOf(name, members)),
    free: classes.map(([name, { length }]) => ({ resource_class: name || null, count: length })),
    firmware: grouped(machines, ({ model }) => model).flatMap(([model, alike]) => differencesIn(model, alike)),
  };
}

function groupOf(name: string, members: Machine[]): Group {
  const withImage = members.filter(({ image }) => image).sort((a, b) => naturally(b.since ?? "", a.since ?? ""));
  const image = (withImage.find(({ installed }) => !installed) ?? withImage[0])?.image ?? null;
  const installed = withImage.filter((member) => member.installed && member.image === image).length;
  return {
    name,
    members: members.length,
    image,
    installed,
    turns: namesOf(members.filter(({ turn }) => turn === "taken")),
  };
}

function differencesIn(model: string, machines: Machine[]): FirmwareDifference[] {
  const components = new Set(machines.flatMap(({ firmware }) => Object.keys(firmware)));
  return [...components].flatMap((component) => {
    const versions = grouped(machines, ({ firmware }) => firmware[component])
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([version, running]) => ({ version, machines: namesOf(running) }));
    return versions.length > 1 ? { model, component, versions } : [];
  });
}

export const needsAttention = ({ machines }: Fleet) => machines.some(({ attention }) => attention);
