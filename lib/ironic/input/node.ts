import * as z from "zod";
import { firmwareImages, parseBios } from "../../bios";
import { throwInvalid } from "../../problem";
import { planRaid, conditionsOf, type RaidLayout } from "../../raid";
import { checkEnrolment } from "../engine";
import {
  bmcSettings,
  checked,
  flag,
  jsonMap,
  listOf,
  macOf,
  object,
  oneOf,
  passing,
  perPlainField,
  step,
  text,
  toRecord,
  traitName,
  wanting,
  type Bmc,
  type NodeSettings,
  type PortSettings,
  type Shape,
} from "../model";
import type { NodeRequest } from "../planner";

const bmcFields = object({
  address: z.string(wanting("the BMC's address")),
  username: text.optional(),
  password: text.optional(),
  verifyCa: z.union([z.boolean(), z.string()], wanting("true, false or a path")).optional(),
} satisfies Shape<Bmc>);
const bmc = bmcFields.pipe(passing<z.output<typeof bmcFields>>(bmcSettings));

const port = object({
  address: text.pipe(passing((address: string) => macOf({ address }))),
  name: text.optional(),
  pxe_enabled: flag.optional(),
  is_smartnic: flag.optional(),
  physical_network: text.optional(),
  portgroup_uuid: text.optional(),
  local_link_connection: jsonMap.optional(),
  extra: jsonMap.optional(),
} satisfies Shape<PortSettings>);

const settings = {
  ...perPlainField(({ input }) => input.optional()),
  network_data: jsonMap.optional(),
  bmc: bmc.optional(),
  serial: text.optional(),
  driver_info: jsonMap.optional(),
  fast_track: flag.optional(),
  traits: listOf(text.pipe(traitName)).optional(),
  ports: listOf(port).optional(),
  boot_mode: oneOf("uefi", "bios").optional(),
  secure_boot: flag.optional(),
  root_device: jsonMap.pipe(passing<unknown>((hints) => conditionsOf(hints as NodeSettings["root_device"]))).optional(),
  properties: jsonMap.optional(),
  extra: jsonMap.optional(),
  maintenance: flag.optional(),
  maintenance_reason: text.optional(),
} satisfies Shape<NodeSettings>;

const adoption = {
  settings: object(settings).optional(),
  // Hints that were wrong must not stand in the way of their correction.
  previous: object({ ...settings, root_device: jsonMap.optional() }).optional(),
  bios: jsonMap.pipe(passing<unknown>((bios) => parseBios(bios as NodeRequest["bios"]))).optional(),
  firmware: passing(firmwareImages).optional(),
  steps: listOf(step({ args: jsonMap.nullish() })).optional(),
  inspect: oneOf("once", "again").optional(),
  power: oneOf("power on", "power off", "soft power off").optional(),
  allowReboot: flag.optional(),
};

const change = {
  ...adoption,
  overwrite: flag.optional(),
  raid: jsonMap.pipe(passing<unknown>((layout) => planRaid(layout as RaidLayout))).optional(),
  state: oneOf("enroll", "manageable", "available", "adopted").optional(),
} satisfies Shape<NodeRequest>;

const NOT_A_STATE = 'This would be done again at each call. Do it with "configure".';

const schemas = {
  adoption: object(adoption),
  change: object(change),
  repeatable: object({
    ...change,
    steps: z.tuple([], NOT_A_STATE).optional(),
    inspect: oneOf("once", "again")
      .refine((when) => when === "once", NOT_A_STATE)
      .optional(),
  }),
};

export function checkedChange(request: NodeRequest): NodeRequest {
  return checked(schemas.change, request);
}

export function checkedEnrolment(request: NodeRequest): NodeRequest {
  return forNewNode(checkedChange(request));
}

export function checkedAdoption(request: NodeRequest): NodeRequest {
  return forNewNode(checked(schemas.adoption, request));
}

/** For an enrolment that may be repeated, and so must be able to find its node again. */
export function nameToEnsure(request: NodeRequest): string {
  const name = forNewNode(checked(schemas.repeatable, request)).settings?.name;
  return name || throwInvalid(["settings", "name"], "A name is required, to find the node again.");
}

function forNewNode(request: NodeRequest): NodeRequest {
  if (!toRecord(request.settings ?? undefined).fields.driver) {
    throwInvalid(["settings"], "A node needs a BMC address or a driver.");
  }
  checkEnrolment({ ...request, kind: "node", effects: "unchecked" });
  return request;
}
