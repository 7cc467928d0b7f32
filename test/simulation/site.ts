import { EventEmitter } from "node:events";
import { Readable } from "node:stream";
import { SILENCE, SimulatedIronic } from "./ironic";
import { type Hosts, SimulatedStack } from "./stack";

/** How long a system takes from Ironic's "active" until it answers, in milliseconds. */
const BOOT = 3000;

/** A pool of machines whose hosts form one rollout group. It watches the promises, and lists each breach. */
export class SimulatedSite {
  readonly ironic = new SimulatedIronic();
  readonly breaches: string[] = [];
  /** All that has happened, to explain a breach by. */
  readonly story: string[] = [];
  /** The nodes whose machines are dead, and those whose systems hang until they are installed again. */
  readonly dead = new Set();
  readonly hung = new Set();
  /** No probe gets through. */
  isPartitioned = false;
  /** The hosts that have been drained, and not resumed. */
  readonly drained = new Set<string>();
  /** How long a drain or a resume takes, in milliseconds. */
  commandTime = 500;
  /** Each host that has been installed, with the node that it belongs on. */
  private readonly homes = new Map<string, unknown>();
  /** The nodes that were dead when their allocation let go. */
  private readonly left = new Set();
  /** Whether each machine is on. Ironic does not know that of one whose BMC is dark. */
  private readonly wasOn = new Map();
  private readonly startedAt = new Map();

  constructor(
    machines: number,
    readonly limit = 1,
    private readonly drains = false,
  ) {
    const { ironic } = this;
    for (let index = 0; index < machines; index++) {
      const state = { provision_state: "available", power_state: "power off" };
      ironic.add({ name: `node-${index}`, resource_class: "pool", network_interface: "flat", ...state });
    }
    ironic.answerTo = ({ tcp }) => this.answerOf(tcp.split(":")[0]);
    ironic.allocations.onDelete = (_client, { node_uuid }) => this.lettingGo(ironic.find(node_uuid));
    ironic.onWrite = (client, node, { verb, hostname, ops }) => {
      const write = verb ?? ops.map(({ op, path, value }) => `${op} ${path} ${value?.phase ?? ""}`).join(", ");
      this.tell(`${client} to ${node.name} in ${node.provision_state}: ${write}`);
      if (ops?.some(({ value }) => value?.phase === "abandoned") && node.fault) this.left.add(node);
      if (verb === "active") this.installing(node, hostname);
    };
    const { disruptions } = ironic;
    disruptions.push = (disruption) => {
      this.disrupting(ironic.find(disruption.node), disruption.step);
      return Array.prototype.push.call(disruptions, disruption);
    };
  }

  /** Stands in for `spawn`, to run the commands of the hosts' `drain` blocks. */
  readonly spawn = (program: string, _args, { env, signal }) => {
    const child = Object.assign(new EventEmitter(), {
      stdout: Readable.from([]),
      stderr: Readable.from([]),
      kill() {},
    });
    const run = async () => {
      await this.ironic.clock.sleep(this.commandTime, signal);
      this.drained[program === "drain" ? "add" : "delete"](env.IRONIC_HOSTNAME);
      this.tell(`${program} ${env.IRONIC_HOSTNAME}`);
      child.emit("exit", 0);
    };
    void run()
      .catch((error) => child.emit("error", error))
      .then(() => child.emit("close"));
    return child;
  };

  tell(event: string): void {
    this.story.push(`${Math.round(this.ironic.clock.now())} ms: ${event}`);
  }

  stack(name: string): SimulatedStack {
    return new SimulatedStack(this.ironic, name);
  }

  hosts(names: string[], image: string, more: object = {}): Hosts {
    const host = (name) => ({
      allocation: { name, resource_class: "pool", failover: true },
      deployment: {
        hostname: name,
        image: { url: `http://127.0.0.1/${image}`, checksum: Buffer.from(image.padEnd(32)).toString("hex") },
        vifs: [`vif-${name}`],
        ready: { tcp: `${name}:22`, timeout: "60s" },
        rollout: { group: "g", max_unavailable: this.limit },
        drain: this.drains ? { command: ["drain"], resume: ["resume"] } : null,
        ...more,
      },
    });
    return Object.fromEntries(names.map((name) => [name, host(name)]));
  }

  nodeOf(host: string) {
    return this.homes.get(host);
  }

  imageOf(host: string): string | undefined {
    return this.ironic.systems.get(this.nodeOf(host).uuid)?.image.replace(/.*\//, "");
  }

  /** What is wrong with a host that should be at rest on this image. */
  findFault(host: string, image: string): string | undefined {
    const machines = [...this.ironic.nodes.values()].filter((node) => this.runs(node, host));
    if (machines.length !== 1) return `${host} runs on ${machines.length} machines`;
    if (this.imageOf(host) !== image) return `${host} runs ${this.imageOf(host)}`;
    return this.drained.has(host) ? `${host} is still drained` : undefined;
  }

  darken(node): void {
    if (!this.ironic.dark.has(node.uuid)) this.wasOn.set(node, node.power_state === "power on");
    this.ironic.darken(node);
  }

  kill(node): void {
    this.darken(node);
    this.dead.add(node);
  }

  /** The BMC answers again, and a dead machine starts. */
  revive(node, noticed = true): void {
    if (!this.ironic.dark.has(node.uuid)) return;
    const isOn = this.wasOn.get(node);
    this.dead.delete(node);
    this.ironic.lighten(node, isOn ? "power on" : "power off", noticed);
  }

  /** Ends every fault. */
  heal(): void {
    this.isPartitioned = false;
    this.hung.clear();
    for (const node of this.ironic.nodes.values()) {
      this.revive(node);
      if (node.fault === "power failure") this.ironic.lighten(node, this.wasOn.get(node) ? "power on" : "power off");
    }
    const isHome = (node) => node.provision_state === "active" && node.instance_uuid;
    for (const node of [...this.homes.values()].filter(isHome)) node.power_state = "power on";
  }

  private runs(node, host: string): boolean {
    const isOn = node.power_state === null ? this.wasOn.get(node) : node.power_state === "power on";
    const isInstalled = node.provision_state === "active" && this.ironic.systems.get(node.uuid)?.hostname === host;
    return isInstalled && isOn && !this.dead.has(node);
  }

  private servesOn(node, host: string): boolean {
    if (!this.runs(node, host) || this.hung.has(node)) return false;
    const [now, stamp] = [this.ironic.clock.now(), node.provision_updated_at];
    if (this.startedAt.get(node)?.stamp !== stamp) this.startedAt.set(node, { stamp, at: now });
    return !this.ironic.systems.get(node.uuid).image.includes("broken") && now >= this.startedAt.get(node).at + BOOT;
  }

  /** A host's address goes with it, so any machine that runs it answers. */
  serves(host: string): boolean {
    return [...this.ironic.nodes.values()].some((node) => this.servesOn(node, host));
  }

  private answerOf(host: string): string | undefined {
    if (this.isPartitioned) return SILENCE;
    if (this.serves(host)) return undefined;
    return [...this.ironic.nodes.values()].some((node) => this.runs(node, host)) ? "Connection refused." : SILENCE;
  }

  private breach(text: string): void {
    this.breaches.push(text);
    this.tell(text.toUpperCase());
  }

  private lettingGo(node): void {
    const host = node && [...this.homes].find(([, home]) => home === node)?.[0];
    if (!host) return;
    if (this.runs(node, host)) this.breach(`a live host was moved: ${host}`);
    if (this.ironic.dark.has(node.uuid) || node.fault === "power failure" || node.maintenance) this.left.add(node);
  }

  private disrupting(node, step: string): void {
    const isLeft = this.left.has(node) && !node.instance_uuid;
    if (step === "power off" && isLeft) return;
    if (this.dead.has(node) || isLeft) this.breach(`a dead machine was erased: ${node.name}`);

    const victim = [...this.homes.keys()].find((host) => this.servesOn(node, host));
    const down = [...this.homes.keys()].filter((host) => host === victim || !this.serves(host));
    if (victim && down.length > this.limit) this.breach(`too many members are down: ${down}`);
    if (victim && this.drains && !this.drained.has(victim) && !this.isPartitioned)
      this.breach(`not drained: ${victim}`);
    this.hung.delete(node);
  }

  private installing(node, hostname: string): void {
    const home = this.homes.get(hostname);
    if (home && home !== node && !this.left.has(home)) this.breach(`a host changed its node unasked: ${hostname}`);
    this.homes.set(hostname, node);
    this.left.delete(node);
  }
}
