import * as z from "zod";
import { planBios } from "../../lib/bios";
import { expecting, fields, parseInput } from "../../lib/input";
import { biosSettingReply } from "../../lib/ironic/model";
import { throwInvalid } from "../../lib/problem";
import { validateHints } from "../../lib/raid";
import { dynamic, type Json, object, providerFunction, string } from "../plugin";
import { reading } from "./argument";
import { planWrittenRaid, readBios, readHints } from "./spellings";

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
      validateHints(hints);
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
