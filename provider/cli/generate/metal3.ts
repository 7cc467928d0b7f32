import { fromMetal3 as biosFromMetal3 } from "../../../lib/bios";
import { bmcSettings } from "../../../lib/ironic/model";
import { isObject, type JsonObject } from "../../../lib/json";
import { fromMetal3 as raidFromMetal3, type HardwareVolume, type SoftwareVolume } from "../../../lib/raid";
import { asTextMap } from "../../common";
import type { Expression } from "./hcl";
import type { Host } from "./host";
import { machineFields } from "./machine-fields";
import { readDeployment } from "./metal3-deployment";
import type { Report } from "./report";
import type { Variables } from "./variables";
import type { Field } from "./yaml";

export const isManifest = ({ value }: Field) => isObject(value) && "kind" in value;

/** The BareMetalHosts among these Kubernetes objects. Their Secrets may come from any of the files. */
export function readManifests(documents: Field[], variables: Variables, report: Report): Host[] {
  const kindOf = (object: Field) => object.get("kind").requiredText();
  const objects = documents.flatMap((object) => (/List$/.test(kindOf(object) ?? "") ? itemsOf(object) : [object]));
  const usernames = new Map<string, string | undefined>();
  const hosts: Field[] = [];
  for (const object of objects) {
    const kind = kindOf(object);
    if (kind === "BareMetalHost") hosts.push(object);
    else if (kind === "Secret") {
      const { namespace = "", name } = identityOf(object);
      usernames.set(`${namespace}/${name}`, credential(object, "username"));
      report.hide(credential(object, "password"));
    } else report.note(object.place, `No equivalent, left out: objects of kind ${kind}`);
  }

  return hosts.flatMap((object) => {
    const { namespace = "" } = identityOf(object);
    const bmc = object.get("spec").get("bmc");
    if (!bmc.get("address").present && !bmc.get("credentialsName").present) {
      report.note(object.place, `The host ${identityOf(object).name} has no spec.bmc.address, and is left out.`);
      return [];
    }
    const secret = bmc.get("credentialsName").text();
    // Either may leave its namespace to kubectl.
    const known = usernames.get(`${namespace}/${secret}`) ?? usernames.get(`/${secret}`);
    const inAny = () => [...usernames].filter(([key]) => !namespace && key.endsWith(`/${secret}`));
    const found = known ?? (inAny().length === 1 ? inAny()[0]?.[1] : undefined);
    if (secret && !found)
      report.note(bmc.place, `No file has a user name in the Secret ${secret}, so it is a variable.`);
    const asked = (name: string) =>
      variables.secret("username", name, `${namespace}/${name}`, `The user name in the Secret ${name}.`);
    return [readHost(object, found ?? (secret && asked(secret)), variables, report)];
  });
}

const itemsOf = (list: Field) => list.get("items").items();

function identityOf(object: Field) {
  const metadata = object.get("metadata");
  return { name: metadata.get("name").requiredText() ?? "", namespace: metadata.get("namespace").text() };
}

function credential(secret: Field, key: string): string | undefined {
  const plain = secret.get("stringData").get(key).value;
  if (typeof plain === "string") return plain.trim();
  const field = secret.get("data").get(key);
  const encoded = typeof field.value === "string" ? field.value.replace(/\s/g, "") : "";
  const decoded = Buffer.from(encoded, "base64").toString();
  if (key === "username" && Buffer.from(decoded).toString("base64") !== encoded) {
    return field.fault("is not base64. Encode it, or move it to stringData.");
  }
  return decoded.trim() || undefined;
}

function readHost(object: Field, username: string | Expression | undefined, variables: Variables, report: Report) {
  const identity = identityOf(object);
  const [metadata, spec] = [object.get("metadata"), object.get("spec")];
  const machine = machineFields(spec, username, report);
  const online = spec.get("online").flag();
  const inspection = [spec.get("inspectionMode"), metadata.get("annotations").get("inspect.metal3.io")];
  const running = whyRunning(object);
  const wanted = readDeployment(spec, identity, variables);
  if (wanted && online === false && !running) {
    report.note(
      spec.get("online").place,
      "Metal3 does not provision a host that is offline, so its image is left out.",
    );
  }
  const deployment = online === false && !running ? undefined : wanted;

  const host: Host = {
    ...identity,
    ...machine,
    node: {
      ...machine.node,
      description: spec.get("description").text(),
      deploy_interface: deployment?.deployInterface,
      raid: raidBlock(spec.get("raid"), machine.bmc.address, report),
      bios: spec.get("firmware").read(biosFromMetal3) as Host["node"]["bios"],
      inspect: !inspection.some((field) => field.text() === "disabled") || null,
      automated_clean: spec.get("automatedCleaningMode").oneOf("metadata", "disabled") === "disabled" ? false : null,
      target_power_state: online === undefined || (online && deployment) ? null : online ? "power on" : "power off",
    },
    deployment: deployment?.values,
    running,
    place: object.place,
    places: { ...machine.places, raid: spec.get("raid").place, image: spec.get("image").place },
  };
  for (const key of ["apiVersion", "status"]) object.get(key);
  // What the API server adds says nothing about the machine.
  for (const key of ["creationTimestamp", "finalizers", "generation", "resourceVersion", "uid"]) metadata.get(key);
  for (const field of [object, metadata, metadata.get("annotations"), spec, spec.get("bmc")]) field.listUnread();
  return host;
}

/** A dump of a live cluster holds hosts that Metal3 itself has provisioned, and they must not be erased either. */
function whyRunning(object: Field): string | undefined {
  const spec = object.get("spec");
  const state = object.get("status").get("provisioning").get("state").text();
  const moved = object.get("metadata").get("annotations").get("baremetalhost.metal3.io/status").text();
  const claimed = spec.get("consumerRef").present;
  const misplaced = [object, object.get("metadata"), spec.get("bmc"), spec.get("image")]
    .map((parent) => parent.get("externallyProvisioned"))
    .find((field) => field.present);
  misplaced?.fault("belongs directly under spec. Check the indentation.");

  if (spec.get("externallyProvisioned").flag()) return "it is externallyProvisioned";
  const last = state ?? /"state":\s*"([^"]*)"/.exec(moved ?? "")?.[1];
  if (last && /^(externally )?provision(ed|ing)$/.test(last)) return `its status is ${last}`;
  return claimed ? "it has a consumerRef" : undefined;
}

function raidBlock(field: Field, address: string, report: Report): Host["node"]["raid"] {
  const layout = field.read(raidFromMetal3);
  const common = ({ name, level, sizeGb, root }: HardwareVolume | SoftwareVolume) => ({
    name,
    level: String(level),
    size_gb: sizeGb === "MAX" ? null : sizeGb,
    root,
  });
  switch (layout?.kind) {
    case undefined:
      return null;
    case "hardware":
      return {
        hardware_volume: layout.volumes.map((volume) => ({
          ...common(volume),
          controller: volume.controller,
          physical_disks: volume.physicalDisks?.slice(),
          number_of_physical_disks: volume.numberOfPhysicalDisks,
          disk_type: volume.diskType,
        })),
      };
    case "software":
      return {
        software_volume: layout.volumes.map((volume) => ({
          ...common(volume),
          physical_disks: volume.physicalDisks?.map((hints) => asTextMap(hints as JsonObject)),
        })),
      };
    case "clear":
      if (layout.only === "hardware" && hasController(address)) return { clear: true };
      // `clear` deletes hardware volumes, which is more than this list asks for.
      report.note(field.place, "An empty list of volumes that asks nothing of a new node is left out.");
      return null;
  }
}

function hasController(address: string): boolean {
  try {
    return bmcSettings({ address }).interfaces.raid !== "no-raid";
  } catch {
    // The node's validation reports the address.
    return false;
  }
}
