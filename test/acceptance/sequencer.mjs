import { basename } from "node:path";
import Sequencer from "@jest/test-sequencer";

/**
 * Without timings of an earlier run Jest goes by a file's size, and some of these are small. Those that mostly wait
 * stand apart, because two of them at once would leave a core idle.
 */
const LONG = [
  "cdktf-clis",
  "hardware-sweep",
  "agent-failures", // Waits.
  "package",
  "rollout-fleet",
  "machine",
  "failover", // Waits.
  "ways-down",
  "servicing",
  "released",
  "slips",
  "rollout", // Waits.
  "on-change",
  "restore",
  "roles",
  "sweep",
  "scale",
];

function rank({ path }) {
  const place = LONG.indexOf(basename(path, ".test.ts"));
  return place < 0 ? LONG.length : place;
}

/** Starts the long files first, so that none of them is left to run alone. */
export default class LongFirst extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => rank(a) - rank(b));
  }
}
