import type { Reply } from "../http";
import { controllerOf, GiB, usable, wwnOf, type Controller, type Drive, type Volume } from "./disks";
import type { Machine } from "./machine";
import {
  collection,
  done,
  healthy,
  lastSegment,
  link,
  refuse,
  resource,
  root,
  taskReply,
  type Routes,
} from "./redfish";

const raidType = (level: string) => `RAID${level.replace("+", "")}`;

interface VolumeRequest {
  RAIDType: string;
  CapacityBytes?: number;
  Links?: { Drives: { "@odata.id": string }[] };
}

/** Where a BMC keeps one controller's volumes and drives. */
export interface StoragePaths {
  volumes: string;
  drive: (id: string) => string;
}

/** The volumes of a machine's controllers, and the tasks that change them. */
export class VolumeService {
  readonly tasks: Routes = {};
  private created: number;

  constructor(private readonly machine: Machine) {
    this.created = machine.volumes.length;
  }

  routes(controller: Controller, paths: StoragePaths): Routes {
    const { machine } = this;
    const own = machine.volumes.filter((volume) => controllerOf(volume) === controller.id);
    const bodyOf = (volume: Volume) => ({
      RAIDType: machine.faults.untypedVolumes ? undefined : raidType(volume.level),
      CapacityBytes: Math.round(volume.sizeGb * GiB),
      Identifiers: machine.faults.noWwns
        ? []
        : [{ DurableNameFormat: "NAA", DurableName: wwnOf(volume).toUpperCase() }],
      Links: { Drives: volume.drives.map((id) => link(paths.drive(id))) },
    });
    const SupportedValues = [machine.raidApply === "immediate" ? "Immediate" : "OnReset"];
    return {
      ...collection(paths.volumes, Object.fromEntries(own.map((volume) => [volume.id, bodyOf(volume)])), {
        "@Redfish.OperationApplyTimeSupport": { SupportedValues },
      }),
      [`POST ${paths.volumes}`]: ({ body }) => this.create(controller, paths, body as VolumeRequest),
      ...Object.fromEntries(own.map((volume) => [`DELETE ${paths.volumes}/${volume.id}`, () => this.remove(volume)])),
    };
  }

  private create(
    controller: Controller,
    paths: StoragePaths,
    { RAIDType, CapacityBytes, Links }: VolumeRequest,
  ): Reply {
    const { machine } = this;
    if (machine.faults.failVolumes) return refuse(400, "The controller's cache battery has failed");
    const level = controller.levels?.find((candidate) => raidType(candidate) === RAIDType);
    const asked = Links?.Drives.map((drive) => drive["@odata.id"]) ?? [];
    const drives = machine.faults.substituteDrives ?? asked.map(lastSegment);
    const members = drivesOf(machine, controller).filter(({ id, state }) => drives.includes(id) && state !== "Absent");
    const n = drives.length;
    if (!level || n === 0 || members.length !== n) return refuse(400, `Cannot build ${RAIDType} on [${asked.join()}]`);

    const others = machine.volumes.filter((volume) => controllerOf(volume) === controller.id);
    const takenGb = ({ id }: Drive) =>
      others.reduce(
        (sum, other) => sum + (other.drives.includes(id) ? other.sizeGb / usable(other.level, other.drives.length) : 0),
        0,
      );
    const mostGb = usable(level, n) * Math.min(...members.map((drive) => drive.sizeGb - takenGb(drive)));
    const sizeGb = CapacityBytes ? CapacityBytes / GiB : mostGb;
    if (sizeGb > mostGb || sizeGb <= 0) return refuse(400, `These drives hold at most ${mostGb} GiB as ${RAIDType}`);
    const volume = { id: `Volume.${this.created++}`, controller: controller.id, level, sizeGb, drives };
    const reply = { status: 201, headers: { location: `${paths.volumes}/${volume.id}` } };
    return this.change("create volume", () => machine.volumes.push(volume), reply);
  }

  private remove(volume: Volume): Reply {
    const { machine } = this;
    return this.change(
      "delete volume",
      () => (machine.volumes = machine.volumes.filter((other) => other !== volume)),
      done,
    );
  }

  private change(what: string, edit: () => unknown, reply: Reply): Reply {
    const { machine, tasks } = this;
    let finished = false;
    const work = () => {
      edit();
      machine.image = undefined;
      machine.arrays = [];
      machine.history.push(what);
      finished = true;
    };
    if (machine.raidApply === "immediate") {
      work();
      return reply;
    }
    machine.whenPoweredOn(work);
    const path = `${root}/TaskService/Tasks/${Object.keys(tasks).length}`;
    const progress = () => taskReply(path, finished ? "Completed" : "Running", what);
    tasks[`GET ${path}`] = progress;
    return progress();
  }
}

const drivesOf = ({ drives }: Machine, { id }: Controller) => drives.filter((drive) => controllerOf(drive) === id);

function driveBody({ id, sizeGb, media, protocol, serial = id, state = "Enabled", health = "OK" }: Drive): object {
  const Status = { State: state, Health: health };
  if (state === "Absent") return { Status };
  return {
    CapacityBytes: Math.round(sizeGb * GiB),
    MediaType: media,
    Protocol: protocol,
    SerialNumber: serial,
    Status,
  };
}

/** The routes of a machine's controllers and of their tasks. */
export function storageRoutes(machine: Machine, system: string, service: VolumeService): Routes {
  const routes: Routes = { ...service.tasks };
  const members: Record<string, object> = {};
  const isBlind = machine.faults.blindWhenOff && machine.power === "Off";
  for (const controller of isBlind ? [] : machine.controllers) {
    const { id, levels, asCollection } = controller;
    const storage = `${system}/Storage/${id}`;
    const paths = { volumes: `${storage}/Volumes`, drive: (drive: string) => `${storage}/Drives/${drive}` };
    const description = { Name: id, Status: healthy, SupportedRAIDTypes: levels?.map(raidType) };
    const drives = drivesOf(machine, controller);
    members[id] = {
      ...(asCollection
        ? { Controllers: link(`${storage}/Controllers`) }
        : { StorageControllers: [{ MemberId: "0", ...description }] }),
      Drives: drives.map((drive) => link(paths.drive(drive.id))),
      Volumes: levels && link(paths.volumes),
    };
    Object.assign(
      routes,
      asCollection && collection(`${storage}/Controllers`, { 0: description }),
      levels && service.routes(controller, paths),
      ...drives.map((drive) => resource(paths.drive(drive.id), driveBody(drive))),
    );
  }
  return { ...routes, ...collection(`${system}/Storage`, members) };
}
