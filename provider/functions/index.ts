import { planBios } from "../../lib/bios";
import { expecting, fields, parseInput } from "../../lib/input";
import { biosSettingReply, bmcSettings, perInterface } from "../../lib/ironic/model";
import type { Json } from "../../lib/json";
import { ifInvalid, InvalidInputError, throwInvalid, under, type Path } from "../../lib/problem";
import { rootDeviceFromMetal3, conditionsOf } from "../../lib/raid";
import { DiagnosticError, dynamic, map, object, providerFunction, string } from "../plugin";
import { planWrittenRaid, readBios, readHints } from "./spellings";
import * as z from "zod";

/** Runs `work`, and reports its complaints as faults of the parameter, at `path` inside it. */
function reading<T>(parameter: string, path: Path, work: () => T): T {
  return ifInvalid(work, ({ problems }) => {
    throw new DiagnosticError(new InvalidInputError(under(path, problems)).message, undefined, [parameter]);
  });
}

export const bmc = providerFunction({
  name: "bmc",
  summary: "Turns a BMC address into driver settings.",
  description:
    "Returns the `driver`, `driver_info` and `*_interface` values that a node's `bmc` block would set for this " +
    "address. An interface that the address leaves to the server is null. Credentials are not included.",
  parameters: [
    {
      name: "address",
      type: string(),
      description: "Such as `redfish-virtualmedia://bmc.example/redfish/v1/Systems/1` or `ipmi://192.0.2.1`.",
    },
  ],
  returns: object({ driver: string(), driver_info: dynamic(), ...perInterface(() => string()) }),
  call({ args }) {
    const { driver, driverInfo, interfaces } = reading("address", [], () => bmcSettings(args));
    const implied: Partial<Record<string, string>> = interfaces;
    return {
      driver,
      driver_info: driverInfo,
      ...perInterface((field) => implied[field.replace("_interface", "")] ?? null),
    };
  },
});

export const rootDevice = providerFunction({
  name: "root_device",
  summary: "Turns Metal3's root device hints into Ironic's.",
  description:
    "Takes the `rootDeviceHints` of a Metal3 host, and returns hints for a node's `root_device`. " +
    'So `{ minSizeGigabytes = 100 }` gives `{ size = ">= 100" }`. Null, or no hint, gives an empty map.',
  // A map of text takes any object of hints, and unlike a dynamic parameter it takes a bare null in every CLI.
  parameters: [{ name: "hints", type: map(string()), description: "Under Metal3's names.", nullable: true }],
  returns: map(string()),
  call({ args: { hints } }) {
    const flag = /^(true|false)$/i.exec(hints?.rotational ?? "")?.[0].toLowerCase();
    const typed = { ...hints, ...(flag && { rotational: flag === "true" }) };
    const converted = reading("hints", [], () => rootDeviceFromMetal3(typed)) ?? {};
    return Object.fromEntries(Object.entries(converted).map(([hint, value]) => [hint, String(value)]));
  },
});

const hardwareSchema = fields({
  raid: z.unknown().optional(),
  bios: z.unknown().optional(),
  root_device: z.unknown().optional(),
  raid_interface: z.string(expecting('a RAID interface, such as "redfish"')).optional(),
  bios_attributes: z.array(biosSettingReply, expecting("the attributes of an ironic_bios data source")).optional(),
});

export const cleanSteps = providerFunction({
  name: "clean_steps",
  summary: "Turns RAID and BIOS settings into Ironic's clean steps.",
  description:
    "Returns the `steps` that `ironic_node` would run on a new machine, BIOS first, each with `interface`, `step` " +
    "and `args`. With them come the `target_raid_config` and the `raid_interface` that the node must have before " +
    "the RAID steps run. **RAID steps erase disks.**",
  // One object, since OpenTofu does not call a function that is given a bare null for a dynamic parameter.
  parameters: [
    {
      name: "hardware",
      type: dynamic(),
      description:
        "An object whose keys may each be null or left out. `raid`, `bios` and `root_device` are written as in " +
        "`ironic_node` or as in Metal3, as values or JSON text. `raid_interface` is the node's, to check the layout " +
        "against. `bios_attributes` takes the `attributes` of `ironic_bios`: settings are then checked, those that " +
        "already hold are left out, and `virtualization`, `smt` and `sriov` can be used.",
    },
  ],
  returns: object({ steps: dynamic(), target_raid_config: dynamic(), raid_interface: string() }),
  call({ args }) {
    const wanted = reading("hardware", [], () => parseInput(hardwareSchema, args.hardware));
    const rootDevice = reading("hardware", ["root_device"], () => {
      const hints = readHints(wanted.root_device);
      conditionsOf(hints);
      return hints;
    });
    const raid = reading("hardware", ["raid"], () =>
      planWrittenRaid(wanted.raid, { raidInterface: wanted.raid_interface, rootDevice }),
    );
    const bios = reading("hardware", ["bios"], () => {
      const request = readBios(wanted.bios);
      if (!wanted.bios_attributes && (request?.virtualization ?? request?.smt ?? request?.sriov ?? null) !== null) {
        throwInvalid(
          [],
          "Vendors name virtualization, SMT and SR-IOV differently. Give bios_attributes, or use settings.",
        );
      }
      return planBios(request, { current: wanted.bios_attributes });
    });
    const asJson = (value: unknown) => value as Json;
    return {
      steps: asJson([...bios.steps, ...raid.steps].map((step) => ({ ...step, args: step.args ?? {} }))),
      target_raid_config: asJson(raid.logicalDisks.length > 0 ? { logical_disks: raid.logicalDisks } : {}),
      raid_interface: raid.raidInterface ?? null,
    };
  },
});
