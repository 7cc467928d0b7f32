import type { SecretReference } from "../hosts";
import { textOf, type Field } from "./field";
import type { Credentials } from "./machine-fields";
import { readYaml } from "./yaml";

export const kindOf = (object: Field) => object.get("kind").requiredText() ?? "";

export function identityOf(object: Field): SecretReference {
  const metadata = object.get("metadata");
  return { name: metadata.get("name").requiredText() ?? "", namespace: metadata.get("namespace").text() };
}

/** Kubernetes objects of one kind, to be found by name. */
export class Objects {
  readonly #byName = new Map<string, Map<string, Field>>();
  readonly #unused: Set<Field>;

  constructor(objects: Field[]) {
    this.#unused = new Set(objects);
    for (const object of objects) {
      const { name, namespace = "" } = identityOf(object);
      this.#byName.set(name, (this.#byName.get(name) ?? new Map<string, Field>()).set(namespace, object));
    }
  }

  /** The objects that a reference may mean, the closest first. Either side may leave its namespace to kubectl. */
  named({ name, namespace = "" }: SecretReference): Field[] {
    const byNamespace = this.#byName.get(name);
    const only = namespace === "" && byNamespace?.size === 1 ? [...byNamespace.values()] : [];
    const found = [byNamespace?.get(namespace), byNamespace?.get(""), ...only].filter((object) => object !== undefined);
    for (const object of found) this.#unused.delete(object);
    return found;
  }

  unused(): Field[] {
    return [...this.#unused];
  }
}

export function credentialsOf(secret: Field): Credentials {
  return { username: valueIn(secret, "username")?.trim(), password: valueIn(secret, "password")?.trim() };
}

function valueIn(secret: Field, key: string): string | undefined {
  const plain = textOf(secret.get("stringData").get(key).value);
  if (plain !== undefined) return plain;
  const field = secret.get("data").get(key);
  const encoded = textOf(field.value)?.replace(/\s/g, "") ?? "";
  const decoded = Buffer.from(encoded, "base64").toString();
  if (key !== "password" && Buffer.from(decoded).toString("base64") !== encoded) {
    return field.fault("is not base64. Encode it, or move it to stringData.");
  }
  return decoded.trim() ? decoded : undefined;
}

/** The credentials of a BMC, or the Secret that none of the files has them in. */
export function bmcSecret(bmc: Field, namespace: string | undefined, secrets: Objects) {
  const name = bmc.get("credentialsName").text();
  const reference = name ? { name, namespace } : undefined;
  const found = (reference ? secrets.named(reference) : []).map(credentialsOf).find(({ username }) => username);
  return { credentials: found ?? {}, missing: found ? undefined : reference };
}

/** The ramdisk's network: a Secret with network data, or else OpenShift's NMState. The system gets it too, unless it has its own. */
export function ramdiskNetwork(
  spec: Field,
  namespace: string | undefined,
  secrets: Objects,
): { secret?: SecretReference; nmstate?: Field | undefined } {
  const field = spec.get("preprovisioningNetworkDataName");
  const name = field.text();
  if (!name) return {};
  const [secret] = secrets.named({ name, namespace });
  const has = (key: string) => ["data", "stringData"].some((part) => secret?.get(part).has(key));
  if (!secret || has("networkData")) return { secret: { name, namespace } };
  if (!has("nmstate")) return field.fault("names a Secret that has neither networkData nor nmstate. Add one.") ?? {};
  const file = `${secret.place.file}, nmstate of the Secret ${name}`;
  return { nmstate: readYaml(file, valueIn(secret, "nmstate") ?? "", secret.report)[0] };
}
