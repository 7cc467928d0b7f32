import type { Deployment } from "../../ironic/model";
import type { HostSecrets } from "../hosts";
import type { Field } from "./yaml";

interface Installation {
  system: Deployment;
  secrets: HostSecrets;
  deployInterface?: string;
}

/** What a BareMetalHost in this namespace asks to have installed. */
export function readDeployment(spec: Field, hostNamespace: string | undefined): Installation | undefined {
  const [image, custom] = [spec.get("image"), spec.get("customDeploy")];
  const method = custom.get("method").text();
  const url = image.get("checksum").present ? image.get("url").requiredText() : image.get("url").text();
  const checksum = image.get("checksum").text();
  const algorithm = image.get("checksumType").oneOf("md5", "sha256", "sha512", "auto");
  const format = image.get("format").text();
  image.listUnread();
  custom.listUnread();
  if (!url && !method) return undefined;

  // The Secrets of a config drive hold keys and passwords, so none is copied, even when it is among the files.
  const secret = (key: string) => {
    const name = spec.get(key).get("name").text();
    const namespace = spec.get(key).get("namespace").text() ?? hostNamespace;
    return name ? { name, namespace } : undefined;
  };
  const secrets = { user_data: secret("userData"), network_data: secret("networkData"), metadata: secret("metaData") };
  const deploy_steps = method ? [{ interface: "deploy", step: method, priority: 80, args: {} }] : undefined;
  if (url && format === "live-iso") {
    return { system: { deploy_steps, instance_info: { boot_iso: url } }, secrets, deployInterface: "ramdisk" };
  }

  // A digest's length tells its algorithm. The URL of a checksum file may not.
  const namesAlgorithm = checksum && /^https?:/i.test(checksum) && algorithm?.startsWith("sha");
  const system = {
    deploy_steps,
    image: url ? { url, checksum, format } : undefined,
    instance_info:
      namesAlgorithm && algorithm ? { image_os_hash_algo: algorithm, image_os_hash_value: checksum } : undefined,
  };
  return { system, secrets, deployInterface: method && "custom-agent" };
}
