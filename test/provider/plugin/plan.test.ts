import { Diagnostics } from "../../../provider/plugin/diagnostics";
import { checkAgainstPlan, planChange } from "../../../provider/plugin/plan";
import { block, blocks, computed, optional } from "../../../provider/plugin/schema";
import { withDefaults } from "../../../provider/plugin/state";
import { set, string } from "../../../provider/plugin/types";
import { unknown } from "../../../provider/plugin/values";

const text = (options = {}) => optional(string(), "", options);
const schema = {
  id: computed(string(), ""),
  status: computed(string(), "", { volatile: true }),
  power: text({ computed: true, volatile: true }),
  driver: text({ computed: true }),
  name: text({ replaces: true }),
  note: text(),
  mode: text({ default: "auto" }),
  mac: text({ replaces: true, equivalent: (a, b) => a.toLowerCase() === b.toLowerCase() }),
  secret: text({ writeOnly: true }),
  tags: optional(set(string()), ""),
  image: block({ url: text(), label: text() }, ""),
  disk: blocks({ size: text() }, ""),
  port: blocks({ address: text(), uuid: computed(string(), "") }, ""),
};
const written = { name: "a", mac: "aa", tags: ["x", "y"], image: { url: "u" }, port: [{ address: "p" }] };
const prior = {
  ...withDefaults(schema, written),
  ...{ id: "1", status: "ok", power: "on", driver: "d", port: [{ address: "p", uuid: "2" }] },
};
const plan = (changes, refine?) => planChange(schema, prior, withDefaults(schema, { ...written, ...changes }), refine);

test("at creation, computed values are unknown, defaults are filled and write-only values are null", async () => {
  const { planned, replace } = await planChange(schema, null, withDefaults(schema, { ...written, secret: "s" }));
  expect(planned).toMatchObject({ id: unknown, status: unknown, driver: unknown, mode: "auto", secret: null });
  expect(planned.port).toEqual([{ address: "p", uuid: unknown }]);
  expect(replace).toEqual([]);
});

test.each([{}, { secret: "new" }, { mac: "AA" }])("%j plans no change", async (changes) => {
  expect(await plan(changes)).toEqual({ planned: prior, replace: [] });
});

test("the order of a set is no change", async () => {
  expect((await plan({ tags: ["y", "x"] })).planned.status).toBe("ok");
});

test("a change turns only volatile values unknown", async () => {
  const { planned } = await plan({ note: "n" });
  expect(planned).toEqual({ ...prior, note: "n", status: unknown, power: unknown });
});

test("a volatile value that is configured stays as configured", async () => {
  expect((await plan({ note: "n", power: "on" })).planned.power).toBe("on");
});

test("a new block gets unknown computed values while the old ones stay", async () => {
  const { planned } = await plan({ port: [{ address: "p" }, { address: "q" }] });
  expect(planned.port.map(({ uuid }) => uuid)).toEqual(["2", unknown]);
});

test.each([
  [{ name: "b" }, [["name"]]],
  [{ name: unknown }, [["name"]]],
  [{ name: null }, [["name"]]],
  [{ image: unknown }, []],
  [{ image: { url: "u", label: "l" } }, []],
  [{ disk: [{}] }, []],
  [{ port: unknown }, []],
])("%p replaces at %j", async (changes, paths) => {
  expect((await plan(changes)).replace).toEqual(paths);
});

test("an attribute inside a block cannot be marked as replacing", () => {
  expect(() => block({ url: text({ replaces: true }) }, "")).toThrow("is in a block");
});

test("a hook may add replacements", async () => {
  const { replace } = await plan({ image: { url: "v" }, note: "n" }, ({ planned, replace }) => {
    replace.push(["note"]);
    return planned;
  });
  expect(replace).toEqual([["note"]]);
});

test("a hook that takes back the only change leaves an empty plan", async () => {
  const { planned } = await plan({ note: "n" }, ({ planned }) => ({ ...planned, note: null, secret: "leak" }));
  expect(planned).toEqual(prior);
});

test("a hook may plan a volatile value itself, which unsettles the others", async () => {
  const { planned } = await plan({}, ({ planned, changed }) => ({ ...planned, status: `changed: ${changed}` }));
  expect(planned).toMatchObject({ status: "changed: false", power: unknown, id: "1" });
});

test.each([
  [{ status: "new", tags: ["y", "x"], secret: "s" }, []],
  [{ status: unknown }, [["status"]]],
  [{ note: "" }, [["note"]]],
  [{ port: [{ address: "p", uuid: "3" }] }, [["port", 0, "uuid"]]],
])("an apply that answers %p is faulted at %j", (changes, paths) => {
  const diagnostics = new Diagnostics();
  checkAgainstPlan(schema, { ...prior, status: unknown }, { ...prior, ...changes }, diagnostics);
  expect(diagnostics.all.map(({ path }) => path)).toEqual(paths);
});
