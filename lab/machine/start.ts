import type { ClientTls } from "../../server/http";
import { type Request, serve } from "../http";
import { Agent } from "./agent";
import { bmc, systemPath } from "./bmc";
import type { Capture } from "./capture";
import { capturedBmc } from "./captured-bmc";
import { Machine, type MachineOptions } from "./machine";

export interface VirtualMachine extends Machine {
  /** For a `bmc` block: redfish+http://127.0.0.1:PORT/redfish/v1/Systems/ID. */
  address: string;
  /** The same, for a node made through Ironic's API. */
  driverInfo: Record<"redfish_address" | "redfish_system_id" | "redfish_username" | "redfish_password", string>;
  /** How often the machine has started the agent. */
  agentBoots: number;
  stop(): Promise<void>;
}

export interface StartOptions extends MachineOptions {
  port?: number | undefined;
  /** Makes it this real server, as far as the other options do not say otherwise. */
  capture?: Capture;
}

const AGENT_ERROR = { status: 500, body: { faultstring: "The agent has run out of memory" } };

/** Serves a machine's BMC, and its agent while that is booted, on one loopback port. */
export async function startMachine(
  lab: { url: string; tls?: ClientTls },
  { port, capture, ...options }: StartOptions = {},
): Promise<VirtualMachine> {
  const machine = new Machine({ ...capture?.options, ...options });
  const redfish = capture ? capturedBmc(machine, capture) : bmc(machine);
  const system = capture?.system ?? systemPath(machine);
  let agent: Agent | undefined;
  const answer = (request: Request) => {
    if (machine.faults.dead) return "reset";
    const part = request.path.startsWith("/v1/commands") ? "agent" : "bmc";
    if (machine.faults.failRequest?.(part, request)) return part === "bmc" ? "reset" : AGENT_ERROR;
    if (part === "agent") return agent?.handle(request) ?? "reset";
    agent?.postpone();
    return redfish(request);
  };
  const server = await serve(answer, undefined, port);

  const network = {
    ironicUrl: lab.url,
    tls: lab.tls,
    callbackUrl: server.url,
    lookup: { last: Promise.resolve() },
  };
  const stopAgent = () => {
    agent?.stop();
    agent = undefined;
  };
  const counted = Object.assign(machine, { agentBoots: 0 });
  machine.on("on", () => {
    if (!["Pxe", "Cd"].includes(machine.bootedFrom)) return;
    counted.agentBoots += 1;
    agent = new Agent(machine, network);
  });
  machine.on("off", stopAgent);
  machine.on("release", () => agent?.hurry());

  return Object.assign(counted, {
    address: `redfish+${server.url}${system}`,
    driverInfo: {
      redfish_address: server.url,
      redfish_system_id: system,
      redfish_username: machine.username,
      redfish_password: machine.password,
    },
    stop: () => {
      stopAgent();
      return server.close();
    },
  });
}
