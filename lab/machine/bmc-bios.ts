import { accepts, defaultValues, numbered, registryAt, type BiosValue } from "./bios";
import type { Machine } from "./machine";
import { collection, done, link, refuse, resource, root, taskReply, type Routes } from "./redfish";

const registry = "BiosAttributeRegistry.v1_0_0";

export function biosRoutes(machine: Machine, system: string): Routes {
  const bios = `${system}/Bios`;
  const hidden = machine.faults.emptyBios && !machine.history.includes("bios");
  const attributes = registryAt(machine.biosRegistry, machine.bios);
  return {
    ...resource(bios, {
      AttributeRegistry: machine.faults.noRegistry ? undefined : registry,
      Attributes: hidden ? {} : machine.bios,
      "@Redfish.Settings": { SettingsObject: link(`${bios}/Settings`) },
      Actions: { "#Bios.ResetBios": { target: `${bios}/Actions/Bios.ResetBios` } },
    }),
    ...resource(`${bios}/Settings`, { Attributes: machine.pendingBios }),
    [`PATCH ${bios}/Settings`]: ({ body }) => {
      if (machine.faults.failBios) return refuse(400, "A configuration job is already pending");
      const { Attributes } = body as { Attributes: Record<string, BiosValue> };
      for (const [name, value] of Object.entries(Attributes)) {
        const attribute = attributes.find(({ AttributeName }) => AttributeName === name);
        if (!accepts(attribute, value)) return refuse(400, `${name} cannot be set to ${JSON.stringify(value)}`);
      }
      Object.assign(machine.pendingBios, Attributes);
      machine.history.push("bios");
      return done;
    },
    [`POST ${bios}/Actions/Bios.ResetBios`]: () => {
      machine.pendingBios = defaultValues(machine.biosRegistry);
      machine.history.push("bios reset");
      return done;
    },
    ...collection(`${root}/Registries`, {
      [registry]: {
        Registry: registry,
        Languages: ["en"],
        Location: [{ Language: "en", Uri: `${bios}/${registry}` }],
      },
    }),
    ...resource(`${bios}/${registry}`, {
      "@odata.type": "#AttributeRegistry.v1_1_0.AttributeRegistry",
      Language: "en",
      OwningEntity: "Lab",
      RegistryVersion: "1.0.0",
      RegistryEntries: { Attributes: machine.faults.numberedRegistry ? attributes.map(numbered) : attributes },
    }),
  };
}

/** Firmware updates, which finish at once. The image is noted, not fetched. */
export function updateService(machine: Machine): Routes {
  const update = `${root}/UpdateService/Actions/UpdateService.SimpleUpdate`;
  let started = 0;
  const routes: Routes = {
    ...resource(`${root}/UpdateService`, {
      ServiceEnabled: true,
      Actions: {
        "#UpdateService.SimpleUpdate": {
          target: update,
          "TransferProtocol@Redfish.AllowableValues": ["HTTP", "HTTPS"],
        },
      },
    }),
    [`POST ${update}`]: ({ body }) => {
      const path = `${root}/TaskService/Tasks/firmware-${started++}`;
      if (machine.faults.failFirmware) {
        routes[`GET ${path}`] = () => taskReply(path, "Exception", "The image's signature is not valid");
      } else {
        machine.firmware.push((body as { ImageURI: string }).ImageURI);
        machine.history.push("firmware");
        routes[`GET ${path}`] = () => taskReply(path, "Completed", "Updated");
      }
      return taskReply(path, "Running", "Updating");
    },
  };
  return routes;
}
