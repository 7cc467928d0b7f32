import {
  type Access,
  findService,
  type Found,
  readHardware,
  RedfishError,
  type Service,
  systemsOf,
  withClient,
} from "../../../lib/redfish";
import { inParallel } from "../parallel";
import { progress } from "../terminal";
import type { Target } from "./targets";

/** Most addresses are silent, and each of those takes the whole timeout. */
const ADDRESSES_AT_ONCE = 256;
const BMCS_AT_ONCE = 16;

/** BMCs lock an account after a few wrong passwords, and may all ask one directory. */
export const MOST_REFUSALS = 3;

export interface Bmc extends Service, Target {}

export interface Machine extends Found {
  bmc: Bmc;
}

/** A target that gave no result. */
export interface Miss {
  target: Target;
  /** A sentence without its full stop. */
  cause: string;
}

/** Notes a BMC's trouble, and lets any other error pass. */
function noting(misses: Miss[], target: Target) {
  return (error: unknown): [] => {
    if (!(error instanceof RedfishError)) throw error;
    misses.push({ target, cause: error.message });
    return [];
  };
}

/** Asks each target's service root, and nothing else. */
export async function findBmcs(targets: readonly Target[], ca: string | undefined) {
  const misses: Miss[] = [];
  const shown = progress((done) => `Asked ${done} of ${targets.length} addresses.`);
  const ask = (target: Target) =>
    findService(target.origin, ca)
      .then((service): Bmc[] => [{ ...target, ...service }], noting(misses, target))
      .finally(shown.step);
  const bmcs = await inParallel(targets, ADDRESSES_AT_ONCE, ask).finally(shown.end);
  return { bmcs: bmcs.flat(), misses };
}

export interface Login {
  username: string;
  password: string;
  ca: string | undefined;
}

/** Reads the machines of these BMCs. The caller has accepted their certificates, and no others will do. */
export async function readMachines(bmcs: readonly Bmc[], { ca, ...login }: Login) {
  const accessTo = ({ root, system, certificate }: Bmc): Access => ({
    ...{ root, system, ...login },
    ...(certificate?.verified === false ? { ca: false, fingerprint: certificate.fingerprint } : { ca }),
  });
  const misses: Miss[] = [];
  const { systems, untried } = await logIn(bmcs, accessTo, misses);
  const shown = progress((done) => `Read ${done} of ${systems.size} BMCs.`);
  const read = (bmc: Bmc) =>
    machinesOf(accessTo(bmc), systems.get(bmc) ?? [])
      .then((all) => all.map((found): Machine => ({ ...found, bmc })), noting(misses, bmc))
      .finally(shown.step);
  const machines = await inParallel(
    bmcs.filter((bmc) => systems.has(bmc)),
    BMCS_AT_ONCE,
    read,
  ).finally(shown.end);
  return { machines: machines.flat(), misses, untried };
}

/** Each lane ends at its first refusal, so that those under way can never take the count past the limit. */
async function logIn(bmcs: readonly Bmc[], accessTo: (bmc: Bmc) => Access, misses: Miss[]) {
  const untried = [...bmcs];
  const systems = new Map<Bmc, string[]>();
  const shown = progress((done) => `Logged in to ${done} of ${bmcs.length} BMCs.`);
  const lane = async () => {
    for (let bmc; (bmc = untried.shift()); shown.step()) {
      try {
        systems.set(bmc, await withClient(accessTo(bmc), {}, systemsOf));
      } catch (error) {
        noting(misses, bmc)(error);
        if ([401, 403].includes((error as RedfishError).status ?? 0)) return;
      }
    }
  };
  await Promise.all(Array.from({ length: MOST_REFUSALS }, lane)).finally(shown.end);
  return { systems, untried };
}

/** The BMC's one host, or else each system of its enclosure. */
async function machinesOf(access: Access, systems: readonly string[]): Promise<Found[]> {
  try {
    return [await readHardware(access)];
  } catch (error) {
    const hasSeveral = error instanceof RedfishError && error.trouble === "system" && systems.length > 1;
    if (!hasSeveral || access.system) throw error;
    return inParallel(systems, 1, (system) => readHardware({ ...access, system }));
  }
}
