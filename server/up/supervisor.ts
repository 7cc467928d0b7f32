import type { IronicAddress, IronicProcess } from "../ironic";

/** Keeps an Ironic running. */
export class Supervisor {
  /** Rejects if Ironic has died and does not start again. Otherwise it never ends. */
  readonly lost: Promise<never>;
  #current: IronicProcess;
  #isReady = false;
  #isStopping = false;
  #giveUp: (error: unknown) => void = () => undefined;

  constructor(
    private readonly launch: () => IronicProcess,
    private readonly address: IronicAddress,
  ) {
    this.#current = launch();
    this.lost = new Promise((_never, reject) => (this.#giveUp = reject));
    // Beside a command nobody waits for this, and the command's own calls fail.
    this.lost.catch(() => undefined);
  }

  get running(): boolean {
    return this.#current.running;
  }

  /** Waits for the first start, whose failure is final. */
  async ready(): Promise<void> {
    await this.#current.ready(this.address);
    this.#isReady = true;
    this.#current.ended.then(() => this.#restart()).catch(this.#giveUp);
  }

  /** Until it is ready, Ironic has no work to finish. */
  stop(signal: "SIGTERM" | "SIGKILL" = this.#isReady ? "SIGTERM" : "SIGKILL"): Promise<void> {
    this.#isStopping = true;
    return this.#current.stop(signal);
  }

  async #restart(): Promise<void> {
    if (this.#isStopping) return;
    console.error("Ironic has ended by itself, and is started again.");
    this.#isReady = false;
    this.#current = this.launch();
    await this.ready();
  }
}
