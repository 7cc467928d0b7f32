import { randomUUID } from "node:crypto";
import { Engine } from "../../lib/ironic/engine/engine";
import { nodeWith } from "../../lib/ironic/model/wire/replies";
import { type Hardware, RedfishError } from "../../lib/redfish";
import { SimulatedAllocations } from "./allocations";
import { patch, refuse } from "./api";
import { virtualClock } from "./clock";
import { ACCEPTED_IN, holdsSystem, STARTS, WORK } from "./state-machine";

/** What a request did to a machine, and who sent it. */
export interface Disruption {
  client: string;
  node: string;
  step: string;
  erases: "none" | "root_disk" | "all_disks";
}

/** What is on a machine's disk, from the verb that installs it until the node is available again. */
export interface System {
  /** Who sent the verb. */
  client: string;
  image: string | undefined;
  userData: string | undefined;
  hostname: string | undefined;
}

// structuredClone would give objects of another realm, which strict comparisons tell apart.
const copy = (value) => (value === undefined ? undefined : JSON.parse(JSON.stringify(value)));

export const SILENCE = "No answer within 5 s.";

/** Milliseconds between Ironic's checks of a machine's power. */
const POWER_SYNC = 60_000;

/** An Ironic in memory and in virtual time, for tests that need thousands of runs. */
export class SimulatedIronic {
  readonly clock = virtualClock();
  readonly nodes = new Map();
  readonly disruptions: Disruption[] = [];
  /** By the UUID of the node. */
  readonly systems = new Map<string, System>();
  readonly allocations = new SimulatedAllocations(this);
  /** The node of each VIF that is attached. */
  readonly vifs = new Map<string, string>();
  /** The UUIDs of the nodes whose BMCs do not answer. */
  readonly dark = new Set<string>();
  ports = [];
  /** Told of each write to a node that Ironic accepts, before it takes effect. */
  onWrite = (_client: string, _node, _request: { verb?: string; hostname?: string; ops? }) => {};
  /** The image URLs that answer 404. */
  missingImages: string[] = [];
  /** What the API does not tell. */
  settings = { automated_clean: true, raid_interface: "redfish", inspect_interface: "redfish" };
  /** Whether the work in this state fails. */
  fails = (_node, _state: string) => false;
  /** What a readiness probe meets: nothing for a pass, or else its answer, which may be SILENCE. */
  answerTo = (_probe): string | undefined => undefined;
  /** What a BMC shows. By default none can be reached. */
  hardwareAt = (access): Hardware => {
    throw new RedfishError("unreachable", `${access.root} cannot be reached from here`);
  };
  /** How long a request takes to arrive, in milliseconds. */
  latency = () => 5;

  /** What Ironic is working on, and each machine's BIOS. */
  private readonly hidden = new Map();
  private stamps = 0;

  /** An engine whose requests come here, under the name `client`. */
  engine(client = "provider", options = {}): Engine {
    const engine = new Engine({ url: "http://127.0.0.1:1", clock: this.clock, ...options });
    const look = async ({ image_source }) => {
      await this.clock.sleep(this.latency());
      return { problem: this.missingImages.includes(image_source) ? "The image does not exist." : undefined };
    };
    engine.client.images = { look, verify: look };
    engine.client.findProbeProblem = async (probe) => {
      await this.clock.sleep(this.latency());
      const text = this.answerTo(probe);
      return text && { text, isSilence: text === SILENCE };
    };
    engine.client.readHardware = async (access) => {
      await this.clock.sleep(this.latency());
      return { hardware: this.hardwareAt(access), system: "/redfish/v1/Systems/1", otherSystems: [], gaps: [] };
    };
    const { session } = engine.client;
    session.versions = async () => ({ current: 115, newest: 115 });
    session.request = async (call, schema) => {
      await this.clock.sleep(this.latency(), call.signal);
      return schema.parse(copy(this.handle(client, call.method, call.path, copy(call.body), call.query)));
    };
    return engine;
  }

  /** Adds a node in any state. If that is a busy one, its work goes on. */
  add(fields) {
    const { raid_interface, inspect_interface } = this.settings;
    const blank = copy(nodeWith({ raid_interface, inspect_interface, provision_updated_at: this.stamp() }));
    const node = { ...blank, uuid: randomUUID(), ...copy(fields) };
    this.nodes.set(node.uuid, node);
    this.hidden.set(node, { steps: [], bios: { A: "old" } });
    if (!WORK[node.provision_state]) return node;
    node.last_error = null;
    void this.work(node);
    return node;
  }

  find(ident: string) {
    return this.nodes.get(ident) ?? [...this.nodes.values()].find(({ name }) => name === ident);
  }

  /** Ironic notices at once, and again whenever somebody ends the maintenance while the BMC is still silent. */
  darken(node): void {
    this.dark.add(node.uuid);
    if (node.maintenance || WORK[node.provision_state]) return;
    Object.assign(node, {
      maintenance: true,
      maintenance_reason: "No power state.",
      fault: "power failure",
      power_state: null,
    });
  }

  /** `noticed`: Ironic has asked the BMC again since, and ended its own maintenance. */
  lighten(node, power_state: string, noticed = true): void {
    this.dark.delete(node.uuid);
    if (node.fault !== "power failure" || !noticed) return;
    Object.assign(node, { maintenance: false, maintenance_reason: null, fault: null, power_state });
  }

  async rest(): Promise<void> {
    const isBusy = (node) => WORK[node.provision_state] || node.reservation;
    while ([...this.nodes.values()].some(isBusy)) await this.clock.sleep(100);
  }

  handle(client: string, method: string, path: string, body?, query = {}) {
    const [, kind, ident, ...rest] = path.split("/");
    if (kind === "ports") return this.handlePort(method, ident, body, query);
    if (kind === "allocations") return this.allocations.handle(client, method, ident, body);
    if (!ident && method === "GET") {
      const wanted = (node) =>
        ["provision_state", "resource_class"].every((field) => (query[field] ?? node[field]) === node[field]) &&
        (query.include_children || !node.parent_node);
      return { nodes: [...this.nodes.values()].filter(wanted) };
    }
    if (!ident) return this.find(body.name) ? refuse(409, "A node with that name already exists.") : this.add(body);

    const node = this.find(ident) ?? refuse(404, `Node ${ident} could not be found.`);
    if (method !== "GET" && node.reservation) refuse(409, `Node ${ident} is locked by host lab, please retry.`);
    const routes = {
      "GET ": () => node,
      "GET bios": () => ({
        bios: Object.entries(this.hidden.get(node).bios).map(([name, value]) => ({ name, value })),
      }),
      "GET history": () => ({ history: [] }),
      "GET inventory": () => refuse(404, "There is no inventory."),
      "GET validate": () => ({ power: { result: true }, deploy: { result: true } }),
      "PATCH ": () => this.patchNode(client, node, body),
      "DELETE ": () => this.remove(node),
      "PUT traits": () => void (node.traits = body.traits),
      "PUT maintenance": () => void Object.assign(node, { maintenance: true, maintenance_reason: body.reason ?? null }),
      "DELETE maintenance": () => this.endMaintenance(node),
      "GET management/boot_device": () => (this.dark.has(node.uuid) ? refuse(500, "The BMC does not answer.") : {}),
      "GET vifs": () => ({ vifs: [...this.vifs].filter(([, on]) => on === node.uuid).map(([id]) => ({ id })) }),
      "POST vifs": () =>
        void (this.vifs.has(body.id) ? refuse(409, "The VIF is in use.") : this.vifs.set(body.id, node.uuid)),
      [`DELETE vifs/${rest[1]}`]: () => void this.vifs.delete(rest[1]),
      "PUT states/raid": () => void (node.target_raid_config = body),
      "PUT states/power": () => this.power(client, node, body.target),
      "PUT states/provision": () => this.provision(client, node, body),
    };
    return routes[`${method} ${rest.join("/")}`]();
  }

  private endMaintenance(node): void {
    Object.assign(node, { maintenance: false, maintenance_reason: null, fault: null });
    if (!this.dark.has(node.uuid)) return;
    void this.clock.sleep(POWER_SYNC).then(() => this.dark.has(node.uuid) && this.darken(node));
  }

  private handlePort(method, uuid, body, query) {
    const port = this.ports.find((candidate) => candidate.uuid === uuid);
    if (method === "GET") return { ports: this.ports.filter(({ node_uuid }) => node_uuid === query.node) };
    if (method === "PATCH") return patch(port, body);
    if (method === "DELETE") return void (this.ports = this.ports.filter((other) => other !== port));
    this.ports.push({ pxe_enabled: true, physical_network: null, portgroup_uuid: null, extra: {}, ...body });
    return this.ports.at(-1);
  }

  private patchNode(client, node, ops) {
    if (WORK[node.provision_state]) refuse(409, "The node can not be updated while a state transition is in progress.");
    const free = node.maintenance || ["enroll", "manageable", "available"].includes(node.provision_state);
    if (!free && ops.some(({ path }) => path.endsWith("_interface"))) refuse(409, "Interfaces cannot change now.");
    if (node.provision_state === "available" && ops.some(({ path, value }) => path === "/retired" && value)) {
      refuse(409, "The node can not have 'retired' set in provision state available");
    }
    this.onWrite(client, node, { ops });
    Object.assign(node, patch(copy(node), ops));
    if (!node.retired) node.retired_reason = null;
    node.raid_interface ??= this.settings.raid_interface;
    node.inspect_interface ??= this.settings.inspect_interface;
    return node;
  }

  private remove(node) {
    const idle = ["enroll", "manageable", "adopt failed"].includes(node.provision_state) && !node.instance_uuid;
    if (node.protected || !(idle || node.maintenance)) refuse(409, "The node cannot be deleted now.");
    this.nodes.delete(node.uuid);
  }

  private power(client, node, target) {
    if (this.dark.has(node.uuid)) return void (node.last_error = "The BMC does not answer.");
    const off = target.endsWith("off");
    if (target.endsWith("rebooting") || (off && holdsSystem(node.provision_state))) {
      this.disruptions.push({ client, node: node.uuid, step: target, erases: "none" });
    }
    Object.assign(node, { power_state: off ? "power off" : "power on", last_error: null });
  }

  private provision(client, node, request) {
    const { target } = request;
    const from = node.provision_state;
    if (!ACCEPTED_IN[target].includes(from)) {
      refuse(400, `The action "${target}" can not be performed on node "${node.uuid}" while it is in state "${from}".`);
    }
    if (node.protected && ["deleted", "rebuild"].includes(target)) refuse(403, "The node is protected.");
    if (node.maintenance && ["active", "rebuild", "clean", "service", "rescue", "unrescue"].includes(target))
      refuse(400, "In maintenance.");
    if (node.retired && target === "provide") refuse(409, "The node is retired.");

    const { user_data: userData, meta_data: { hostname } = {} } = request.configdrive ?? {};
    this.onWrite(client, node, { verb: target, hostname });
    for (const [step, erases] of this.disruptionsOf(node, request)) {
      this.disruptions.push({ client, node: node.uuid, step, erases });
    }
    if (target === "active" || target === "rebuild") {
      this.systems.set(node.uuid, { client, image: node.instance_info.image_source, userData, hostname });
    }
    this.hidden.get(node).steps = request.clean_steps ?? request.service_steps ?? [];
    node.target_provision_state = target === "clean" ? "manageable" : null;
    // Only a verb that starts work clears the last error.
    if (target !== "manage" || from === "enroll") node.last_error = null;
    if (target === "abort") this.move(node, WORK[from]?.[1] ?? "active");
    else if (target === "manage" && from !== "enroll") this.move(node, "manageable");
    else this.move(node, STARTS[target]);
  }

  private cleans(node): boolean {
    return node.automated_clean ?? this.settings.automated_clean;
  }

  private disruptionsOf(node, { target, clean_steps, service_steps }) {
    const erasureBy = (step) => (["raid", "deploy"].includes(step.interface) ? "all_disks" : "none");
    const steps = (clean_steps ?? service_steps ?? []).map((step) => [
      `${step.interface}.${step.step}`,
      erasureBy(step),
    ]);
    const others = {
      provide: this.cleans(node) && ["provide", "all_disks"],
      deleted: ["undeploy", this.cleans(node) ? "all_disks" : "none"],
      active: ["deploy", "root_disk"],
      rebuild: ["rebuild", "root_disk"],
      rescue: ["rescue", "none"],
      unrescue: ["unrescue", "none"],
      inspect: node.inspect_interface === "agent" && ["inspect", "none"],
      abort: node.provision_state === "service failed" && ["abort", "none"],
    };
    return others[target] ? [others[target]] : steps;
  }

  private stamp(): string {
    return new Date(Date.UTC(2026, 0, 1, 0, 0, this.stamps++)).toISOString();
  }

  private move(node, state: string): void {
    Object.assign(node, { provision_state: state, provision_updated_at: this.stamp(), reservation: null });
    if (state === "available" || state === "manageable") this.systems.delete(node.uuid);
    if (WORK[state]) void this.work(node);
  }

  /** The conductor holds the lock in each state but those in which it waits for the agent. */
  private async work(node): Promise<void> {
    const { provision_state: state, provision_updated_at: since } = node;
    node.reservation = state.endsWith("ing") ? "lab" : null;
    await this.clock.sleep(state.endsWith("ing") ? 30 : 300);
    if (node.provision_updated_at !== since) return;

    // Ironic forgets the instance whether or not it could be torn down.
    if (state === "deleting") this.forgetInstance(node);
    if (!this.fails(node, state) && !this.dark.has(node.uuid)) return this.move(node, this.finish(node, state));
    node.last_error = `Something failed in ${state}`;
    if (/clean|servic/.test(state)) Object.assign(node, { maintenance: true, fault: "clean failure" });
    this.move(node, WORK[state][1]);
  }

  private forgetInstance(node): void {
    this.allocations.all.delete(node.allocation_uuid);
    for (const [id, on] of this.vifs) if (on === node.uuid) this.vifs.delete(id);
    Object.assign(node, { instance_info: {}, instance_uuid: null, allocation_uuid: null });
  }

  /** Does the work of a state, and returns the next one. */
  private finish(node, state: string): string {
    const manual = node.target_provision_state === "manageable";
    if (state === "verifying") node.power_state ??= "power off";
    if (state === "inspect wait") node.inspection_finished_at = this.stamp();
    if (state === "wait call-back") {
      node.power_state = "power on";
      node.driver_internal_info = { agent_cached_deploy_steps_refreshed: this.stamp() };
    }
    if (state === "cleaning" && !manual && !this.cleans(node)) return "available";
    if (state === "clean wait" || state === "service wait") this.runSteps(node);
    if (state === "clean wait") node.power_state = "power off";
    return state === "clean wait" && (manual || node.retired) ? "manageable" : WORK[state][0];
  }

  private runSteps(node): void {
    const { steps, bios } = this.hidden.get(node);
    for (const { step, args } of steps) {
      if (step === "apply_configuration") for (const { name, value } of args.settings) bios[name] = String(value);
      if (step === "delete_configuration") node.raid_config = { logical_disks: [], last_updated: this.stamp() };
      if (step === "create_configuration")
        node.raid_config = { ...node.target_raid_config, last_updated: this.stamp() };
    }
  }
}
