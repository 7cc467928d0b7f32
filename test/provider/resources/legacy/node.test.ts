import { fromMetal3, sameLayout } from "../../../../lib/raid";
import { raidBlock, raidLayout } from "../../../../provider/common";
import { openPrivate } from "../../../../provider/plugin/calls/stored";
import { Diagnostics } from "../../../../provider/plugin/diagnostics";
import { planChange } from "../../../../provider/plugin/plan";
import { checkRules } from "../../../../provider/plugin/rules";
import { emptyState } from "../../../../provider/plugin/state";
import { unknown } from "../../../../provider/plugin/values";
import { nodeV1 } from "../../../../provider/resources/legacy/node/resource";
import { nodeV1Schema } from "../../../../provider/resources/legacy/node/schema";

const values = (fields: object) => ({ ...emptyState(nodeV1Schema), driver: "redfish", ...fields });
const volumes = (sizeGibibytes: number) => JSON.stringify({ hardwareRAIDVolumes: [{ level: "1", sizeGibibytes }] });
const engine = {
  client: { session: { isRestricted: () => false } },
  previewer: { survey: async () => undefined, refusalOfBoot: async () => undefined },
};
const connection = { requireAbilities() {}, engine };
const context = () => ({ diagnostics: new Diagnostics(), privateState: openPrivate(), connection }) as never;

async function plan(before: object | null, after: object) {
  const prior = before && values({ id: "n", provision_state: "available", operations: ["enrol"], ...before });
  const [config, args] = [values(after), context() as { diagnostics: Diagnostics }];
  const refine = (draft: object) => nodeV1.plan!({ ...args, ...draft, prior, config } as never);
  const { planned, replace } = await planChange(nodeV1Schema, prior, config, refine);
  expect(replace).toEqual([]);
  return { ...planned, said: args.diagnostics.all } as Record<string, unknown>;
}

function validate(fields: object) {
  const [config, diagnostics] = [values(fields), new Diagnostics()];
  checkRules(nodeV1Schema, config, diagnostics);
  if (!diagnostics.failed) nodeV1.validate!({ config, diagnostics } as never);
  return diagnostics.all.map(({ severity, path }) => `${severity} ${path?.[0]}`);
}

test.each([
  [{}, ["enrol"]],
  [{ manage: true }, ["enrol", "manage"]],
  [{ clean: true, raid_config: "{}", bios_settings: "null" }, ["enrol", "manage"]],
  [{ manage: true, raid_config: volumes(100) }, ["enrol", "manage"]],
  [{ available: true }, ["enrol", "manage", "provide (may wipe at least the partition tables of all disks)"]],
  [{ clean: true, raid_interface: "agent", raid_config: '{"hardwareRAIDVolumes":[]}' }, ["enrol", "manage"]],
  [{ clean: true, raid_interface: "no-raid", raid_config: '{"hardwareRAIDVolumes":[]}' }, ["enrol", "manage"]],
  [
    { clean: true, raid_interface: "redfish", raid_config: '{"hardwareRAIDVolumes":[],"softwareRAIDVolumes":null}' },
    ["enrol", "manage", "raid.delete_configuration (erases all disks)"],
  ],
])("a new node with %j plans %j", async (fields, operations) => {
  expect(await plan(null, fields)).toMatchObject({ operations });
});

const built = { clean: true, available: true, raid_config: volumes(100) };

test.each([
  ["respelling the JSON", built, { ...built, raid_config: ` ${volumes(100)}\n` }],
  ["turning every flag off", built, { raid_config: volumes(100) }],
  ["turning available off", built, { ...built, available: false }],
  ["an upgrade that changes nothing else", { ...built, operations: null }, built],
  [
    "correcting text that only the old provider took",
    { ...built, raid_config: '{"hardwareRAIDVolumes":[{"level":"1","x":1}]}' },
    built,
  ],
])("%s does nothing to the machine", async (_what, before, after) => {
  expect(await plan(before, after)).toMatchObject({ operations: ["update"] });
});

test("an unchanged node keeps Ironic's choice for an empty interface, and plans nothing", async () => {
  const planned = await plan({ ...built, power_interface: "redfish" }, { ...built, power_interface: "" });
  expect(planned).toMatchObject({ power_interface: "redfish", provision_state: "available", operations: ["enrol"] });
});

test("a RAID change made together with the upgrade is not swallowed", async () => {
  const { operations } = await plan({ ...built, operations: null }, { ...built, raid_config: volumes(200) });
  expect(operations).toContain("raid.create_configuration (erases all disks)");
});

test("warnings point at the old type's arguments", async () => {
  const deployed = { ...built, provision_state: "active" };
  expect((await plan(deployed, { ...built, raid_config: volumes(200) })).said).toMatchObject([
    { path: ["raid_config"], detail: expect.stringContaining("raid_revision belongs to ironic_node") },
  ]);
  expect(await plan(built, { ...built, raid_config: unknown })).toMatchObject({
    operations: unknown,
    said: [{ summary: "Node n may be erased", path: ["raid_config"] }],
  });
});

test.each([
  [{ raid_config: "{" }, ["error raid_config"]],
  [{ clean: true, raid_config: volumes(100), raid_interface: "no-raid" }, ["error raid_interface"]],
  [{ raid_config: volumes(100) }, ["warning raid_config"]],
  [{ bios_settings: "null", raid_config: "", target_power_state: "" }, []],
  [{ ports: [{ address: "52:54" }] }, ["error ports"]],
  [{ ports: [{ address: "52:54:00:00:00:01", pxe_enabled: "yes" }] }, ["error ports"]],
  [{ ports: [{ address: "" }, { address: "52:54:00:00:00:01", pxe_enabled: "" }] }, []],
  [{ ports: [{ address: unknown }], clean: unknown, raid_config: volumes(100), extra: unknown }, []],
  [{ target_power_state: "off" }, ["error target_power_state"]],
])("validating %j gives %j", (fields, expected) => {
  expect(validate(fields)).toEqual(expected);
});

test.each([
  { hardwareRAIDVolumes: [{ level: "5", name: "a", rotational: false, numberOfPhysicalDisks: 3, controller: "c" }] },
  { hardwareRAIDVolumes: [{ level: "1", sizeGibibytes: 0, controller: "c", physicalDisks: ["a", "b"] }] },
  { softwareRAIDVolumes: [{ level: "1", physicalDisks: [{ rotational: true }, { minSizeGigabytes: 9 }] }] },
  { hardwareRAIDVolumes: null, softwareRAIDVolumes: [] },
])("the raid block of %j means the same layout", (raid) => {
  expect(sameLayout(raidLayout(raidBlock(fromMetal3(raid))), fromMetal3(raid))).toBe(true);
});
