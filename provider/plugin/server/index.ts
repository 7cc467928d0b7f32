import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { ServerCredentials, type Server, type ServerWritableStream } from "@grpc/grpc-js";
import { createCalls, Session, type Calls } from "../calls";
import type { Provider } from "../definitions";
import { createLog } from "../log";
import { createCertificate } from "./certificate";
import { createServer, type PreparedReplies } from "./grpc";

export { type PreparedReplies, prepareReplies } from "./grpc";

const writeLog = (line: string) => process.stderr.write(line);

/**
 * Serves the CLI that launched this process, and ends the process when that CLI is done or gone. The provider is
 * loaded by the first call that `prepared` has no reply to.
 */
export async function serve(load: () => Provider, prepared: PreparedReplies = {}): Promise<void> {
  const { env } = process;
  if (env.PLUGIN_PROTOCOL_VERSIONS?.split(",").includes("6") === false) {
    throw new Error("This provider speaks plugin protocol 6, which needs OpenTofu, or Terraform 1.0 or later.");
  }
  let loaded: { session: Session; calls: Calls } | undefined;
  const started = () => (loaded ??= start(load()));
  const leave = () => process.exit(0);
  const shutDown = () => void Promise.resolve(loaded?.session.provider.shutDown?.()).finally(leave);
  tieToParent(() => started().session.stop(), leave);

  const server = createServer(() => started().calls, prepared);
  const same = (bytes: Buffer) => bytes;
  server.register("/plugin.GRPCController/Shutdown", shutDown, same, same, "unary");
  // The CLI holds this stream for as long as it lives, so its end is the first sign that the CLI was killed.
  const hold = (call: ServerWritableStream<Buffer, Buffer>) => void call.on("cancelled", leave);
  server.register("/plugin.GRPCStdio/StreamStdio", hold, same, same, "serverStream");

  const { credentials, certificate } = secure(env.PLUGIN_CLIENT_CERT);
  const address = await listen(server, credentials);
  process.stdout.write(`1|6|${address}|grpc|${certificate}\n`);
  createLog(env, writeLog).debug("Serving", { address });
}

function start(provider: Provider) {
  const log = createLog(process.env, writeLog, provider.redact);
  const session = new Session(provider, log);
  return { session, calls: createCalls(session) };
}

function tieToParent(stop: () => void, leave: () => void): void {
  // Ctrl-C reaches the whole process group. The CLI decides what it means, and calls StopProvider.
  process.on("SIGINT", () => {});
  for (const signal of ["SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      // Running calls get a moment to return the state that they have reached.
      stop();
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
