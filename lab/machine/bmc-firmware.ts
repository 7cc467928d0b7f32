import type { Machine } from "./machine";
import { resource, root, type Routes, taskReply } from "./redfish";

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
