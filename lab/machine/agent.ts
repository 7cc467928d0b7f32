import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type ClientTls, send } from "../../server/http";
import type { Reply, Request } from "../http";
import { type AgentNode, type Phase, type StepCall, steps } from "./agent-steps";
import { inspectionReport } from "./inventory";
import type { Machine } from "./machine";

interface Command {
  id: string;
  command_name: string;
  command_status: "RUNNING" | "SUCCEEDED" | "FAILED";
  command_result: unknown;
  command_error: { type: string; code: number; details: string } | null;
}

interface CommandRequest {
  name: string;
  params: { step: StepCall; node: AgentNode; rescue_password?: string };
}

export interface AgentNetwork {
  ironicUrl: string;
  tls?: ClientTls;
  callbackUrl: string;
  /**
   * Shared by all boots. These are so quick that Ironic may answer one boot's lookup during the next, and the token
   * in that answer is then the only valid one.
   */
  lookup: { last: Promise<unknown>; token?: string };
}

// Calls come quickly while Ironic has work for the agent, and slow down when it has none.
const pace = { first: 100, growth: 1.4, last: 1500 };

/** The agent's options on the kernel command line, such as `ipa-api-url`. */
type KernelParameters = Partial<Record<string, string>>;

/** One boot of the deploy ramdisk: it inspects if told to, looks up its node, and runs commands until power-off. */
export class Agent {
  private readonly commands: Command[] = [];
  private readonly running = new AbortController();
  private parameters: KernelParameters | undefined;
  private inspected = false;
  private nodeUuid: string | undefined;
  private token: string | undefined;
  private delay = pace.first;
  private timer: NodeJS.Timeout | undefined;
  private calling = false;

  constructor(
    private readonly machine: Machine,
    private readonly network: AgentNetwork,
  ) {
    this.hurry();
  }

  stop(): void {
    this.running.abort();
    clearTimeout(this.timer);
  }

  hurry(): void {
    this.delay = pace.first;
    this.schedule();
  }

  /** While Ironic talks to the BMC it holds the node's lock, and would drop a call. */
  postpone(): void {
    this.schedule();
  }

  private schedule(): void {
    if (this.calling || this.running.signal.aborted) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.call(), this.delay);
  }

  private async call(): Promise<void> {
    this.calling = true;
    this.delay = Math.min(this.delay * pace.growth, pace.last);
    // Ironic may be down, or not expecting this machine. An agent just tries again.
    await this.callIronic().catch(() => undefined);
    this.calling = false;
    this.schedule();
  }

  private request(path: string, body?: object) {
    const { ironicUrl, tls } = this.network;
    const headers = { "x-openstack-ironic-api-version": "1.68" };
    return send(`${ironicUrl}/v1${path}`, { method: body ? "POST" : "GET", headers, body, tls });
  }

  private async callIronic(): Promise<void> {
    const { machine } = this;
    if (machine.faults.dead || machine.isHeld("boot")) return;
    this.parameters ??= await this.readKernelParameters();
    const inspectionUrl = this.parameters["ipa-inspection-callback-url"];
    if (inspectionUrl) {
      await this.inspect(inspectionUrl);
      // Only under fast track does Ironic tell an agent that inspects where its API is.
      if (!this.parameters["ipa-api-url"]) return;
    }
    if (!this.nodeUuid) await this.lookUp();
    if (!this.nodeUuid || this.running.signal.aborted) return;
    const heartbeat = { callback_url: this.network.callbackUrl, agent_version: "9.4.0", agent_token: this.token };
    const { status } = await this.request(`/heartbeat/${this.nodeUuid}`, heartbeat);
    if (status === 400 || status === 404) this.nodeUuid = undefined;
  }

  /** They are in the boot loader's configuration, which an ISO holds as plain text. A network boot has none here. */
  private async readKernelParameters(): Promise<KernelParameters> {
    const { bootedFrom, virtualMedia } = this.machine;
    if (bootedFrom !== "Cd" || !virtualMedia) return {};
    const iso = await send(virtualMedia, { tls: this.network.tls, signal: this.running.signal });
    if (iso.status !== 200) throw new Error(`The boot ISO could not be downloaded: status ${iso.status}`);
    const pairs = [...iso.body.toString("latin1").matchAll(/ (ipa-[\w-]+)=([!-~]+)/g)];
    // An ISO with none is a user's live system. An agent in it would take the token of the next deployment.
    if (pairs.length === 0) this.stop();
    return Object.fromEntries(pairs.map(([, name = "", value]) => [name, value]));
  }

  /** This boot is so quick that Ironic may not expect the report yet, so a refused one is sent again. */
  private async inspect(url: string): Promise<void> {
    if (this.inspected) return;
    const options = { method: "POST", tls: this.network.tls, signal: this.running.signal };
    const { status } = await send(url, { ...options, body: inspectionReport(this.machine) });
    this.inspected = status < 300;
    if (this.inspected) this.delay = pace.first;
  }

  private async lookUp(): Promise<void> {
    const { lookup } = this.network;
    const mine = lookup.last.then(() => (this.running.signal.aborted ? undefined : this.fetchToken()));
    lookup.last = mine.catch(() => undefined);
    await mine;
  }

  private async fetchToken(): Promise<void> {
    const { lookup } = this.network;
    const { status, body } = await this.request(`/lookup?addresses=${this.machine.macs.join()}`);
    if (status !== 200) return;
    const { node, config } = JSON.parse(body.toString()) as { node: { uuid: string }; config: { agent_token: string } };
    // Ironic gives the token once. With virtual media it comes on the kernel command line instead.
    const given = config.agent_token === "******" ? this.parameters?.["ipa-agent-token"] : config.agent_token;
    lookup.token = given ?? lookup.token;
    this.token = lookup.token;
    this.nodeUuid = node.uuid;
    this.delay = pace.first;
  }

  handle({ method, body }: Request): Reply {
    if (method === "GET") return { status: 200, body: { commands: this.commands } };
    // No token is checked: the last boot's final heartbeat can bring a command before this boot's lookup is answered.
    if (this.commands.at(-1)?.command_status === "RUNNING")
      return { status: 409, body: { faultstring: "Agent is busy" } };

    const { name, params } = body as CommandRequest;
    const command: Command = {
      id: randomUUID(),
      command_name: name.replace(/^.*\./, ""),
      command_status: "SUCCEEDED",
      command_result: {},
      command_error: null,
    };
    const [, verb, phase] = /^(get|execute)_(clean|deploy|service)_steps?$/.exec(command.command_name) ?? [];
    if (verb === "get") command.command_result = offeredSteps(phase as Phase);
    else if (verb === "execute") void this.execute(command, phase as Phase, params);
    else if (name === "standby.get_partition_uuids") command.command_result = { "root uuid": randomUUID() };
    else if (name === "rescue.finalize_rescue") this.finalizeRescue(params.rescue_password);
    else if (name === "standby.power_off") this.machine.powerOff();
    else if (name !== "standby.sync" && name !== "image.install_bootloader") {
      return { status: 400, body: { faultstring: `Unknown command: ${name}` } };
    }
    this.commands.push(command);
    return { status: 200, body: command };
  }

  /** The ramdisk stays up for logins, and the agent in it calls Ironic no more. */
  private finalizeRescue(password: string | undefined): void {
    this.machine.history.push("rescue");
    this.machine.rescuePassword = password;
    this.stop();
  }

  private async execute(command: Command, phase: Phase, { step, node }: CommandRequest["params"]): Promise<void> {
    const { machine } = this;
    command.command_status = "RUNNING";
    machine.history.push(`${step.interface}.${step.step}`);
    try {
      while (machine.isHeld(step.step)) await once(machine, "release", { signal: this.running.signal });
      if (machine.faults.failSteps?.includes(step.step)) throw new Error(`Input/output error during ${step.step}`);
      const known = steps.find((candidate) => candidate.step === step.step && phase in candidate.priorities);
      if (!known) throw new Error(`This agent has no ${phase} step ${step.step}`);
      const result = (await known.run(machine, node, step.args ?? {})) ?? null;
      command.command_result = { [`${phase}_step`]: step, [`${phase}_result`]: result };
      command.command_status = "SUCCEEDED";
    } catch (error) {
      command.command_error = { type: "StepError", code: 500, details: (error as Error).message };
      command.command_status = "FAILED";
    }
    this.hurry();
  }
}

function offeredSteps(phase: Phase) {
  const offered = steps
    .filter(({ priorities }) => phase in priorities)
    .map((step) => ({
      interface: step.interface,
      step: step.step,
      priority: step.priorities[phase],
      abortable: true,
      reboot_requested: false,
    }));
  return { hardware_manager_version: { lab: "1" }, [`${phase}_steps`]: { lab: offered } };
}
