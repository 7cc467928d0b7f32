import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { ServerCredentials, type Server } from "@grpc/grpc-js";
import { createCalls, Session } from "../calls";
import type { Provider } from "../definitions";
import { createLog } from "../log";
import { createCertificate } from "./certificate";
import { createServer } from "./grpc";

const magicCookie = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";

export function launchedByCli(): boolean {
  return process.env.TF_PLUGIN_MAGIC_COOKIE === magicCookie;
}

/** Serves the CLI that launched this process, and ends the process when that CLI is done or gone. */
export async function serve(provider: Provider): Promise<void> {
  const { env } = process;
  if (env.PLUGIN_PROTOCOL_VERSIONS?.split(",").includes("6") === false) {
    throw new Error("This provider speaks plugin protocol 6, which needs OpenTofu, or Terraform 1.0 or later.");
  }
  const log = createLog(env, (line) => process.stderr.write(line), provider.redact);
  const session = new Session(provider, log);
  const leave = () => process.exit(0);
  tieToParent(session, leave);

  const server = createServer(createCalls(session), leave, () => {
    provider.shutDown?.();
    leave();
  });
  const { credentials, certificate } = secure(env.PLUGIN_CLIENT_CERT);
  const address = await listen(server, credentials);
  process.stdout.write(`1|6|${address}|grpc|${certificate}\n`);
  log.debug("Serving", { address });
}

function tieToParent(session: Session, leave: () => void): void {
  // Ctrl-C reaches the whole process group. The CLI decides what it means, and calls StopProvider.
  process.on("SIGINT", () => {});
  for (const signal of ["SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      // Running calls get a moment to return the state that they have reached.
      session.stop();
      setTimeout(leave, 2000);
    });
  }
  // Both are pipes to the CLI.
  process.stdout.on("error", leave);
  process.stderr.on("error", leave);
  // Covers a CLI that dies before it has connected.
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && leave(), 500).unref();
}

function secure(clientCertificate: string | undefined) {
  // The CLI sends none only under TF_DISABLE_PLUGIN_TLS.
  if (!clientCertificate) return { credentials: ServerCredentials.createInsecure(), certificate: "" };
  const { key, pem, der } = createCertificate();
  const own = { private_key: key, cert_chain: pem };
  return {
    credentials: ServerCredentials.createSsl(Buffer.from(clientCertificate), [own], true),
    certificate: der.toString("base64").replace(/=+$/, ""),
  };
}

/** Returns the network and the address as the handshake has them. */
async function listen(server: Server, credentials: ServerCredentials): Promise<string> {
  const bind = promisify(server.bindAsync.bind(server));
  const prefix = resolve(process.env.PLUGIN_UNIX_SOCKET_DIR || tmpdir(), "plugin-");
  // A socket's path holds about 100 bytes, and the handshake cannot escape its separator.
  if (process.platform === "win32" || Buffer.byteLength(prefix) > 85 || prefix.includes("|")) {
    return `tcp|127.0.0.1:${await bind("127.0.0.1:0", credentials)}`;
  }
  const folder = mkdtempSync(prefix);
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const socket = join(folder, "socket");
  await bind(`unix:${socket}`, credentials);
  return `unix|${socket}`;
}
