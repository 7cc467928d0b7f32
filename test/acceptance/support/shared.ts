import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { LabAddress } from "../../lab";
import { noteAxes } from "../../lab/axes";

/** "recent terraform" is 1.14 or later. */
export type Cli = "tofu" | "terraform" | "recent terraform";

/** Tests reach into replies freely, and their assertions check the shape. */
export type Json = ReturnType<typeof JSON.parse>;

export interface Shared {
  clis: Record<Cli, string>;
  executable: string;
  lab: LabAddress;
  /** A Python with the newest Ironic. */
  newestPython: string;
  /** One with Debian 13's, which is 29. */
  trixiePython: string;
}

if (!process.env.LAB_SHARED) throw new Error("Acceptance tests need their global set-up. Run them with `npm test`.");

const shared = JSON.parse(process.env.LAB_SHARED) as Shared;
export const { clis, executable, newestPython, trixiePython } = shared;
noteAxes();

/** The one Ironic that all tests share. */
export const lab = new Proxy(shared.lab, {
  get(address, key: keyof LabAddress) {
    if (key === "url" || key === "python") noteAxes("ironic");
    return address[key];
  },
});

const cleanUps: (() => unknown)[] = [];

/** Runs when the test file ends. Concurrent tests share their hooks, so it cannot be sooner. */
export function cleanUp(work: () => unknown): void {
  cleanUps.unshift(work);
}

afterAll(async () => {
  // A server that is left open would keep Jest from ending.
  const errors: unknown[] = [];
  for (const work of cleanUps) {
    try {
      await work();
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw errors[0];
});

/** A name or resource class that no other test uses. */
export const unique = (prefix = "test") => `${prefix}-${randomBytes(4).toString("hex")}`;

/** Polls until `probe` gives something truthy, and returns that. */
export async function until<T>(probe: () => T | Promise<T>, what = String(probe)): Promise<NonNullable<T>> {
  const deadline = Date.now() + 180_000;
  for (let pause = 50; Date.now() < deadline; pause = Math.min(pause * 1.5, 400)) {
    const value = await probe();
    if (value) return value;
    await sleep(pause);
  }
  throw new Error(`Gave up waiting for ${what}`);
}
