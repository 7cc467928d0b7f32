import { equal } from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { type Deployment, Ironic, type IronicOptions, type JsonObject, type NodeRequest } from "../public/ironic";

/** What a machine has undergone, by some other witness than the back end under test. */
export interface MachineFacts {
  /** Of the system on its disks. Each is null if there is none, or it got none. */
  imageUrl: string | null;
  userData: string | null;
  metadata: JsonObject | null;
  networkData: JsonObject | null;
  poweredOn: boolean;
  wipes: number;
  installations: number;
  /** With `setRaid`: the level of each volume, such as `["1"]`. */
  raidLevels?: string[] | undefined;
  /** With `setBios`: the settings that are in force. */
  bios?: Record<string, string> | undefined;
  /** With `inventory`: how many threads it has. */
  cpus?: number | undefined;
}

export interface TestMachine {
  /** What makes a node this machine's, such as `bmc` and `ports`. */
  settings: NonNullable<NodeRequest["settings"]>;
  /** With `setBios`: a setting that may be changed, and two values that it takes. */
  biosChoice?: { name: string; values: [string, string] } | undefined;
  facts(): MachineFacts | Promise<MachineFacts>;
}

export interface Subject {
  /** `{ backend }`, or Ironic's `{ url }`. */
  options: IronicOptions;
  image: NonNullable<Deployment["image"]>;
  /** A machine without a system and without a node. A check that passes leaves it so. */
  machine(): TestMachine | Promise<TestMachine>;
}

export interface ConformanceCheck {
  name: string;
  /** Rejects if the check fails. */
  run(): Promise<void>;
}

export type Check = (scene: Scene) => Promise<void>;

/** One check's machine, whose node is available when the check begins. */
export class Scene {
  /** Of the node, and of its resource class. */
  readonly name = `conformance-${randomUUID()}`;
  /** Two clients that know nothing of each other, like two workspaces. */
  readonly ours: Ironic;
  readonly theirs: Ironic;

  private constructor(
    readonly subject: Subject,
    readonly machine: TestMachine,
  ) {
    this.ours = new Ironic(subject.options);
    this.theirs = new Ironic(subject.options);
  }

  static async play(subject: Subject, check: Check): Promise<void> {
    const scene = new Scene(subject, await subject.machine());
    try {
      await scene.ours.enrol({ settings: scene.settings, overwrite: true });
      await check(scene);
      await scene.#clear();
    } finally {
      await Promise.all([scene.ours.close(), scene.theirs.close()]);
    }
  }

  get settings(): TestMachine["settings"] {
    return { ...this.machine.settings, name: this.name, resource_class: this.name, automated_clean: true };
  }

  system(user_data: string): Deployment {
    return { image: this.subject.image, user_data };
  }

  /** What the machine runs after `work`, and the wipes and installations that happened during it. */
  async during(work: () => Promise<unknown>) {
    const before = await this.machine.facts();
    await work();
    const { userData, poweredOn, wipes, installations } = await this.machine.facts();
    return { userData, poweredOn, wipes: wipes - before.wipes, installations: installations - before.installations };
  }

  async #clear(): Promise<void> {
    const { ours, name } = this;
    if (await ours.find(name)) await ours.undeploy(name, { force: true });
    const allocation = (await ours.find(name))?.allocation_uuid;
    if (allocation) await ours.release(allocation);
    await ours.remove(name);
    equal(await this.theirs.find(name), undefined, "A node that was removed is still found.");
    equal((await this.machine.facts()).userData, null, "An undeploy has left the system on the disks.");
  }
}
