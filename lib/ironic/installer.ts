import { setMaxListeners } from "node:events";
import { systemClock } from "../clock";
import type { Change, Changes } from "./changes";
import { type Engine, inTime, refusalOfImage, type RunOptions, WAITS } from "./engine";
import { checkedHosts, installOptions, type SettledHost } from "./input";
import { type Deployment, type Failure, InstallError, instanceInfoOf, type Node, NodeError, nodeWith } from "./model";
import type { ChangeOptions, HostPreview, HostRequest, InstallOptions } from "./options";
import { isDisruptive } from "./planner";
import { safeError } from "./safe-to-log";

/** All hosts listen to one signal of ours, of which Node would warn. */
const allowSharing = (signal: AbortSignal | undefined) => signal && setMaxListeners(0, signal);

/** Takes a list of hosts from their BMCs to their systems. No disk is touched until every host has passed every check. */
export class Installer implements Change<Node[], HostPreview[]> {
  readonly options: RunOptions;
  readonly #hosts: SettledHost[];
  readonly #previews: InstallOptions["previews"];

  constructor(
    private readonly engine: Engine,
    private readonly changes: Changes,
    ...[hosts, system, given]: [readonly HostRequest[], Deployment?, InstallOptions?]
  ) {
    const { previews, ...options } = installOptions(given);
    [this.options, this.#previews, this.#hosts] = [options, previews, checkedHosts(hosts, system)];
  }

  preview(signal: AbortSignal): Promise<HostPreview[]> {
    allowSharing(signal);
    return Promise.all(this.#hosts.map((host) => this.#previewOf(host, signal)));
  }

  async make(): Promise<Node[]> {
    allowSharing(this.options.signal);
    const untouched = "failed a check, so no disk of any host was touched";
    await this.#forEach((host) => this.#check(host, { fetches: true }), untouched);
    await this.#forEach((host) => this.#introduce(host), untouched);
    return this.#forEach(
      (host) => this.#install(host),
      "failed. The same call tries them again, and leaves the others alone",
    );
  }

  /** One host that fails does not stop the others in the same stage. */
  async #forEach<T>(work: (host: SettledHost) => Promise<T>, outcome: string): Promise<T[]> {
    const results = await Promise.allSettled(this.#hosts.map(work));
    this.options.signal?.throwIfAborted();
    const failures = this.#hosts.flatMap(({ name }, index) => {
      const result = results[index];
      return result?.status === "rejected" ? { name, error: safeError(result.reason as Error) } : [];
    });
    if (failures.length > 0)
      throw new InstallError(`${failures.length} of ${results.length} hosts ${outcome}.`, failures);
    return results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  }

  async #previewOf({ name, request, deployment }: SettledHost, signal: AbortSignal): Promise<HostPreview> {
    const enrolment = await this.changes.ensureEnrolled(request).preview(signal);
    if (!deployment || enrolment.refusal) return { name, ...enrolment };
    const isComing = enrolment.effects.some(({ step }) => step === "provide");
    const { effects, refusal } = await this.changes.previewSystem(name, deployment, isComing, signal);
    return { name, effects: [...enrolment.effects, ...effects], refusal };
  }

  /** Throws what a preview refuses. With `fetches`, also what is wrong with the bytes of the host's image. */
  #check(host: SettledHost, { fetches }: { fetches: boolean }): Promise<void> {
    const { name } = host;
    const check = async (signal: AbortSignal) => {
      const { effects, refusal } = await this.#previewOf(host, signal);
      const needsImage = fetches && effects.some(isDisruptive);
      const failure = refusal ?? (needsImage ? await this.#refusalOfImage(host, signal) : undefined);
      if (!failure) return;
      // What went wrong in an earlier run would read as the cause.
      throw new NodeError(nodeWith({ name, ...(await this.engine.find(name, signal)), last_error: null }), failure);
    };
    return inTime(systemClock, "The check", this.options, check);
  }

  /** The client remembers what it has hashed, so hosts that share an image fetch it once. */
  async #refusalOfImage({ name, deployment }: SettledHost, signal: AbortSignal): Promise<Failure | undefined> {
    if (!deployment || deployment.image?.verify === false) return undefined;
    this.options.onProgress?.({ kind: "wait", node: nodeWith({ name }), message: WAITS.image });
    return refusalOfImage(await this.engine.client.images.verify(instanceInfoOf(deployment), signal));
  }

  /** Only Ironic can tell whether it reaches the BMC, and over IPMI whether the machine is on. So the host is checked again. */
  async #introduce(host: SettledHost): Promise<void> {
    const { name, request } = host;
    if (request.state === "enroll" || request.state === "adopted") return;
    await this.engine.introduce(name, { ...request, kind: "node", effects: [] }, this.options);
    await this.#check(host, { fetches: false });
  }

  async #install({ name, request, deployment }: SettledHost): Promise<Node> {
    // A host that the preview did not have may do nothing.
    const effects = this.#previews && (this.#previews.find((preview) => preview.name === name)?.effects ?? []);
    const options: ChangeOptions = { ...this.options, effects };
    const node = await this.changes.ensureEnrolled(request, options).make();
    return deployment ? this.changes.ensureDeployed(node.uuid, deployment, options).make() : node;
  }
}
