import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SetupError } from "../../host";

// This process holds the shell's input open, so dnsmasq ends with it however it dies.
const TIED_TO_PARENT = 'exec 3<&0; { cat <&3; kill $$; } >/dev/null 2>&1 & exec dnsmasq "$@"';

/** A running dnsmasq, which writes to the end of `log`. */
export class Dnsmasq {
  /** Rejects when it ends, unless it was stopped. */
  readonly lost: Promise<never>;
  readonly #child: ChildProcess;
  readonly #ended: Promise<unknown>;
  #isStopping = false;

  constructor(
    settingsFile: string,
    private readonly pidFile: string,
    log: string,
  ) {
    const args = ["--keep-in-foreground", "--log-facility=-", `--conf-file=${settingsFile}`, `--pid-file=${pidFile}`];
    const output = openSync(log, "a", 0o600);
    // A Ctrl-C must leave it to a machine that is still booting.
    this.#child = spawn("sh", ["-c", TIED_TO_PARENT, "sh", ...args], {
      stdio: ["pipe", output, output],
      detached: true,
    });
    closeSync(output);
    this.#ended = once(this.#child, "exit");
    this.lost = this.#ended.then(() => {
      if (this.#isStopping) return new Promise<never>(() => undefined);
      const lastWords =
        readFileSync(log, "utf8")
          .match(/^dnsmasq.*/gm)
          ?.slice(-3) ?? [];
      throw new SetupError(["dnsmasq has ended, so no machine can boot from the network.", ...lastWords].join("\n"));
    });
    // Beside a command nobody waits for this.
    this.lost.catch(() => undefined);
  }

  /** It writes the file once it has all its ports. */
  async ready(): Promise<void> {
    while (!existsSync(this.pidFile)) await Promise.race([sleep(50), this.lost]);
  }

  /** Has it read its list of hosts again. */
  reload(): void {
    this.#child.kill("SIGHUP");
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    this.#child.kill();
    await this.#ended;
  }
}
