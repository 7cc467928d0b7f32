import type { Reply, Request } from "../http";
import { biosRoutes, updateService } from "./bmc-bios";
import { bootOf, bootProgressOf, reset, resetTypes, sessions, setBoot, setSecureBoot, withLogin } from "./bmc-service";
import { storageRoutes, VolumeService } from "./bmc-storage";
import type { Machine } from "./machine";
import { collection, done, healthy, link, refuse, resource, root, type Routes } from "./redfish";

const manager = `${root}/Managers/BMC`;

export const systemPath = (machine: Machine) => `${root}/Systems/${machine.id}`;

function systemRoutes(machine: Machine, system: string): Routes {
  const { faults } = machine;
  const resetTarget = `${system}/Actions/ComputerSystem.Reset`;
  const parts = ["Bios", "Processors", "Storage", "EthernetInterfaces", "SecureBoot", "LogServices"];
  const board = {
    PowerState: machine.power,
    Status: healthy,
    Processors: link(`${root}/Systems/Board/Processors`),
  };
  return {
    ...collection(`${root}/Systems`, {
      ...(faults.secondSystem && { Board: board }),
      [machine.id]: {
        Manufacturer: machine.serviceTag ? "Dell Inc." : "Lab",
        Model: "Virtual R650",
        BiosVersion: `1.${machine.firmware.length}.0`,
        SerialNumber: faults.noSerial ? undefined : machine.id,
        SKU: machine.serviceTag ?? "MODEL-1",
        Status: { ...healthy, Health: faults.health ?? "OK" },
        PowerState: machine.power,
        BootProgress: bootProgressOf(machine),
        MemorySummary: faults.noMemory ? undefined : { TotalSystemMemoryGiB: 64 },
        Boot: {
          ...bootOf(machine),
          "BootSourceOverrideTarget@Redfish.AllowableValues": ["None", "Pxe", "Cd", "Hdd", "BiosSetup"],
        },
        ...Object.fromEntries(parts.map((part) => [part, link(`${system}/${part}`)])),
        Links: { ManagedBy: [link(manager)] },
        Actions: { "#ComputerSystem.Reset": { target: resetTarget, "ResetType@Redfish.AllowableValues": resetTypes } },
      },
    }),
    [`PATCH ${system}`]: (request) => setBoot(machine, request),
    [`POST ${resetTarget}`]: (request) => reset(machine, request),
    ...resource(`${system}/SecureBoot`, { SecureBootEnable: machine.secureBoot }),
    [`PATCH ${system}/SecureBoot`]: (request) => setSecureBoot(machine, request),
    ...processorRoutes(machine, system),
    ...cardRoutes(machine, system),
    ...logRoutes(machine, `${system}/LogServices`),
  };
}

function logRoutes({ faults }: Machine, logs: string): Routes {
  const fault = { Created: "2026-01-01T00:00:00Z", Severity: faults.health, Message: "Fan 2 has stopped." };
  return {
    ...collection(logs, { SEL: { Entries: link(`${logs}/SEL/Entries`) } }),
    ...resource(`${logs}/SEL/Entries`, { Members: faults.health ? [fault] : [] }),
  };
}

function processorRoutes({ gpus, faults }: Machine, system: string): Routes {
  const cpu = { ProcessorType: "CPU", ProcessorArchitecture: "x86", InstructionSet: "x86-64", TotalThreads: 16 };
  const gpu = { ProcessorType: "GPU", Model: "Virtual GPU", Status: healthy };
  const allGpus = Object.fromEntries(Array.from({ length: gpus }, (_, index) => [`GPU.${index}`, gpu]));
  return {
    ...collection(`${system}/Processors`, {
      "CPU.1": { ...cpu, Status: healthy },
      ...(!faults.secondSystem && allGpus),
    }),
    ...collection(`${root}/Systems/Board/Processors`, allGpus),
  };
}

function cardRoutes({ macs, faults }: Machine, system: string): Routes {
  const cards = macs
    .slice(0, faults.listedCards)
    .map((MACAddress, index) => [`NIC.${index}`, { MACAddress, Status: healthy }] as const);
  const toBmc = {
    MACAddress: faults.bmcCard,
    Status: healthy,
    Links: { HostInterface: link(`${manager}/HostInterfaces/1`) },
  };
  return collection(`${system}/EthernetInterfaces`, {
    ...(faults.bmcCard && { ToManager: toBmc }),
    ...Object.fromEntries(cards),
  });
}

function managerRoutes(machine: Machine): Routes {
  const cd = `${manager}/VirtualMedia/CD`;
  const load = (image: string | undefined) => {
    machine.virtualMedia = image;
    return done;
  };
  return {
    ...collection(`${root}/Managers`, {
      BMC: {
        ManagerType: "BMC",
        FirmwareVersion: `1.${machine.firmware.length}.0`,
        VirtualMedia: link(`${manager}/VirtualMedia`),
      },
    }),
    ...collection(`${manager}/VirtualMedia`, {
      CD: {
        MediaTypes: ["CD", "DVD"],
        Image: machine.virtualMedia ?? null,
        Inserted: machine.virtualMedia !== undefined,
        Actions: {
          "#VirtualMedia.InsertMedia": { target: `${cd}/Insert` },
          "#VirtualMedia.EjectMedia": { target: `${cd}/Eject` },
        },
      },
    }),
    [`POST ${cd}/Insert`]: ({ body }) => {
      const { Image } = body as { Image: string };
      const isUnknown = machine.faults.httpsMediaOnly && !Image.startsWith("https:");
      return isUnknown ? refuse(400, "The resource is in a format not recognized by the service") : load(Image);
    },
    [`POST ${cd}/Eject`]: () => load(undefined),
  };
}

/** The request handler of a machine's Redfish service. */
export function bmc(machine: Machine): (request: Request) => Reply {
  const system = systemPath(machine);
  const volumes = new VolumeService(machine);
  const firmwareRoutes = updateService(machine);
  const serviceRoot = resource(root, {
    RedfishVersion: "1.11.0",
    ...Object.fromEntries(
      ["Systems", "Managers", "Registries", "UpdateService"].map((name) => [name, link(`${root}/${name}`)]),
    ),
    Links: { Sessions: link(sessions) },
  });

  return withLogin(machine, (key, request) => {
    const route =
      serviceRoot[key] ??
      systemRoutes(machine, system)[key] ??
      biosRoutes(machine, system)[key] ??
      storageRoutes(machine, system, volumes)[key] ??
      firmwareRoutes[key] ??
      managerRoutes(machine)[key];
    return route?.(request);
  });
}
