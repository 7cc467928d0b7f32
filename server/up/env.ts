import { shellWord } from "../host";
import type { IronicAddress } from "../ironic";
import type { Folder } from "./folder";
import { caFileOf, USERNAME } from "./ironic";

/** What the provider and a configuration need in order to use the site. */
export function variablesOf(folder: Folder, api: IronicAddress, imagesUrl: string, isNewDatabase: boolean) {
  const { password, bmcPassword, virtualMachines = 0 } = folder.record;
  return {
    IRONIC_ENDPOINT: api.url,
    IRONIC_AUTH_STRATEGY: "http_basic",
    IRONIC_HTTP_BASIC_USERNAME: USERNAME,
    IRONIC_HTTP_BASIC_PASSWORD: password,
    ...(api.tls && { IRONIC_CA_CERT: caFileOf(folder) }),
    IRONIC_FAST_TRACK: "true",
    // A state that is older than the database names machines of which this Ironic cannot know.
    ...(isNewDatabase && { IRONIC_RESTORE: "true" }),
    TF_VAR_images_url: imagesUrl,
    ...(virtualMachines > 0 && { TF_VAR_bmc_password: bmcPassword }),
  };
}

/** A kill leaves the file behind. The lock is then free, and the file says so to the shell that reads it. */
export function envFileOf(folder: Folder, variables: Record<string, string>): string {
  const complaint = shellWord(`up is not running in ${folder.root}. Start it, and read this file again.`);
  return [
    `if flock --shared --nonblock ${shellWord(folder.dataPath("lock"))} true 2>/dev/null; then printf '%s\\n' ${complaint} >&2; return 1; fi`,
    ...Object.entries(variables).map(([name, value]) => `export ${name}=${shellWord(value)}`),
    "",
  ].join("\n");
}
