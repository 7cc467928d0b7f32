import type { DeploymentSchema } from "../../resources/deployment";
import { type Arguments, Expression, literal } from "./hcl";
import type { Host } from "./host";
import type { Variables } from "./variables";
import type { Field } from "./yaml";

interface Deployment {
  values: Arguments<DeploymentSchema>;
  deployInterface?: string;
}

/** What a BareMetalHost asks to have installed. */
export function readDeployment(
  spec: Field,
  host: Pick<Host, "name" | "namespace">,
  variables: Variables,
): Deployment | undefined {
  const [image, custom] = [spec.get("image"), spec.get("customDeploy")];
  const method = custom.get("method").text();
  const written = image.get("checksum").present ? image.get("url").requiredText() : image.get("url").text();
  const checksum = image.get("checksum").text();
  const algorithm = image.get("checksumType").oneOf("md5", "sha256", "sha512", "auto");
  const format = image.get("format").text();
  image.listUnread();
  custom.listUnread();
  if (!written && !method) return undefined;

  // The Secrets of a config drive hold keys and passwords, so none is copied, even when it is among the files.
  const secret = (key: string, kind: string) => {
    const name = spec.get(key).get("name").text();
    const namespace = spec.get(key).get("namespace").text() ?? host.namespace;
    return name ? variables.secret(kind, name, `${namespace}/${name}`, `The ${key} in the Secret ${name}.`) : undefined;
  };
  const decoded = (text?: Expression) => text && new Expression(`yamldecode(${text.code})`);
  const url = written ? variables.url(written, "image_url", host.name) : undefined;
  const steps = method && [{ interface: "deploy", step: method, priority: 80, args: {} }];
  const values: Deployment["values"] = {
    user_data: secret("userData", "user_data"),
    network_data: decoded(secret("networkData", "network_data")),
    metadata: decoded(secret("metaData", "metadata")),
    deploy_steps: steps ? new Expression(`jsonencode(${literal(steps)})`) : null,
  };
  if (url && format === "live-iso") {
    return { values: { ...values, instance_info: { boot_iso: url } }, deployInterface: "ramdisk" };
  }

  const sum = checksum && variables.url(checksum, "image_checksum", host.name);
  // A digest's length tells its algorithm. The URL of a checksum file may not.
  const named = sum && /^https?:/i.test(checksum) && algorithm?.startsWith("sha");
  return {
    values: {
      ...values,
      image: url ? { url, checksum: sum, format } : null,
      instance_info: named && algorithm ? { image_os_hash_algo: algorithm, image_os_hash_value: sum } : null,
    },
    deployInterface: method && "custom-agent",
  };
}
