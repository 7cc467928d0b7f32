export const levels = ["0", "1", "2", "5", "6", "1+0", "5+0", "6+0", "JBOD"] as const;

/** A RAID level as Ironic spells it. */
export type RaidLevel = (typeof levels)[number];

/** Reads a level as people type it: `10`, `"RAID1"`, `"raid-10"`, `"1 + 0"`. */
export function parseLevel(typed: unknown): RaidLevel | undefined {
  if (typeof typed !== "string" && typeof typed !== "number") return undefined;
  const bare = String(typed)
    .toUpperCase()
    .replace(/\s/g, "")
    .replace(/^RAID[-_]?/, "")
    .replace(/^([156])0$/, "$1+0");
  return levels.find((level) => level === bare);
}

export const minimumDisks: Record<RaidLevel, number> = {
  "0": 1,
  "1": 2,
  "2": 1,
  "5": 3,
  "6": 4,
  "1+0": 4,
  "5+0": 6,
  "6+0": 8,
  JBOD: 1,
};

/** Linux md builds level 1+0 from as few as two members, and makes no array of one. */
export function minimumMembers(level: RaidLevel): number {
  return level === "5" || level === "6" ? minimumDisks[level] : 2;
}

/** How many drives' worth of data a volume of so many holds. The levels 5+0 and 6+0 have two spans. */
export function dataDrives(level: RaidLevel, count: number): number {
  const byLevel: Partial<Record<RaidLevel, number>> = {
    "1": 1,
    "1+0": count / 2,
    "5": count - 1,
    "6": count - 2,
    "5+0": count - 2,
    "6+0": count - 4,
  };
  return byLevel[level] ?? count;
}
