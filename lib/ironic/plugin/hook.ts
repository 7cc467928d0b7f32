import { AsyncLocalStorage } from "node:async_hooks";
import * as z from "zod";
import type { Json } from "../../json";
import type { IronicClient } from "../api";
import { PluginError } from "../model";
import { effectsOf, isDisruptive, type Observation, type Write } from "../planner";
import type { PluginCalls } from "../plugin-calls";
import type { Provisioner } from "../engine";

/** Ironic's API, with the connection's credentials, TLS settings and API version. */
export interface HookClient {
  /** `path` is below `/v1`. Returns the reply's body. Only a GET is retried. */
  request(
    method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
    path: string,
    options?: { body?: Json | undefined; signal?: AbortSignal | undefined },
  ): Promise<unknown>;
}

export function hookClient({ session }: IronicClient): HookClient {
  return {
    request: (method, path, { body, signal } = {}) =>
      session.request({ method, path, body, signal, retry: method === "GET" }, z.unknown()),
  };
}

/** One call of a hook. `write` is what the planner asked of it. */
interface Call {
  write?: Write | undefined;
  /** How many calls of the standard provisioner it has begun, and how many of those are still running. */
  begun: number;
  running: number;
}

/** The provisioner that a plugin's hook makes, held to the planner's effects and to a time limit. */
export function hookedProvisioner(
  standard: Provisioner,
  hook: (standard: Provisioner) => Partial<Provisioner>,
  calls: PluginCalls,
): Provisioner {
  const current = new AsyncLocalStorage<Call>();

  async function delegate<T>(work: () => Promise<T>): Promise<T> {
    const call = current.getStore() ?? { begun: 0, running: 0 };
    call.begun++;
    call.running++;
    return work().finally(() => call.running--);
  }

  function enter<T>(
    name: string,
    write: Write | undefined,
    work: (signal: AbortSignal) => Promise<T>,
    signal: AbortSignal,
  ) {
    const call: Call = { write, begun: 0, running: 0 };
    calls.secrets.learn(write);
    let seen = 0;
    const waitsForIronic = () => {
      const active = call.running > 0 || call.begun > seen;
      seen = call.begun;
      return active;
    };
    return calls.make(`${name}()`, (limited) => current.run(call, work, limited), signal, waitsForIronic);
  }

  const offered: Provisioner = {
    observe: (...args) => delegate(() => standard.observe(...args)),
    changed: (...args) => delegate(() => standard.changed(...args)),
    async perform(observation, write, signal) {
      refuseUndeclared(observation, write, current.getStore()?.write);
      return delegate(() => standard.perform(observation, write, signal));
    },
  };
  const given = hook(offered);
  const own: Provisioner = {
    observe: given.observe?.bind(given) ?? offered.observe.bind(offered),
    changed: given.changed?.bind(given) ?? offered.changed.bind(offered),
    perform: given.perform?.bind(given) ?? offered.perform.bind(offered),
  };
  return {
    observe: async (node, part, signal) =>
      returned("observe", await enter("observe", undefined, (inner) => own.observe(node, part, inner), signal)),
    changed: async (node, signal) =>
      returned("changed", await enter("changed", undefined, (inner) => own.changed(node, inner), signal)),
    perform: (observation, write, signal) =>
      enter("perform", write, (inner) => own.perform(observation, write, inner), signal),
  };
}

/** Without this, a forgotten `return` would read as a node that is gone. */
function returned<T>(name: string, result: T | undefined): T {
  if (result === undefined) throw new PluginError(`The plugin's ${name}() returned nothing.`);
  return result;
}

function refuseUndeclared({ node }: Observation, write: Write, asked: Write | undefined): void {
  const planned = asked ? effectsOf(node, asked).map(({ step }) => step) : [];
  const added = effectsOf(node, write).filter((effect) => isDisruptive(effect) && !planned.includes(effect.step));
  if (added.length === 0) return;
  throw new PluginError(
    `The plugin adds ${added.map(({ step }) => step).join(", ")}, which the plan did not list. It was not started.\n` +
      'A plugin declares the steps that it adds in its "steps".',
  );
}
