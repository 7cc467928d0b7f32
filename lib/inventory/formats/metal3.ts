import { fromMetal3 as biosFromMetal3 } from "../../bios";
import { bmcSettings } from "../../ironic/model";
import { isObject } from "../../json";
import { ifInvalid } from "../../problem";
import { networkData } from "../../network";
import { fromMetal3 as raidFromMetal3, type RaidLayout } from "../../raid";
import { unlessEmpty, type HostEntry, type HostNetwork } from "../hosts";
import type { Field } from "./field";
import { bmcSecret, credentialsOf, identityOf, kindOf, Objects, ramdiskNetwork } from "./kubernetes";
import { machineFields } from "./machine-fields";
import { defaultMetadata, driveSecrets, readDeployment } from "./metal3-deployment";
import { readNmstate } from "./nmstate";

const KINDS = ["BareMetalHost", "Secret", "HostFirmwareSettings"];
const DETACHED = "baremetalhost.metal3.io/detached";
const PAUSED = "baremetalhost.metal3.io/paused";
const UNHEALTHY = "capi.metal3.io/unhealthy";
const ASSISTED = "bmac.agent-install.openshift.io";

/** The objects that hosts refer to. */
interface Related {
  secrets: Objects;
  firmware: Objects;
}

export const isManifest = ({ value }: Field) => isObject(value) && "kind" in value;

/** The BareMetalHosts among these Kubernetes objects. Their Secrets and firmware settings may come from any of the files. */
export function readManifests(documents: Field[]): HostEntry[] {
  const objects = documents.flatMap((object) =>
    /List$/.test(kindOf(object)) ? object.get("items").items() : [object],
  );
  const ofKind = (kind: string) => objects.filter((object) => kindOf(object) === kind);
  const related = { secrets: new Objects(ofKind("Secret")), firmware: new Objects(ofKind("HostFirmwareSettings")) };
  for (const secret of ofKind("Secret")) secret.report.hide(credentialsOf(secret).password);

  const hosts = ofKind("BareMetalHost").flatMap((object) => {
    const bmc = object.get("spec").get("bmc");
    if (bmc.get("address").present || bmc.get("credentialsName").present) return [readHost(object, related)];
    object.note(`The host ${identityOf(object).name} has no spec.bmc.address, and is left out.`);
    return [];
  });
  for (const object of related.firmware.unused()) {
    object.note(`The HostFirmwareSettings ${identityOf(object).name} name no host, and are left out.`);
  }
  for (const object of objects.filter((object) => !KINDS.includes(kindOf(object)))) {
    object.note(`No equivalent, left out: objects of kind ${kindOf(object)}`);
  }
  return hosts;
}

function readHost(object: Field, related: Related): HostEntry {
  const identity = identityOf(object);
  const [metadata, spec] = [object.get("metadata"), object.get("spec")];
  const { credentials, missing } = bmcSecret(spec.get("bmc"), identity.namespace, related.secrets);
  const machine = machineFields(spec, credentials);
  const online = spec.get("online").flag();
  const inspection = [spec.get("inspectionMode"), metadata.get("annotations").get("inspect.metal3.io")];
  const neverInspect = inspection.some((field) => field.text() === "disabled");
  const running = whyRunning(object);
  const wanted = readDeployment(spec);
  const isOff = online === false && !running;
  if (wanted && isOff) {
    spec.get("online").note("Metal3 does not provision a host that is offline, so its image is left out.");
  }
  const deployment = isOff ? undefined : wanted;
  const drive = driveSecrets(spec, identity.namespace);
  const { secret: ramdisk, nmstate } = ramdiskNetwork(spec, identity.namespace, related.secrets);
  const network = nmstate && readNmstate(nmstate, machine.ports[0]?.address);
  const { labels, ...marks } = readMarks(metadata);

  const host: HostEntry = {
    ...identity,
    ...machine,
    ...marks,
    settings: {
      ...machine.settings,
      extra: labels,
      network_data: nmstate && agentNetwork(nmstate, network),
      description: spec.get("description").text(),
      deploy_interface: deployment?.deployInterface,
      automated_clean: spec.get("automatedCleaningMode").oneOf("metadata", "disabled") === "disabled" ? false : null,
    },
    raid: readRaid(spec.get("raid"), machine.bmc.address),
    bios: readBios(spec.get("firmware"), related.firmware.named(identity)[0]),
    inspect: neverInspect ? undefined : "once",
    neverInspect,
    power: powerOf(online, deployment !== undefined),
    deployment: deployment?.system,
    // A live ISO is booted as it is, with no config drive of its own.
    metadata: deployment?.deployInterface === "ramdisk" ? undefined : defaultMetadata(metadata, marks.hostname),
    network: drive.network_data ? undefined : network,
    secrets: { ...drive, network_data: drive.network_data ?? ramdisk, ramdisk_network_data: ramdisk, bmc: missing },
    running,
    place: object.place,
    places: {
      ...machine.places,
      credentials: spec.get("bmc").place,
      raid: spec.get("raid").place,
      image: spec.get("image").place,
    },
  };
  listUnread(object);
  return host;
}

/** What labels and annotations say of a host. Its role is a label too, as a sheet's is. */
function readMarks(metadata: Field) {
  const annotations = metadata.get("annotations");
  const pairs = metadata
    .get("labels")
    .entries()
    .map(([key, value]) => [key, value.text() ?? ""] as const);
  const labels = Object.fromEntries(pairs);
  const named = annotations.get(`${ASSISTED}/role`).text() ?? labels["installer.openshift.io/role"];
  const role = named === "auto-assign" ? undefined : named || undefined;
  // Asking for it makes a misspelling of it a fault.
  annotations.get(UNHEALTHY);
  return {
    labels: unlessEmpty({ ...labels, ...(role && { role }) }),
    role,
    hostname: annotations.get(`${ASSISTED}/hostname`).text(),
    unhealthy: annotations.has(UNHEALTHY),
  };
}

/** Without it the agent could not call Ironic, so a network that cannot work is a fault even where no system is asked for. */
function agentNetwork(nmstate: Field, network: HostNetwork | undefined) {
  const refuse = (message: string) => void nmstate.report.fault(nmstate.place, message);
  if (network && "problem" in network) return refuse(network.problem);
  return ifInvalid(
    () => networkData(network?.settings),
    ({ message }) => refuse(message),
  );
}

function powerOf(online: boolean | undefined, isDeployed: boolean): HostEntry["power"] {
  if (online === false) return "power off";
  return online && !isDeployed ? "power on" : undefined;
}

function listUnread(object: Field): void {
  const [metadata, spec] = [object.get("metadata"), object.get("spec")];
  const annotations = metadata.get("annotations");
  if (annotations.has(PAUSED)) {
    annotations.get(PAUSED).note("The host is paused in Metal3, but an apply does not leave it alone.");
  }
  for (const key of ["apiVersion", "status"]) object.get(key);
  // What the API server adds says nothing about the machine.
  for (const key of ["creationTimestamp", "finalizers", "generation", "resourceVersion", "uid"]) metadata.get(key);
  for (const field of [object, metadata, spec, spec.get("bmc")]) field.listUnread();
  // Most annotations work by being there, whatever their value.
  annotations.listUnread({ evenEmpty: true });
}

function readBios(switches: Field, firmwareSettings: Field | undefined): HostEntry["bios"] {
  const bios = switches.read(biosFromMetal3);
  const entries = firmwareSettings?.get("spec").get("settings").entries() ?? [];
  if (entries.length === 0) return bios;
  const settings = Object.fromEntries(entries.map(([name, value]) => [name, value.text() ?? ""]));
  return { ...bios, settings: { ...bios?.settings, ...settings } };
}

/** A dump of a live cluster holds hosts that Metal3 itself has provisioned, and they must not be erased either. */
function whyRunning(object: Field): string | undefined {
  const spec = object.get("spec");
  const state = object.get("status").get("provisioning").get("state").text();
  const annotations = object.get("metadata").get("annotations");
  const claimed = spec.get("consumerRef").present;
  const moved = annotations.get("baremetalhost.metal3.io/status").text();
  // Asking for it makes a misspelling of it a fault.
  annotations.get(DETACHED);
  const misplaced = [object, object.get("metadata"), spec.get("bmc"), spec.get("image")]
    .map((parent) => parent.get("externallyProvisioned"))
    .find((field) => field.present);
  misplaced?.fault("belongs directly under spec. Check the indentation.");

  if (spec.get("externallyProvisioned").flag()) return "it is externallyProvisioned";
  const last = state ?? /"state":\s*"([^"]*)"/.exec(moved ?? "")?.[1];
  if (last && /^(externally )?provision(ed|ing)$/.test(last)) return `its status is ${last}`;
  if (annotations.has(DETACHED)) return "it is detached";
  return claimed ? "it has a consumerRef" : undefined;
}

function readRaid(field: Field, address: string): RaidLayout | undefined {
  const layout = field.read(raidFromMetal3);
  if (layout?.kind !== "clear" || (layout.only === "hardware" && hasController(address))) return layout;
  field.note("An empty list of volumes that asks nothing of a new node is left out.");
  return undefined;
}

function hasController(address: string): boolean {
  const hasRaid = () => bmcSettings({ address }).interfaces.raid !== "no-raid";
  // The node's validation reports an address that cannot be read.
  return ifInvalid(hasRaid, () => false);
}
