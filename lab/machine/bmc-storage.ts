import type { Reply } from "../http";
import { GiB } from "./disks";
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
  type Routes,
  taskReply,
} from "./redfish";

const controller = "RAID.1";
const levels = ["0", "1", "5", "6", "1+0", "5+0", "6+0"];
const raidType = (level: string) => `RAID${level.replace("+", "")}`;

interface VolumeRequest {
  RAIDType: string;
  CapacityBytes?: number;
  Links?: { Drives: { "@odata.id": string }[] };
}

/** Returns a function that gives the routes of a RAID controller and of its tasks. */
export function storageController(machine: Machine, system: string): () => Routes {
  const storage = `${system}/Storage/${controller}`;
  const volumes = `${storage}/Volumes`;
  const tasks: Routes = {};
  let created = machine.volumes.length;

  function change(what: string, edit: () => unknown, reply: Reply): Reply {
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

  function create({ RAIDType, CapacityBytes, Links }: VolumeRequest): Reply {
    if (machine.faults.failVolumes) return refuse(400, "The controller's cache battery has failed");
    const level = levels.find((candidate) => raidType(candidate) === RAIDType);
    const drives = Links?.Drives.map((drive) => lastSegment(drive["@odata.id"])) ?? [];
    const sizes = machine.drives.filter(({ id }) => drives.includes(id)).map(({ sizeGb }) => sizeGb);
    const n = drives.length;
    if (!level || n === 0 || sizes.length !== n) return refuse(400, `Cannot build ${RAIDType} on [${drives.join()}]`);
    const usable = { "1": 1, "5": n - 1, "6": n - 2, "1+0": n / 2, "5+0": n - 2, "6+0": n - 4 }[level] ?? n;
    const mostGb = usable * Math.min(...sizes);
    const volume = { id: `Volume.${created++}`, level, sizeGb: CapacityBytes ? CapacityBytes / GiB : mostGb, drives };
    if (volume.sizeGb > mostGb) return refuse(400, `These drives hold at most ${mostGb} GiB as ${RAIDType}`);
    const reply = { status: 201, headers: { location: `${volumes}/${volume.id}` } };
    return change("create volume", () => machine.volumes.push(volume), reply);
  }

  const remove = (id: string) =>
    change("delete volume", () => (machine.volumes = machine.volumes.filter((volume) => volume.id !== id)), done);
  const driveLink = (id: string) => link(`${storage}/Drives/${id}`);

  return () => ({
    ...collection(`${system}/Storage`, {
      [controller]: {
        StorageControllers: [
          { MemberId: "0", Name: controller, Status: healthy, SupportedRAIDTypes: levels.map(raidType) },
        ],
        Drives: machine.drives.map(({ id }) => driveLink(id)),
        Volumes: link(volumes),
      },
    }),
    ...machine.drives.reduce<Routes>((routes, { id, sizeGb, media, protocol }) => {
      const fields = { CapacityBytes: sizeGb * GiB, MediaType: media, Protocol: protocol, Status: healthy };
      return { ...routes, ...resource(`${storage}/Drives/${id}`, fields) };
    }, {}),
    ...collection(
      volumes,
      Object.fromEntries(
        machine.volumes.map(({ id, level, sizeGb, drives }) => [
          id,
          {
            RAIDType: machine.faults.untypedVolumes ? undefined : raidType(level),
            CapacityBytes: sizeGb * GiB,
            Links: { Drives: drives.map(driveLink) },
          },
        ]),
      ),
      {
        "@Redfish.OperationApplyTimeSupport": {
          SupportedValues: [machine.raidApply === "immediate" ? "Immediate" : "OnReset"],
        },
      },
    ),
    [`POST ${volumes}`]: ({ body }) => create(body as VolumeRequest),
    ...Object.fromEntries(machine.volumes.map(({ id }) => [`DELETE ${volumes}/${id}`, () => remove(id)])),
    ...tasks,
  });
}
