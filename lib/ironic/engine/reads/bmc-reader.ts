import { readFile } from "node:fs/promises";
import { show } from "../../../problem";
import { type Found, type Hardware, RedfishError, UNKNOWN_HARDWARE } from "../../../redfish";
import {
  type BmcHolder,
  type Failure,
  fingerprint,
  macOf,
  type Node,
  recordedHardware,
  redfishSettings,
  type RedfishSettings,
  refused,
  storedHardware,
  toRecord,
  bmcAfter,
} from "../../model";
import { isMoving, type NodeGoal, type Reading, wantedBmc } from "../../planner";
import type { Site } from "../site";

/** A preview of a fleet whose BMCs cannot be reached from here waits for only so many of them. */
const MOST_SILENT = 3;

type Answer = { found: Found; trouble?: never } | { found?: never; trouble: string; refusal?: Failure };

export interface LookOptions {
  signal: AbortSignal;
  /** The look is only for a preview, and the run will make its own. */
  isPreview?: boolean;
}

/** Reads machines from their BMCs, and from what Ironic has stored where that fails. */
export class BmcReader {
  /** Digests of the logins that a BMC has refused. They are not sent again. */
  readonly #refusedLogins = new Set<string>();
  #silent = 0;

  constructor(private readonly site: Site) {}

  /** The machine that the node will have once the goal holds. */
  async read(node: Node, goal: NodeGoal, options: LookOptions): Promise<Reading> {
    const answer = await this.#ask(wantedBmc({ node, goal }), options);
    const moves = isMoving({ node, goal, attempts: [] });
    const needsStored = !answer.found || !recordedHardware(node);
    const stored = needsStored ? await this.#stored(node, options.signal) : UNKNOWN_HARDWARE;
    const earlier = moves && answer.found && needsStored ? await this.#earlier(node, goal, stored, options) : stored;
    if (!answer.found) {
      // What is stored is of the machine that the node is leaving.
      return { ...answer, hardware: moves ? UNKNOWN_HARDWARE : stored, isLive: false, earlier };
    }
    const [gap] = answer.found.gaps;
    const trouble = gap && `A part of its BMC could not be read: ${gap}`;
    return { hardware: answer.found.hardware, isLive: true, trouble, earlier };
  }

  async #stored(node: Node, signal: AbortSignal): Promise<Hardware> {
    const inventory = node.inspection_finished_at
      ? await this.site.provisioner.observe(node.uuid, "inventory", signal)
      : null;
    return storedHardware(node, inventory);
  }

  /** The machine that a node without our record of it has had so far: by the inventory, its old BMC, or its ports. */
  async #earlier(node: Node, { previous }: NodeGoal, stored: Hardware, options: LookOptions): Promise<Hardware> {
    if (stored.serial) return stored;
    const { found } = await this.#ask(bmcAfter(node, toRecord(previous)), options);
    const ports = previous?.ports?.map((port) => ({ id: "", mac: macOf(port), to_bmc: false }));
    return found?.hardware ?? { ...stored, cards: stored.cards ?? ports ?? null };
  }

  async #ask({ driver, driver_info }: BmcHolder, { signal, isPreview }: LookOptions): Promise<Answer> {
    const settings = redfishSettings(driver, driver_info);
    if (typeof settings === "string") return { trouble: settings };
    if (isPreview && this.#silent >= MOST_SILENT) {
      return { trouble: `Its BMC was not asked, since ${MOST_SILENT} others did not answer. The apply will ask it` };
    }
    const { caFile, root, username, password } = settings;
    const ca = caFile ? await readFile(caFile, "utf8").catch(() => null) : settings.ca;
    if (ca === null)
      return { trouble: `Its BMC was not asked, since ${caFile} is not on this machine to verify it with` };

    const login = fingerprint([root, username, password]);
    if (this.#refusedLogins.has(login)) return refusedLogin(settings);
    try {
      const found = await this.site.client.readHardware({ ...settings, ca }, { signal });
      return settings.system || found.otherSystems.length === 0 ? { found } : severalSystems(found);
    } catch (error) {
      if (!(error instanceof RedfishError)) throw error;
      if (error.trouble === "silent") this.#silent++;
      if (error.trouble === "system") return noSystem(error.message);
      if (error.trouble !== "login" || !username) return { trouble: `Its BMC could not be read: ${error.message}` };
      this.#refusedLogins.add(login);
      return refusedLogin(settings);
    }
  }
}

function refusing(refusal: Failure): Answer {
  return { trouble: `It ${refusal.reason}`, refusal };
}

function refusedLogin({ root, username }: RedfishSettings): Answer {
  const cause = `${new URL(root).origin} does not take this password for ${show(username)}. It was tried once, and Ironic was not given it.`;
  const advice =
    'Correct the user name or the password. If the BMC allows no basic authentication, set redfish_auth_type = "session" in driver_info.';
  return refusing(refused("has a BMC that refuses the login", `${cause}\n${advice}`, "password"));
}

function noSystem(cause: string, advice = "End the address with the path of the machine's own system."): Answer {
  return refusing(refused("has a BMC address that names no system", `${cause}.\n${advice}`, "bmc"));
}

/** Ironic takes a BMC's system by itself only if there is just one. */
function severalSystems({ system, otherSystems }: Found): Answer {
  const cause = `The BMC has the systems ${[system, ...otherSystems].map(show).join(", ")}, and Ironic does not choose`;
  return noSystem(cause, `End the address with ${system}, which is the one with a BIOS.`);
}
