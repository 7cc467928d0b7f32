// The small bare-metal cloud that examples/plugins/cloud.mjs is written for. Its API has nothing of Ironic's.
import { setTimeout as sleep } from "node:timers/promises";
import { type Reply, type Request, serve } from "../../lab/http";

const TASK_MILLISECONDS = 150;

interface Task {
  number: number;
  action: string;
  status: "working" | "done" | "error";
  phase: string;
  message: string | null;
}

/** The body of any write. */
interface Body {
  note: string;
  expected: string;
  powered: boolean;
  action: string;
}

class Server {
  note = "";
  powered = false;
  os: object | null = null;
  setup = { ProcVirtualization: "Disabled", LogicalProc: "Enabled" };
  readonly plan = { arch: "x86_64", threads: 16, ram_gib: 64, drives_gib: [480, 480] };
  readonly tasks: Task[] = [];
  /** The actions that fail. */
  failing: string[] = [];
  #held = new Map<string, Promise<void>>();

  constructor(
    readonly serial: string,
    readonly bmc_host: string,
  ) {}

  get busy(): boolean {
    return this.tasks.at(-1)?.status === "working";
  }

  /** Keeps tasks of this action from ending, until the result is called. */
  hold(action: string): () => void {
    let release = () => {};
    this.#held.set(action, new Promise((resolve) => (release = resolve)));
    return release;
  }

  /** Resolves when the task has ended. */
  async start({ action, ...os }: Pick<Body, "action">): Promise<void> {
    const task: Task = {
      number: this.tasks.length + 1,
      action,
      status: "working",
      phase: "writing to the drives",
      message: null,
    };
    this.tasks.push(task);
    await Promise.all([sleep(TASK_MILLISECONDS), this.#held.get(action)]);
    if (this.failing.includes(action))
      return void Object.assign(task, { status: "error", message: "Drive 0 is dead." });
    this.os = action === "deploy" ? os : null;
    this.powered = action === "deploy";
    task.status = "done";
  }

  toJSON() {
    const { serial, bmc_host, note, powered, os, plan } = this;
    return { serial, bmc_host, note, powered, os, plan, last_task: this.tasks.at(-1) ?? null };
  }
}

function answer(server: Server, route: string, body: Body): Reply {
  const readings: Record<string, object> = { "GET ": server, "GET tasks": server.tasks, "GET setup": server.setup };
  if (route in readings) return { status: 200, body: readings[route] };
  if (route === "PUT note" && server.note !== body.expected) return { status: 412 };
  if (server.busy && !route.endsWith("note")) return { status: 423 };
  const writes: Record<string, () => unknown> = {
    "PUT note": () => (server.note = body.note),
    "DELETE note": () => (server.note = ""),
    "PUT outlet": () => (server.powered = body.powered),
    "PATCH setup": () => Object.assign(server.setup, body),
    "POST tasks": () => void server.start(body),
  };
  if (!(route in writes)) return { status: 404 };
  writes[route]?.();
  return { status: 204 };
}

export async function startCloud() {
  const token = "cloud-t0ken";
  const servers: Server[] = [];
  let requests = 0;
  const { url, close } = await serve(({ method, path, headers, body }: Request) => {
    if (headers.authorization !== `Bearer ${token}`) return { status: 401, body: "Unknown token." };
    // Only the back end minds this limit. The example's witness sends no content type.
    if (headers["content-type"] && ++requests % 25 === 0) return { status: 429, body: "Too many requests." };
    const [, , , serial, part = ""] = path.split("/");
    if (!serial) return { status: 200, body: servers };
    const server = servers.find((each) => each.serial === serial);
    return server ? answer(server, `${method} ${part}`, body as Body) : { status: 404 };
  });

  function addServer(): Server {
    const server = new Server(`SN${servers.length}`, `127.0.0.1:${servers.length + 1}`);
    servers.push(server);
    return server;
  }
  return { url, token, addServer, close };
}
