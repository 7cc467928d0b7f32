import type { Reply, Request } from "../http";
import type { BiosValue } from "./bios";
import { bootOf, bootProgressOf, reset, setBoot, setSecureBoot, withLogin } from "./bmc-service";
import { VolumeService } from "./bmc-storage";
import { type Body, type Capture, normalPath } from "./capture";
import type { Machine } from "./machine";
import { done, lastSegment, refuse, type Routes } from "./redfish";

// A real BMC's tree, with what changes laid over it: power, the boot device, BIOS values, volumes and virtual media.

const shown = (body: Body | undefined, fields: object): Reply => ({ status: 200, body: { ...body, ...fields } });
const pathOf = (link: Partial<Body> | undefined) => link?.["@odata.id"]?.replace(/\/$/, "");

export function capturedBmc(machine: Machine, capture: Capture): (request: Request) => Reply {
  const volumes = new VolumeService(machine);
  const lasting = {
    ...systemRoutes(machine, capture),
    ...biosRoutes(machine, capture),
    ...mediaRoutes(machine, capture),
  };
  return withLogin(machine, (key, request) => {
    const routes = Object.entries({ ...lasting, ...volumes.tasks, ...volumeRoutes(machine, capture, volumes) });
    const route = routes.find(([own]) => normalPath(own) === normalPath(key))?.[1];
    if (route) return route(request);
    const path = key.replace(/^GET /, "");
    // A volume that has been deleted is still in the capture.
    const isGone = machine.history.includes("delete volume") && Boolean(capture.at(path)?.RAIDType);
    return capture.at(path) && !isGone ? shown(capture.at(path), {}) : undefined;
  });
}

function systemRoutes(machine: Machine, capture: Capture): Routes {
  const { system, host } = capture;
  const now = () => ({
    PowerState: machine.power,
    Boot: { ...host.Boot, ...bootOf(machine) },
    BootProgress: bootProgressOf(machine),
  });
  const settings = pathOf(host["@Redfish.Settings"]?.SettingsObject);
  const secureBoot = pathOf(host.SecureBoot);
  return {
    [`GET ${system}`]: () => shown(host, now()),
    [`PATCH ${system}`]: (request) => setBoot(machine, request),
    [`POST ${host.Actions?.["#ComputerSystem.Reset"]?.target}`]: (request) => reset(machine, request),
    ...(settings && {
      [`GET ${settings}`]: () => shown(capture.at(settings), { Boot: now().Boot }),
      [`PATCH ${settings}`]: (request: Request) => setBoot(machine, request),
    }),
    ...(secureBoot && {
      [`GET ${secureBoot}`]: () => shown(capture.at(secureBoot), { SecureBootEnable: machine.secureBoot }),
      [`PATCH ${secureBoot}`]: (request: Request) => setSecureBoot(machine, request),
    }),
  };
}

function biosRoutes(machine: Machine, capture: Capture): Routes {
  const bios = capture.at(capture.host.Bios);
  const settings = pathOf(bios?.["@Redfish.Settings"]?.SettingsObject);
  const blank = { "@odata.id": settings, Id: "Settings", Name: "Settings" };
  return {
    [`GET ${pathOf(capture.host.Bios)}`]: () => shown(bios, { Attributes: machine.bios }),
    [`GET ${settings}`]: () => shown(capture.at(settings), { ...blank, Attributes: machine.pendingBios }),
    [`PATCH ${settings}`]: ({ body }) => {
      const { Attributes } = body as { Attributes: Record<string, BiosValue> };
      const [wrong] =
        Object.entries(Attributes).find(([name, value]) => typeof machine.bios[name] !== typeof value) ?? [];
      if (wrong) return refuse(400, `${wrong} is not a setting of that type`);
      Object.assign(machine.pendingBios, Attributes);
      machine.history.push("bios");
      return done;
    },
  };
}

/** The machine has one drive for media, which shows in whichever slot it was put. */
function mediaRoutes(machine: Machine, capture: Capture): Routes {
  const routes: Routes = {};
  let filled: string | undefined;
  for (const [path, slot] of capture.bodies) {
    if (!slot.MediaTypes) continue;
    const load = (image: string | null | undefined) => {
      if (image || filled === path) [machine.virtualMedia, filled] = [image ?? undefined, image ? path : undefined];
      return done;
    };
    const insert = ({ body }: Request) => load((body as { Image?: string | null }).Image);
    const { Actions = {} } = slot;
    const insertTarget = Actions["#VirtualMedia.InsertMedia"]?.target;
    // Supermicro's slots offer to eject only once they hold something.
    const eject =
      Actions["#VirtualMedia.EjectMedia"] ??
      (insertTarget && { target: insertTarget.replace("InsertMedia", "EjectMedia") });
    routes[`GET ${path}`] = () => {
      const loaded = filled === path && {
        Inserted: true,
        Image: machine.virtualMedia,
        Actions: { ...Actions, "#VirtualMedia.EjectMedia": eject },
      };
      // A slot without actions, as Lenovo's, is filled by PATCH, and says so only in this header.
      return { ...shown(slot, { ...loaded }), headers: { allow: insertTarget ? "GET" : "GET, PATCH" } };
    };
    if (!insertTarget) routes[`PATCH ${path}`] = insert;
    else routes[`POST ${insertTarget}`] = insert;
    if (eject) routes[`POST ${eject.target}`] = () => load(undefined);
  }
  return routes;
}

function volumeRoutes(machine: Machine, capture: Capture, service: VolumeService): Routes {
  const routes: Routes = {};
  for (const { Id, Volumes, Drives = [] } of capture.storages) {
    const [controller, volumes] = [machine.controllers.find(({ id }) => id === Id), pathOf(Volumes)];
    if (!volumes || !controller?.levels?.length) continue;
    const drive = (id: string) => Drives.map((one) => one["@odata.id"]).find((path) => lastSegment(path) === id) ?? id;
    Object.assign(routes, service.routes(controller, { volumes, drive }));
    // A volume that the machine came with shows as it was captured.
    for (const { id } of machine.volumes) if (capture.at(`${volumes}/${id}`)) delete routes[`GET ${volumes}/${id}`];
  }
  return routes;
}
