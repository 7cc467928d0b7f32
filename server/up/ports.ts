import { randomInt } from "node:crypto";
import { SetupError } from "../host";
import { freePort, isLoopback } from "../http";
import type { Folder } from "./folder";

/** The address, and any ports that the user has chosen on it. */
export interface Listening {
  address: string;
  apiPort?: number | undefined;
  imagePort?: number | undefined;
  httpsPort?: number | undefined;
}

/** Firewalls need fixed ports. On loopback any will do, so that several folders can be up at once. */
export async function choosePorts(folder: Folder, options: Listening) {
  const { address } = options;
  const local = isLoopback(address);
  const choose = (what: string, flag: string, chosen: number | undefined, standard: number) =>
    portFor(folder, {
      name: local ? `${what} on loopback` : what,
      address,
      chosen,
      standard: local ? undefined : standard,
      advice: `Free it, or choose another with ${flag}.`,
    });
  const apiPort = await choose("api", "--port", options.apiPort, 6385);
  const imagePort = await choose("images", "--image-port", options.imagePort, 6180);
  const httpsPort = local ? undefined : await choose("images over https", "--https-port", options.httpsPort, 6183);
  if (new Set([apiPort, imagePort, httpsPort]).size < 3) {
    throw new SetupError("The API and the images cannot share a port. Change --port, --image-port or --https-port.");
  }
  return { apiPort, imagePort, httpsPort };
}

interface PortRequest {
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
