import { stringify } from "lossless-json";
import { type JsonObject } from "../../../json";
import { networkData, resolverScript, settledNetwork, systemFiles } from "../../../network";
import { throwInvalid } from "../../../problem";
import type { ConfigDrive } from "../wire/requests";
import { configDriveOf, type Deployment } from "./deployment";
import { parseHostname, parseSshKeys } from "./host-metadata";
import { ignitionIn, unpackedUserData, wrappedIgnition } from "./user-data";

// The config drive as it is sent. Fingerprints are taken of what the user wrote, so this may get better at any time.

/** The kernel's limit. */
const LONGEST_HOSTNAME = 64;

/** Throws `InvalidInputError` on settings that the system could not start with. */
export function driveToSend(system: Deployment): ConfigDrive | undefined {
  const written = configDriveOf(system);
  if (!written) return undefined;
  const hostname = system.hostname ? parseHostname(system.hostname) : undefined;
  if (hostname && hostname.length > LONGEST_HOSTNAME) {
    throwInvalid(
      ["hostname"],
      `The host name has ${hostname.length} characters, and Linux allows ${LONGEST_HOSTNAME}. Shorten it.`,
    );
  }
  return {
    user_data: written.user_data && userDataFor(system, written.user_data, hostname),
    // Glean reads `name`, for which Ironic would give the node's.
    meta_data: hostname ? { name: hostname, ...written.meta_data } : written.meta_data,
    network_data: networkData(system.network) ?? written.network_data,
    vendor_data: withResolver(system, written.vendor_data),
  };
}

/** A system with Ignition reads nothing else from the drive, so the host name, the keys and the network go in there. */
function userDataFor({ network, ssh_authorized_keys }: Deployment, written: string, hostname: string | undefined) {
  // The library's callers may give a JSON document as an object.
  const given = typeof written === "string" ? unpackedUserData(written) : written;
  const text = typeof given === "string" ? given : (stringify(given) ?? "");
  const [ignition, settled] = [ignitionIn(text), settledNetwork(network)];
  if (ignition && ignition.major < 3 && settled) {
    throwInvalid(
      ["user_data"],
      "A network can only be added to an Ignition config of version 3. Convert it, or write the network into it.",
    );
  }
  const files = [
    ...(hostname ? [{ path: "/etc/hostname", mode: 0o644, text: `${hostname}\n` }] : []),
    ...(settled ? systemFiles(settled) : []),
  ];
  const keys = [...new Set(ssh_authorized_keys?.flatMap(parseSshKeys))];
  return ignition?.major === 3 && files.length + keys.length > 0 ? wrappedIgnition(text, ignition, files, keys) : given;
}

/** cloud-init takes each item under its key of the vendor data as it takes user data. */
function withResolver({ network }: Deployment, vendorData: JsonObject | undefined): JsonObject | undefined {
  const settled = settledNetwork(network);
  const script = settled && resolverScript(settled);
  return script ? { ...vendorData, "cloud-init": [script, ...[vendorData?.["cloud-init"] ?? []].flat()] } : vendorData;
}
