import * as z from "zod";
import { checksumInfo, checkVif, type Deployment } from "../../../lib/ironic/model";
import { drain, httpUrl, jsonObject, oneOf, passes, previewFields, sharedObject, timeouts } from "../../common";
import type { Connection } from "../../connection";
import {
  block,
  bool,
  computed,
  dynamic,
  list,
  map,
  number,
  optional,
  required,
  string,
  type ConfigOf,
  type CreateArgs,
  type DraftStateOf,
  type PlanArgs,
  type StateOf,
  type UpdateArgs,
} from "../../plugin";
import { memberFields } from "./membership";
import { networkFields } from "./network";
import { parseDeploySteps } from "./request";

const image = {
  url: required(string(z.string().min(1)), "URL of the disk image, or its Glance ID."),
  checksum: optional(string(passes(checksumInfo)), "MD5, SHA-256 or SHA-512 digest, or the URL of a checksum file."),
  format: optional(string(), "Disk format, such as `qcow2` or `raw`."),
  verify: optional(
    bool(),
    "`false` stops the provider from fetching the image and its checksum file, to check them before an erase.",
  ),
  live_iso: optional(bool(), "Boots the image as an ISO, and writes nothing to the disks. Ironic checks no checksum."),
};

const rescue = {
  password_wo: required(
    string(z.string().regex(/\S/, "Ironic takes no blank password")),
    "Password for logging in to the ramdisk. It is kept out of plan and state.",
    { sensitive: true, writeOnly: true },
  ),
  password_wo_version: optional(number(z.int()), "Change it to boot the ramdisk again with the current `password_wo`."),
};

const headers = z.record(
  z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/),
  z
    .string()
    .regex(/^[\t -~]*$/, "A header's value is one line of ASCII text")
    .nullable(),
);

/** What the resource handles itself. Any other field needs a row in `DEPLOYMENT_FIELDS`, and each row needs a field. */
type OwnField =
  | ("id" | "node_uuid" | "rescue" | "drain" | "on_change" | "on_destroy" | "timeouts")
  | `user_data_${"wo" | "wo_version" | "url" | "url_ca_cert" | "url_headers" | "url_insecure"}`
  | ("addresses" | "pending" | "provision_state" | "last_error" | "system_id" | keyof typeof previewFields);

export const deploymentSchema = {
  id: computed(string(), "UUID of the node.", { notNull: true }),
  node_uuid: required(
    string(z.string().min(1)),
    "UUID or name of the node to install on. Another node needs `on_change` or `rollout`.",
  ),
  name: optional(string(), "A label, kept as `instance_info.display_name`."),
  image: block(image, "The image to write, or to boot."),
  instance_info: optional(
    dynamic(sharedObject),
    "Further keys of `instance_info`. They win over what `image` implies.",
  ),
  deploy_steps: optional(string(passes(parseDeploySteps)), "Extra deploy steps, as JSON text. Needs API 1.69."),

  ...networkFields,
  user_data: optional(string(), "User data for the config drive. It is stored in the state.", { sensitive: true }),
  user_data_wo: optional(string(), "User data, kept out of plan and state.", { sensitive: true, writeOnly: true }),
  user_data_wo_version: optional(number(z.int()), "Change it when `user_data_wo` changes, since that is not compared."),
  user_data_url: optional(string(httpUrl), "Where to fetch user data from, at deployment. Wins over `user_data`."),
  user_data_url_ca_cert: optional(string(), "CA certificate for `user_data_url`: PEM, or PEM in base64."),
  user_data_url_headers: optional(map(string(), headers), "Headers to send to `user_data_url`.", { sensitive: true }),
  user_data_url_insecure: optional(bool(), "Accepts any certificate from `user_data_url`."),
  metadata: optional(dynamic(jsonObject), "Metadata for the config drive."),
  network_data: optional(dynamic(jsonObject), "Network data for the config drive, in place of `network`."),
  vendor_data: optional(dynamic(jsonObject), "Vendor data for the config drive. Needs API 1.59."),

  vifs: optional(
    list(string(passes(checkVif))),
    "IDs of all the Neutron ports to attach, in order. They change without a reboot. Absent: they are left alone.",
  ),
  rescue: block(rescue, "Stops the system and boots the rescue ramdisk. Remove the block to boot the system again."),
  protected: optional(bool(), "Makes Ironic, and this provider, refuse to undeploy or rebuild the node."),
  on_change: optional(
    string(oneOf("rebuild_for_image", "rebuild", "reinstall")),
    "What an edit may erase. With `rebuild_for_image`, a new image overwrites the root disk, and first-boot settings " +
      "wait for it. With `rebuild`, either overwrites the root disk. With `reinstall`, either cleans all disks. " +
      "Without it, such an edit is an error, except that `rollout` takes a new image as `rebuild` does.",
  ),
  ...memberFields,
  drain,
  on_destroy: optional(
    string(oneOf("undeploy", "keep")),
    "`undeploy` erases the system. `keep` leaves it running, and is the default after import.",
    { computed: true },
  ),
  timeouts,

  pending: computed(list(string()), "The first-boot settings that have changed, and wait for the next installation."),
  provision_state: computed(string(), "Ironic's provision state.", { volatile: true }),
  last_error: computed(string(), "Ironic's last error.", { volatile: true }),
  system_id: computed(string(), "Tells this system from any other that the node may carry. Its form may change.", {
    volatile: true,
  }),
  ...previewFields,
} satisfies Record<keyof Deployment | OwnField, unknown>;

export type DeploymentSchema = typeof deploymentSchema;
export type DeploymentConfig = ConfigOf<DeploymentSchema>;
export type DeploymentState = StateOf<DeploymentSchema>;
export type DeploymentDraftState = DraftStateOf<DeploymentSchema>;
export type DeploymentPlanArgs = PlanArgs<DeploymentSchema, Connection>;
export type DeploymentCreateArgs = CreateArgs<DeploymentSchema, Connection>;
export type DeploymentUpdateArgs = UpdateArgs<DeploymentSchema, Connection>;
