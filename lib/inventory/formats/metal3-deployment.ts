import type { Deployment } from "../../ironic/model";
import { withoutBlanks } from "../../json";
import type { HostSecrets } from "../hosts";
import type { Field } from "./field";

interface Installation {
  system: Deployment;
  deployInterface?: string;
}

const CHECKSUM_OF_OCI =
  "An oci:// image has a checksum, but Ironic takes the registry's. To pin the image, name it by its digest.";

/** What a BareMetalHost asks to have installed. */
export function readDeployment(spec: Field): Installation | undefined {
  const [image, custom] = [spec.get("image"), spec.get("customDeploy")];
  const method = custom.get("method").text();
  const url = image.get("checksum").present ? image.get("url").requiredText() : image.get("url").text();
  const checksum = image.get("checksum").text();
  const algorithm = image.get("checksumType").oneOf("md5", "sha256", "sha512", "auto");
  const format = image.get("format").text();
  image.listUnread();
  custom.listUnread();
  if (!url && !method) return undefined;

  if (checksum && url?.startsWith("oci://")) image.get("checksum").note(CHECKSUM_OF_OCI);

  const deploy_steps = method ? [{ interface: "deploy", step: method, priority: 80, args: {} }] : undefined;
  if (url && format === "live-iso") {
    return { system: { deploy_steps, instance_info: { boot_iso: url } }, deployInterface: "ramdisk" };
  }

  // A digest's length tells its algorithm. The URL of a checksum file may not.
  const namesAlgorithm = checksum && /^https?:/i.test(checksum) && algorithm?.startsWith("sha");
  const system = {
    deploy_steps,
    image: url ? { url, checksum, format } : undefined,
    instance_info:
      namesAlgorithm && algorithm ? { image_os_hash_algo: algorithm, image_os_hash_value: checksum } : undefined,
  };
  return { system, deployInterface: method && "custom-agent" };
}

/** The Secrets of a config drive hold keys and passwords, so none is copied, even when it is among the files. */
export function driveSecrets(spec: Field, hostNamespace: string | undefined): HostSecrets {
  const secret = (key: string) => {
    const name = spec.get(key).get("name").text();
    const namespace = spec.get(key).get("namespace").text() ?? hostNamespace;
    return name ? { name, namespace } : undefined;
  };
  return { user_data: secret("userData"), network_data: secret("networkData"), metadata: secret("metaData") };
}

/** What Metal3 puts on every config drive. User data often refers to it. */
export function defaultMetadata(metadata: Field, hostname: string | undefined): Record<string, string> {
  const name = metadata.get("name").text();
  return withoutBlanks({
    name: hostname ?? name,
    "local-hostname": hostname ?? name,
    local_hostname: hostname ?? name,
    "metal3-name": name,
    "metal3-namespace": metadata.get("namespace").text(),
    uuid: metadata.get("uid").text(),
  });
}
