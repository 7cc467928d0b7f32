import type { Reply, Request } from "../http";

/** Handlers by "METHOD path". They are built for each request, so they always show the machine as it is. */
export type Routes = Record<string, (request: Request) => Reply>;

export const root = "/redfish/v1";
export const done: Reply = { status: 204 };
export const healthy = { State: "Enabled", Health: "OK" };
export const link = (path: string) => ({ "@odata.id": path });
export const lastSegment = (path: string) => path.replace(/\/$/, "").replace(/.*\//, "");

export function resource(path: string, fields: object): Routes {
  const body = { ...link(path), Id: lastSegment(path), Name: lastSegment(path), ...fields };
  return { [`GET ${path}`]: () => ({ status: 200, body }) };
}

/** A collection and its members, which are given by ID. */
export function collection(path: string, members: Record<string, object>, fields: object = {}): Routes {
  const Members = Object.keys(members).map((id) => link(`${path}/${id}`));
  return Object.entries(members).reduce(
    (routes, [id, member]) => ({ ...routes, ...resource(`${path}/${id}`, member) }),
    resource(path, { Members, "Members@odata.count": Members.length, ...fields }),
  );
}

/** What a BMC answers when it starts a task, and when it is asked about one. */
export function taskReply(path: string, state: "Running" | "Completed" | "Exception", message: string): Reply {
  const outcome = { TaskState: state, TaskStatus: state === "Exception" ? "Critical" : "OK" };
  const Messages = [{ MessageId: "Base.1.0.Task", Message: message }];
  return {
    status: state === "Running" ? 202 : 200,
    headers: { location: path },
    body: { ...link(path), Id: lastSegment(path), Name: "Task", ...outcome, Messages },
  };
}

export function refuse(status: number, message: string): Reply {
  const code = "Base.1.0.GeneralError";
  return {
    status,
    body: { error: { code, message, "@Message.ExtendedInfo": [{ MessageId: code, Message: message }] } },
  };
}
