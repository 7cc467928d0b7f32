import * as z from "zod";
import { expecting, fields, parseInput } from "../input";
import { show, throwInvalid } from "../problem";
import type { AllocationRequest } from "./engine";
import { type Deployment, type NodeSettings, perPlainField } from "./model";
import type { NodeRequest } from "./planner";

// JavaScript has no compiler to catch a misspelt key, and ignoring one such as `automated_clean` could erase a disk.
// Values are checked where they are used. `satisfies` keeps these keys in step with the types.

type Shape<T> = Record<keyof T, z.ZodType>;
const any = z.unknown().optional();
const flag = z.boolean(expecting("true or false")).optional();
const oneOf = (...values: string[]) => z.enum(values, expecting(values.map(show).join(", "))).optional();
const passed = <const Key extends string>(...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, any])) as Record<Key, typeof any>;

const settings = fields({
  ...perPlainField(({ input }) => input.optional()),
  ...passed("driver_info", "traits", "ports", "root_device", "properties", "extra", "maintenance_reason"),
  bmc: fields({
    ...passed("username", "password", "verifyCa"),
    address: z.string(expecting("the BMC's address")),
  } satisfies Shape<NonNullable<NodeSettings["bmc"]>>).optional(),
  boot_mode: oneOf("uefi", "bios"),
  secure_boot: flag,
  maintenance: flag,
} satisfies Shape<NodeSettings>).optional();

const adoption = {
  settings,
  previous: settings,
  ...passed("bios", "firmware", "steps"),
  inspect: oneOf("once", "again"),
  power: oneOf("power on", "power off"),
  allowReboot: flag,
};

const schemas = {
  adoption: fields(adoption),
  node: fields({
    ...adoption,
    raid: any,
    state: oneOf("enroll", "manageable", "available", "adopted"),
  } satisfies Shape<NodeRequest>),
  deployment: fields({
    ...passed("name", "instance_info", "user_data", "metadata", "network_data", "vendor_data", "deploy_steps"),
    image: fields({
      url: z.string(expecting("the image's URL")),
      verify: flag,
      ...passed("checksum", "format"),
    }).optional(),
    protected: flag,
  } satisfies Shape<Deployment>),
  allocation: fields(
    passed(
      "name",
      "resource_class",
      "traits",
      "candidate_nodes",
      "owner",
      "extra",
      "node",
    ) satisfies Shape<AllocationRequest>,
  ),
};

/** Returns the request as it is, or throws `InvalidInputError`. */
export function checkedInput<T>(kind: keyof typeof schemas, request: T): T {
  parseInput<unknown>(schemas[kind], request);
  return request;
}

export function checkedIdent(value: unknown): string {
  return typeof value === "string" ? value : throwInvalid([], `Expected a UUID or name, and got ${typeof value}.`);
}
