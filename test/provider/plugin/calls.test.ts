import { once } from "node:events";
import { LosslessNumber } from "lossless-json";
import * as z from "zod";
import * as plugin from "../../../provider/plugin";
import { createCalls } from "../../../provider/plugin/calls";
import { Session } from "../../../provider/plugin/calls/session";
import { decodeObject, encodeObject } from "../../../provider/plugin/codec";
import { createLog } from "../../../provider/plugin/log";

const { block, blocks, computed, DiagnosticError, list, number, optional, string, unknown } = plugin;
const echoing = z.string().refine((text) => text === "right", { error: ({ input }) => `${input} is wrong` });
const schema = {
  id: computed(string(), ""),
  size: optional(number(z.int().min(1)), ""),
  names: optional(list(string(z.enum(["a", "b"]))), ""),
  password: optional(string(echoing), "", { sensitive: true }),
  token: optional(string(z.string().min(9)), "", { writeOnly: true }),
  mode: optional(string(), "", { default: "auto" }),
  lid: block({ size: optional(number(z.int().min(1)), "") }, ""),
  part: blocks({ label: optional(string(), "") }, ""),
};
const typeName = "thing";
const wire = (value) => encodeObject(schema, value);
const seen = (value) => decodeObject(schema, value).value;
const raw = (value) => ({ json: Buffer.from(JSON.stringify(value)) });
const steps = ({ attribute }) => attribute.steps.map(({ selector }) => selector.value);
const fail = (error = new Error("no")) => Promise.reject(error);

async function serving(handlers = {}) {
  const provider = plugin.provider({
    schema: {},
    configure: () => "connected",
    describeError: (error) => (error instanceof RangeError ? { summary: "Described" } : undefined),
    resources: [plugin.resource({ name: typeName, description: "", version: 2, schema, ...handlers })],
  });
  const calls = createCalls(new Session(provider, createLog({}, fail)));
  await calls.configureProvider({});
  const validate = async (config, writeOnlyAttributesAllowed = true) => {
    const request = { typeName, config: wire(config), clientCapabilities: { writeOnlyAttributesAllowed } };
    return (await calls.validateResourceConfig(request)).diagnostics;
  };
  const change = async (prior, planned, config = { ...planned, id: null }) => {
    const request = { typeName, priorState: wire(prior), plannedState: wire(planned), config: wire(config) };
    const response = await calls.applyResourceChange(request);
    return { ...response, state: seen(response.newState) };
  };
  return { ...calls, validate, change };
}

describe("validation", () => {
  test("a broken rule gives the value, what is allowed and the path, beside unknown values", async () => {
    const { validate } = await serving();
    const [name, size, ...rest] = await validate({ size: unknown, names: [unknown, "c"], lid: { size: 0 } });
    expect(name).toMatchObject({ summary: "Invalid value for names[1]", detail: expect.stringMatching(/"a".*"c"/) });
    expect([steps(name), steps(size), rest]).toEqual([["names", 1n], ["lid", 0n, "size"], []]);
  });

  test("a sensitive or write-only value is never shown, even by a rule that quotes it", async () => {
    const diagnostics = await (await serving()).validate({ password: "hunter2", token: "hunter3" });
    expect(diagnostics.map(({ detail }) => detail)).toEqual([
      "The value is not allowed. It is sensitive, so it is not shown.",
      "Too small: expected string to have >=9 characters.",
    ]);
  });

  test("null items and numbers too long for a ruled attribute are refused", async () => {
    const diagnostics = await (await serving()).validate({ size: new LosslessNumber("1".repeat(30)), names: [null] });
    expect(diagnostics.map(({ detail }) => detail).join()).toMatch(/too many digits.*cannot be null/);
  });

  test("a write-only value is refused when the CLI would store it", async () => {
    const [diagnostic] = await (await serving()).validate({ token: "long enough" }, false);
    expect(diagnostic.detail).toContain("1.11");
  });

  test("a value that is first known during apply is checked before the handler runs", async () => {
    const create = jest.fn();
    const { state, diagnostics } = await (await serving({ create })).change(null, { size: 0 });
    expect([state, diagnostics[0].summary, create.mock.calls]).toEqual([null, "Invalid value for size", []]);
  });
});

describe("apply", () => {
  test("a write-only value reaches the handler and never the state", async () => {
    const create = ({ planned, config, connection }) => ({ ...planned, ...config, id: config.token + connection });
    const { change } = await serving({ create });
    const { state, diagnostics } = await change(null, { id: unknown, mode: "auto" }, { token: "long and " });
    expect(diagnostics).toEqual([]);
    expect(state).toMatchObject({ id: "long and connected", token: null });
  });

  test("a failure with no checkpoint leaves the state as it was", async () => {
    const { change } = await serving({ create: () => fail(), update: () => fail(), delete: () => fail() });
    expect((await change(null, { size: 1 })).state).toBeNull();
    expect((await change({ size: 1 }, { size: 2 })).state.size).toBe(1);
    expect((await change({ size: 1 }, null)).state.size).toBe(1);
  });

  test("a failure returns the last checkpoint with unknowns nulled, and the private state", async () => {
    const create = ({ planned, checkpoint, privateState }) => {
      checkpoint({ ...planned, size: 1 });
      privateState.set("phase", 2);
      throw new DiagnosticError("Stuck", "Try again.", ["part", 0, "label"]);
    };
    const result = await (await serving({ create })).change(null, { id: unknown, size: 2 });
    expect(result.state).toMatchObject({ id: null, size: 1 });
    expect(Buffer.from(result.private).toString()).toBe('{"phase":2}');
    expect(result.diagnostics).toMatchObject([{ summary: "Stuck", detail: "Try again." }]);
    expect(steps(result.diagnostics[0])).toEqual(["part", 0n, "label"]);
  });

  test("an answer that cannot be encoded does not lose the object", async () => {
    const create = ({ planned, checkpoint }) => (checkpoint({ ...planned, id: "1" }), { ...planned, id: 1 });
    const { state, diagnostics } = await (await serving({ create })).change(null, { id: unknown });
    expect([state.id, diagnostics[0].detail]).toEqual(["1", expect.stringContaining("a string at id")]);
  });

  test("an answer that differs from the plan is saved and reported, even if the plan was edited in place", async () => {
    const create = ({ planned }) => Object.assign(planned, { size: 3 });
    const { state, diagnostics } = await (await serving({ create })).change(null, { size: 2, mode: "auto" });
    expect([state.size, diagnostics.map(steps)]).toEqual([3, [["size"]]]);
  });

  test("a delete that reports an error keeps the object", async () => {
    const { change } = await serving({ delete: ({ diagnostics }) => diagnostics.error("In use") });
    expect((await change({ id: "1" }, null)).state.id).toBe("1");
  });

  test("the provider words the errors that it knows", async () => {
    const { change } = await serving({ create: () => fail(new RangeError()) });
    expect((await change(null, {})).diagnostics[0].summary).toBe("Described");
  });

  test("StopProvider aborts running calls", async () => {
    const { change, stopProvider } = await serving({
      create: ({ signal }) => once(signal, "abort").then(() => fail()),
    });
    const running = change(null, {});
    stopProvider({});
    expect((await running).diagnostics[0].summary).toBe("Interrupted");
  });
});

describe("stored state", () => {
  test("a failed read keeps the object, and only null drops it", async () => {
    const request = { typeName, currentState: wire({ id: "1" }) };
    expect(seen((await (await serving({ read: () => fail() })).readResource(request)).newState).id).toBe("1");
    expect(seen((await (await serving({ read: () => null })).readResource(request)).newState)).toBeNull();
  });

  test("a read that returns nothing is an error, and keeps the object", async () => {
    const { readResource } = await serving({ read: () => undefined });
    const { newState, diagnostics } = await readResource({ typeName, currentState: wire({ id: "1" }) });
    expect([seen(newState).id, diagnostics.length]).toEqual(["1", 1]);
  });

  test("private state passes through a plan", async () => {
    const plan = ({ planned, privateState }) => (privateState.set("b", privateState.get("a")), planned);
    const { planResourceChange } = await serving({ plan });
    const request = { typeName, config: wire({}), proposedNewState: wire({}), priorPrivate: raw({ a: 1 }).json };
    expect(Buffer.from((await planResourceChange(request)).plannedPrivate).toString()).toBe('{"a":1,"b":1}');
  });

  test("attributes added since the state was written get their default, null or no blocks", async () => {
    const { upgradeResourceState } = await serving();
    const { upgradedState } = await upgradeResourceState({ typeName, version: 2n, rawState: raw({ lid: [{}] }) });
    expect(seen(upgradedState)).toMatchObject({ id: null, mode: "auto", lid: { size: null }, part: [] });
  });

  test("older state goes to the upgrader whole, and newer state is refused", async () => {
    const { upgradeResourceState } = await serving({ upgrade: ({ state, version }) => ({ id: state.uuid + version }) });
    const from = (version) => upgradeResourceState({ typeName, version, rawState: raw({ uuid: "v" }) });
    expect(seen((await from(0n)).upgradedState).id).toBe("v0");
    expect((await from(3n)).diagnostics[0].detail).toMatch(/format 3.*format 2.*Upgrade the provider/);
  });

  test("a move from another type names the types that can be moved", async () => {
    const { moveResourceState } = await serving({ moveFrom: { old: () => ({}) } });
    const { diagnostics } = await moveResourceState({ targetTypeName: typeName, sourceTypeName: "other" });
    expect(diagnostics[0].detail).toContain("can be moved from old");
  });
});

test.each([
  [{}, []],
  [{ TF_LOG: "INFO" }, ["info"]],
  [{ TF_LOG: "json" }, ["debug", "info"]],
  [{ TF_LOG: "trace", TF_LOG_PROVIDER: "off" }, []],
])("with %j the log holds %j", (env, levels) => {
  const lines = [];
  const log = createLog(env, (line) => lines.push(JSON.parse(line)));
  log.debug("a");
  log.info("b");
  expect(lines.map((line) => line["@level"])).toEqual(levels);
});
