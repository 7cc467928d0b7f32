import * as z from "zod";
import { backoff } from "../../clock";
import { isObject, type JsonObject } from "../../json";
import { PluginError } from "../model";
import type { PluginCalls } from "../plugin-calls";
import type { Backend, MachineHardware, Machine } from "./backend";

const machine = z.object({
  id: z.string().min(1),
  record: z.string().nullable(),
  power: z.enum(["on", "off"]).nullable(),
  installed: z.boolean(),
  job: z
    .object({
      id: z.string(),
      kind: z.enum(["install", "wipe"]),
      state: z.enum(["running", "succeeded", "failed"]),
      step: z.string().nullish(),
      error: z.string().nullish(),
    })
    .nullable(),
}) satisfies z.ZodType<Machine>;

const hardware = z.object({
  architecture: z.string(),
  cpus: z.number(),
  memoryMb: z.number(),
  disks: z.array(z.custom<JsonObject>(isObject)),
}) satisfies z.ZodType<MachineHardware>;

interface Method {
  returns: z.ZodType;
  optional?: true;
  /** It may take minutes, so only the timeout of the whole change ends it. */
  slow?: true;
}

const METHODS: Record<keyof Backend, Method> = {
  list: { returns: z.array(machine) },
  read: { returns: machine.nullish() },
  register: { returns: z.unknown() },
  changeBmc: { returns: z.unknown() },
  forget: { returns: z.unknown() },
  store: { returns: z.boolean() },
  power: { returns: z.unknown(), slow: true },
  install: { returns: z.boolean() },
  wipe: { returns: z.boolean() },
  setRaid: { returns: z.boolean(), optional: true, slow: true },
  readBios: { returns: z.record(z.string(), z.string()), optional: true },
  setBios: { returns: z.boolean(), optional: true, slow: true },
  inventory: { returns: hardware, optional: true },
};

type AnyMethod = (...args: unknown[]) => unknown;

/** The same back end, with a time limit on each call and a check of what it returns. Throws if a method is missing. */
export function checkedBackend(backend: Backend, calls: PluginCalls): Backend {
  const given = backend as unknown as Record<string, AnyMethod | undefined>;
  const methods = Object.entries(METHODS);
  const missing = methods.filter(([name, { optional }]) => !optional && typeof given[name] !== "function");
  if (missing.length > 0) {
    throw new PluginError(`The back end lacks these methods: ${missing.map(([name]) => name).join(", ")}.`);
  }

  const checked = (name: string, { returns, slow }: Method): AnyMethod => {
    return async (...args) => {
      const signal = args.pop() as AbortSignal;
      calls.secrets.learn(args);
      const call = (limited: AbortSignal) => persistently(() => given[name]?.(...args, limited), calls, limited);
      const result = returns.safeParse(await calls.make(`${name}()`, call, signal, () => slow === true));
      if (result.success) return result.data;
      throw new PluginError(
        `The back end's ${name}() returned something else than it must:\n${z.prettifyError(result.error)}`,
      );
    };
  };
  const present = methods.filter(([name]) => typeof given[name] === "function");
  const wrapped = Object.fromEntries(present.map(([name, method]) => [name, checked(name, method)]));
  return withMaskedJobs(wrapped as unknown as Backend, calls);
}

const tryAgain = z.object({ retryAfterSeconds: z.number().min(0) });

/** Repeats a call for as long as it says "try again". It stops short of the time limit, so that the reason is told. */
async function persistently(call: () => unknown, { clock, seconds }: PluginCalls, signal: AbortSignal) {
  const limit = clock.now() + seconds * 1000;
  for (let tries = 0; ; tries++) {
    try {
      return await call();
    } catch (error) {
      const asked = tryAgain.safeParse(error).data?.retryAfterSeconds;
      const pause = asked === undefined ? Infinity : Math.max(asked * 1000, backoff(tries));
      if (clock.now() + pause >= limit) throw error;
      await clock.sleep(pause, signal);
    }
  }
}

/** A job's own words may quote its installation. */
function withMaskedJobs(backend: Backend, { secrets }: PluginCalls): Backend {
  const mask = (text: string | null | undefined) => text && secrets.redact(text);
  const masked = ({ job, ...rest }: Machine) => ({
    ...rest,
    job: job && { ...job, step: mask(job.step), error: mask(job.error) },
  });
  return {
    ...backend,
    list: async (signal) => (await backend.list(signal)).map(masked),
    async read(id, signal) {
      const found = await backend.read(id, signal);
      return found && masked(found);
    },
  };
}
