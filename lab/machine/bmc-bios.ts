import { accepts, type BiosValue, defaultValues, numbered, registryAt } from "./bios";
import type { Machine } from "./machine";
import { collection, done, link, refuse, resource, root, type Routes } from "./redfish";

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
