import { randomInt } from "node:crypto";
import { SetupError } from "../host";
import { freePort } from "../http";
import type { Folder } from "./folder";

export interface PortRequest {
  /** What the folder remembers the port as. */
  name: string;
  address: string;
  /** The user's choice, which replaces the remembered port. */
  chosen?: number | undefined;
  /** For the first time. Without it, any free port is taken. */
  standard?: number | undefined;
  /** What to do when the port is taken. */
  advice: string;
}

/** The port for a listener, which stays the same from one run to the next. */
export async function portFor(folder: Folder, { name, address, chosen, standard, advice }: PortRequest) {
  const { ports } = folder.record;
  const port = chosen ?? ports[name] ?? standard ?? (await anyPort(address, Object.values(ports)));
  await freePort(port, address).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "another program has it" : error.message;
    throw new SetupError(`Cannot listen on port ${port} of ${address}: ${cause}. ${advice}`);
  });
  ports[name] = port;
  folder.save();
  return port;
}

async function anyPort(address: string, reserved: number[]): Promise<number> {
  for (;;) {
    // Linux hands out higher ones to outgoing connections, so they might be taken at the next start.
    const port = randomInt(20_000, 32_000);
    const failure = await freePort(port, address).then(
      () => undefined,
      (error: NodeJS.ErrnoException) => error.code,
    );
    if (failure !== "EADDRINUSE" && !reserved.includes(port)) return port;
  }
}
