import old from "../../fixtures/legacy/schema.json";
import { defaultSource } from "../../../scripts/setup/provider";
import { type Json, workspace } from "../support";

test("every argument of the old provider is accepted, and every attribute can be read", async () => {
  const { stdout } = await workspace().run(["providers", "schema", "-json"]);
  const ours = JSON.parse(stdout).provider_schemas[defaultSource];
  const blocks = (schema: Json): Json => ({
    provider: schema.provider,
    ...schema.resource_schemas,
    ...Object.fromEntries(Object.entries(schema.data_source_schemas).map(([name, value]) => [`data.${name}`, value])),
  });

  const faults = Object.entries<Json>(blocks(old)).flatMap(([type, { block }]) => {
    const { attributes = {}, block_types = {} } = blocks(ours)[type]?.block ?? {};
    const demanded = [...Object.entries<Json>(attributes), ...Object.entries<Json>(block_types)]
      .filter(([name, { required, min_items }]) => (required || min_items) && !block.attributes[name]?.required)
      .map(([name]) => `${type}.${name} is now required`);
    const changed = Object.entries<Json>(block.attributes).flatMap(([name, was]) => {
      const now = attributes[name];
      // The Go SDK lists every `id` as optional.
      const settable = name !== "id" && (was.optional || was.required);
      const checks = {
        "has another type": now?.type !== "dynamic" && JSON.stringify(now?.type) !== JSON.stringify(was.type),
        "cannot be set": settable && !now?.optional && !now?.required,
        "is not filled in": was.computed && !now?.computed,
        "is not sensitive": was.sensitive && !now?.sensitive,
        "cannot be read": now?.write_only,
      };
      return Object.entries(checks).flatMap(([fault, found]) => (found ? `${type}.${name} ${fault}` : []));
    });
    return [...demanded, ...changed];
  });
  expect(Object.keys(blocks(old))).toHaveLength(6);
  expect(faults).toEqual([]);
});
