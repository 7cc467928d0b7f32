import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isolatedEnvironment, SetupError } from "../host";
import { basicAuthorization, type ClientTls, type Credentials, send } from "../http";

export interface IronicAddress {
  /** Without /v1. */
  url: string;
  credentials?: Credentials;
  tls?: ClientTls;
}

const START_LIMIT_MS = 180_000;

/** A running Ironic. It ends with this process at the latest. */
export class IronicProcess {
  readonly ended: Promise<unknown>;
  private readonly child: ChildProcess;

  constructor(
    python: string,
    args: string[],
    private readonly logFile: string,
  ) {
    const log = openSync(logFile, "a", 0o600);
    // In a process group of its own, Ironic outlasts a Ctrl-C long enough for its clients to finish.
    this.child = spawn(python, args, { stdio: ["pipe", log, log], detached: true, env: isolatedEnvironment() });
    this.ended = once(this.child, "exit");
    closeSync(log);
  }

  get running(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Waits until a conductor has registered. */
  async ready(address: IronicAddress): Promise<void> {
    const deadline = Date.now() + START_LIMIT_MS;
    while (!(await answers(address))) {
      if (!this.running || Date.now() > deadline) throw this.failure("Ironic did not start.");
      await sleep(100);
    }
  }

  failure(what: string): SetupError {
    const end = readFileSync(this.logFile).subarray(-4000).toString().trimEnd();
    return new SetupError(`${what} Its log, ${this.logFile}, ends:\n${end}`);
  }

  /** SIGTERM lets Ironic finish the steps that it is running. SIGKILL is as a crash. */
  async stop(signal: "SIGTERM" | "SIGKILL"): Promise<void> {
    const { pid } = this.child;
    if (pid && this.running) process.kill(signal === "SIGKILL" ? -pid : pid, signal);
    await this.ended;
  }
}

async function answers({ url, credentials, tls }: IronicAddress): Promise<boolean> {
  const headers = credentials && { authorization: basicAuthorization(credentials) };
  const reply = await send(`${url}/v1/drivers`, { headers, tls, signal: AbortSignal.timeout(10_000) }).catch(
    () => undefined,
  );
  // Under Keystone there is no token to ask with. The API starts after the conductor, so a refusal is proof enough.
  if (reply?.status === 401) return !credentials;
  return reply?.status === 200 && reply.body.includes('"hosts"');
}
