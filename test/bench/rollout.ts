import { serve } from "../../lab/http";
import { atMost, type Figure, median, requestsFromNow, seconds, type Served } from "./measure";
import { type Programs, withLab, workspace } from "./workspace";

const SIZE = 50;
const LIMIT = 5;
/** A new system answers after so many seconds, which stand for its installation and its boot. */
const BOOT = { shortest: 30, longest: 45 };

const members = (probes: string, system: string) => `
resource "ironic_node" "member" {
  count           = ${SIZE}
  name            = "member-\${count.index}"
  driver          = "fake-hardware"
  automated_clean = false
  # Ironic leaves a fake node off, and a member that is off counts as down.
  target_power_state = "power on"
}
resource "ironic_deployment" "member" {
  count     = ${SIZE}
  node_uuid = ironic_node.member[count.index].id
  user_data = "${system}"
  on_change = "rebuild"
  ready { url = "${probes}/${system}/\${ironic_node.member[count.index].id}" }
  rollout {
    group           = "members"
    max_unavailable = ${LIMIT}
  }
}`;

/** The old systems always answer. `answered` gets the time at which each new one first does. */
async function systems() {
  const booted = new Map<string, number>();
  const answered = new Map<string, number>();
  const server = await serve(({ path }) => {
    const now = Date.now() / 1000;
    if (path.startsWith("/old/")) return { status: 200 };
    if (!booted.has(path)) booted.set(path, now + BOOT.shortest + Math.random() * (BOOT.longest - BOOT.shortest));
    if (now < booted.get(path)!) return { status: 503 };
    if (!answered.has(path)) answered.set(path, now);
    return { status: 200 };
  });
  return { ...server, answered };
}

/** When each member got its first verb, which takes it down, in order. */
function startsIn(served: Served[]): number[] {
  const verbs = served.filter(({ path, status }) => path.endsWith("/states/provision") && status === 202);
  return verbs.filter((verb) => verb === verbs.find(({ path }) => path === verb.path)).map(({ at }) => at);
}

export function rollout(programs: Programs): Promise<Figure[]> {
  return withLab({}, async (lab) => {
    const { url, close, answered } = await systems();
    const old = workspace(programs, lab, members(url, "old"));
    await old.apply();
    const requests = requestsFromNow(lab);
    const applied = await workspace(programs, lab, members(url, "new"), old.state()).apply().finally(close);
    const served = requests();

    const freed = [...answered.values()];
    const lags = startsIn(served)
      .slice(LIMIT)
      .map((start, n) => start - freed[n]!);
    const rate = served.length / applied.seconds;
    return [
      atMost(
        `Rollout of ${SIZE} members, ${LIMIT} at a time: the next one starts, at worst`,
        Math.max(...lags),
        2,
        "s",
        `median ${seconds(median(lags))}`,
      ),
      atMost("  requests", rate, 5, "a second", `${served.length} in ${seconds(applied.seconds)}`),
    ];
  });
}
