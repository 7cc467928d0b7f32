import * as z from "zod";
import {
  checkProbeArguments,
  checkProbeCa,
  checkProbeUrl,
  type Deployment,
  MEMBER,
  memberOf,
  type Node,
  parseHostPort,
  type Probe,
  type Ready,
} from "../../../lib/ironic/model";
import { problemsIn } from "../../../lib/problem";
import { duration, passes, secondsOf } from "../../common";
import {
  block,
  bool,
  type Diagnostics,
  type DraftOf,
  number,
  optional,
  required,
  sameJson,
  type StateOf,
  string,
  unknown,
  withoutUnknowns,
} from "../../plugin";

// The `ready` and `rollout` blocks, which together make the deployment's record as a member.

const ready = {
  tcp: optional(string(passes(parseHostPort)), "`host:port`, which must accept a connection."),
  url: optional(
    string(passes(checkProbeUrl)),
    "It must answer a GET with a status from 200 to 299. It is kept on the node's record, so it must hold no secret.",
  ),
  ca_cert: optional(string(passes(checkProbeCa)), "CA certificate for `url`, as PEM text."),
  insecure: optional(bool(), "Accepts any certificate from `url`."),
  timeout: optional(duration, 'How long the system may take to answer, such as "45m". Twenty minutes by default.'),
};

const FROM_ONE = "Use a whole number from 1";

const rollout = {
  group: required(
    string(z.string().min(1, "Name the group")),
    "Its name, which holds across all workspaces on one Ironic.",
  ),
  max_unavailable: optional(
    number(z.int(FROM_ONE).min(1, FROM_ONE)),
    "How many members may be down at once. One by default.",
  ),
};

export const memberFields = {
  ready: block(ready, "Makes the deployment complete only when its system answers, at `tcp` or at `url`."),
  rollout: block(rollout, "Makes the systems of a group take turns to be reinstalled, serviced or rebooted."),
};
export type MemberState = StateOf<typeof memberFields>;

export function validateMember(config: DraftOf<typeof memberFields>, diagnostics: Diagnostics) {
  if (!config.ready || config.ready === unknown) return;
  const { tcp, url } = config.ready;
  // A value that is not known yet may still turn out to be null.
  if (tcp === unknown || url === unknown) return;
  const known = withoutUnknowns(config.ready) as Ready;
  for (const { path, message } of problemsIn(() => checkProbeArguments(known))) {
    diagnostics.error("Invalid ready block", message, ["ready", ...path]);
  }
}

export function memberArguments({ ready, rollout }: Partial<MemberState>): Pick<Deployment, "ready" | "rollout"> {
  if (!ready) return { rollout };
  const { timeout, ...probe } = ready;
  return { ready: { ...probe, timeout_seconds: secondsOf(timeout) }, rollout };
}

/** The two blocks as the node's record has them. A deployment that sets neither leaves the record to others. */
export function observedMember(prior: MemberState, node: Node): MemberState {
  const wanted = memberOf(memberArguments(prior));
  if (!wanted) return { ready: null, rollout: null };
  const { probe, rollout = null } = MEMBER.read(node) ?? {};
  return {
    ready: sameJson(wanted.probe ?? null, probe ?? null) ? prior.ready : readyBlockOf(probe),
    rollout: sameJson(wanted.rollout ?? null, rollout) ? prior.rollout : rollout,
  };
}

function readyBlockOf(probe: Probe | undefined): MemberState["ready"] {
  if (!probe) return null;
  const { tcp = null, url = null, ca_cert = null, insecure = null } = probe;
  return { tcp, url, ca_cert, insecure, timeout: `${probe.timeout_seconds}s` };
}
