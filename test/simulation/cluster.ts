import { SimulatedIronic } from "./ironic";

/** How long a system takes from Ironic's "active" until it answers, in milliseconds. */
const BOOT = 3000;

/** Members of one rollout group, whose systems answer a while after they start, unless their image is broken. */
export class SimulatedCluster {
  readonly ironic = new SimulatedIronic();
  readonly names: string[];
  /** The members whose systems have hung. A new installation cures that. */
  readonly hung = new Set<string>();
  /** The most members that were ever unavailable together. */
  mostDown = 0;
  /** Names the members that a verb or a power change took down, in order. */
  readonly takenDown: string[] = [];
  private readonly startedAt = new Map<string, { stamp: string; at: number }>();

  constructor(
    size: number,
    private readonly rollout: object | null = { group: "masters" },
  ) {
    this.names = Array.from({ length: size }, (_, index) => `m-${index}`);
    for (const name of this.names) this.ironic.add({ name, provision_state: "available", power_state: "power off" });
    this.ironic.answerTo = ({ tcp }) => (this.isUp(tcp.split(":")[0]) ? undefined : "Connection refused.");
    const { disruptions } = this.ironic;
    disruptions.push = (disruption) => {
      const { name } = this.ironic.find(disruption.node);
      const down = this.names.filter((other) => other === name || !this.isUp(other));
      this.mostDown = Math.max(this.mostDown, down.length);
      if (!this.takenDown.includes(name)) this.takenDown.push(name);
      this.hung.delete(name);
      this.startedAt.delete(name);
      return Array.prototype.push.call(disruptions, disruption);
    };
  }

  isUp(name: string): boolean {
    const { uuid, provision_state, power_state, provision_updated_at: stamp } = this.ironic.find(name) ?? {};
    if (provision_state !== "active" || power_state !== "power on" || this.hung.has(name)) return false;
    const now = this.ironic.clock.now();
    if (this.startedAt.get(name)?.stamp !== stamp) this.startedAt.set(name, { stamp, at: now });
    return !this.ironic.systems.get(uuid).image.includes("broken") && now >= this.startedAt.get(name).at + BOOT;
  }

  imageOf(name: string): string | undefined {
    return this.ironic.systems.get(this.ironic.find(name).uuid)?.image?.replace(/.*\//, "");
  }

  deployment(name: string, image: string, more = {}) {
    return {
      image: { url: `http://127.0.0.1/${image}`, checksum: "0".repeat(64) },
      ready: { tcp: `${name}:22`, timeout_seconds: 60 },
      rollout: this.rollout,
      ...more,
    };
  }

  install(engine, name: string, image: string, { install = "reinstall", more = {}, ...options } = {}) {
    return engine.deploy(name, this.deployment(name, image, more), { owner: { id: name }, install }, options);
  }

  /** Installs every member for the first time, and forgets what that took. */
  async start(more = {}): Promise<this> {
    const engine = this.ironic.engine();
    await Promise.all(this.names.map((name) => this.install(engine, name, "v1", { install: "once", more })));
    return this.forget();
  }

  forget(): this {
    this.mostDown = 0;
    this.takenDown.length = 0;
    return this;
  }
}

/** Runs a call for each name, so many at a time, as Terraform does. Returns the errors' messages by name. */
export async function inSlots(names: string[], parallelism: number, call: (name: string) => Promise<unknown>) {
  const queue = [...names];
  const errors: Record<string, string> = {};
  const slot = async () => {
    for (let name = queue.shift(); name; name = queue.shift()) {
      await call(name).catch((error) => (errors[name] = error.message));
    }
  };
  await Promise.all(Array.from({ length: parallelism }, slot));
  return errors;
}
