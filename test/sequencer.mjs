import { basename } from "node:path";
import Sequencer from "@jest/test-sequencer";

/**
 * Without timings of an earlier run Jest goes by a file's size, and some of these are small. Those that mostly wait
 * stand apart, because two of them at once would leave a core idle.
 */
const LONG = [
  "hardware-sweep",
  "cdktf-clis",
  "agent-failures", // Waits.
  "rollout-fleet",
  "up",
  "package",
  "failover", // Waits.
  "servicing",
  "reinstall",
  "rollout", // Waits.
  "roles",
  "sweep",
  "scale",
];

function rank({ path, context }) {
  // Unit tests are short, and fill the gaps at the end.
  if (context.config.displayName?.name !== "acceptance") return LONG.length + 1;
  const place = LONG.indexOf(basename(path, ".test.ts"));
  return place < 0 ? LONG.length : place;
}

/** Starts the long files first, so that none of them is left to run alone. */
export default class LongFirst extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => rank(a) - rank(b));
  }
}
