import { fromMetal3 as biosFromMetal3 } from "../../bios";
import { bmcSettings } from "../../ironic/model";
import { isObject } from "../../json";
import { fromMetal3 as raidFromMetal3, type RaidLayout } from "../../raid";
import type { HostEntry, Report, SecretReference } from "../hosts";
import { type Credentials, machineFields } from "./machine-fields";
import { readDeployment } from "./metal3-deployment";
import type { Field } from "./yaml";

export const isManifest = ({ value }: Field) => isObject(value) && "kind" in value;

/** The BareMetalHosts among these Kubernetes objects. Their Secrets may come from any of the files. */
export function readManifests(documents: Field[], report: Report): HostEntry[] {
  const kindOf = (object: Field) => object.get("kind").requiredText();
  const objects = documents.flatMap((object) => (/List$/.test(kindOf(object) ?? "") ? itemsOf(object) : [object]));
  const secrets = new Map<string, Credentials>();
  const hosts: Field[] = [];
  for (const object of objects) {
    const kind = kindOf(object);
    if (kind === "BareMetalHost") hosts.push(object);
    else if (kind === "Secret") {
      const { namespace = "", name } = identityOf(object);
      const credentials = { username: credential(object, "username"), password: credential(object, "password") };
      secrets.set(`${namespace}/${name}`, credentials);
      report.hide(credentials.password);
    } else report.note(object.place, `No equivalent, left out: objects of kind ${kind}`);
  }

  return hosts.flatMap((object) => {
    const { namespace } = identityOf(object);
    const bmc = object.get("spec").get("bmc");
    if (!bmc.get("address").present && !bmc.get("credentialsName").present) {
      report.note(object.place, `The host ${identityOf(object).name} has no spec.bmc.address, and is left out.`);
      return [];
    }
    const name = bmc.get("credentialsName").text();
    const secret = name ? { name, namespace } : undefined;
    const found = secret && credentialsIn(secrets, secret);
    const host = readHost(object, found ?? { username: undefined, password: undefined }, report);
    const places = { ...host.places, credentials: bmc.place };
    return [{ ...host, places, secrets: { ...host.secrets, bmc: found ? undefined : secret } }];
  });
}

/** Either the host or its Secret may leave its namespace to kubectl. */
function credentialsIn(secrets: Map<string, Credentials>, { name, namespace = "" }: SecretReference) {
  const inAny = namespace ? [] : [...secrets].filter(([key]) => key.endsWith(`/${name}`));
  const only = inAny.length === 1 ? inAny[0]?.[1] : undefined;
  return [secrets.get(`${namespace}/${name}`), secrets.get(`/${name}`), only].find((found) => found?.username);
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

function readHost(object: Field, credentials: Credentials, report: Report): HostEntry {
  const identity = identityOf(object);
  const [metadata, spec] = [object.get("metadata"), object.get("spec")];
  const machine = machineFields(spec, credentials, report);
  const online = spec.get("online").flag();
  const inspection = [spec.get("inspectionMode"), metadata.get("annotations").get("inspect.metal3.io")];
  const running = whyRunning(object);
  const wanted = readDeployment(spec, identity.namespace);
  if (wanted && online === false && !running) {
    report.note(
      spec.get("online").place,
      "Metal3 does not provision a host that is offline, so its image is left out.",
    );
  }
  const deployment = online === false && !running ? undefined : wanted;

  const host: HostEntry = {
    ...identity,
    ...machine,
    settings: {
      ...machine.settings,
      description: spec.get("description").text(),
      deploy_interface: deployment?.deployInterface,
      automated_clean: spec.get("automatedCleaningMode").oneOf("metadata", "disabled") === "disabled" ? false : null,
    },
    raid: readRaid(spec.get("raid"), machine.bmc.address, report),
    bios: spec.get("firmware").read(biosFromMetal3),
    inspect: inspection.some((field) => field.text() === "disabled") ? undefined : "once",
    power: online === undefined || (online && deployment) ? undefined : online ? "power on" : "power off",
    deployment: deployment?.system,
    secrets: deployment?.secrets,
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

function readRaid(field: Field, address: string, report: Report): RaidLayout | undefined {
  const layout = field.read(raidFromMetal3);
  if (layout?.kind !== "clear" || (layout.only === "hardware" && hasController(address))) return layout;
  report.note(field.place, "An empty list of volumes that asks nothing of a new node is left out.");
  return undefined;
}

function hasController(address: string): boolean {
  try {
    return bmcSettings({ address }).interfaces.raid !== "no-raid";
  } catch {
    // The node's validation reports the address.
    return false;
  }
}
