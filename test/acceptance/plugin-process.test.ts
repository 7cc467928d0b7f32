import { execFileSync, spawn, spawnSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { Client, credentials, status } from "@grpc/grpc-js";
import { projectRoot } from "../../scripts/setup/project";
import { cleanUp, executable, until } from "./support";

const scratch = mkdtempSync(join(tmpdir(), "launch-"));
cleanUp(() => rmSync(scratch, { recursive: true, force: true }));

/** The kind of certificate that the CLIs make for each launch. */
function clientIdentity(name) {
  const [key, cert] = [join(scratch, `${name}.key`), join(scratch, `${name}.pem`)];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-521 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...request, "-keyout", key, "-out", cert], { stdio: "ignore" });
  return [readFileSync(key), readFileSync(cert)];
}
const [right, wrong] = [clientIdentity("right"), clientIdentity("wrong")];
const same = (bytes) => bytes;

async function launch([program, ...args] = [executable], extra = {}) {
  const sockets = mkdtempSync(join(scratch, "s"));
  const env = {
    TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    PLUGIN_PROTOCOL_VERSIONS: "5,6",
    PLUGIN_CLIENT_CERT: right[1].toString(),
    PLUGIN_UNIX_SOCKET_DIR: sockets,
    ...extra,
  };
  const child = spawn(program, args, { env });
  cleanUp(() => child.kill("SIGKILL"));
  // Waits for every process that holds the pipes.
  const closed = once(child, "close");
  const [handshake] = await once(createInterface(child.stdout), "line");
  const [, , network, address, , certificate] = handshake.split("|");
  const authority = Buffer.from(new X509Certificate(Buffer.from(certificate, "base64")).toString());
  const connect = (channel = credentials.createSsl(authority, ...right)) => {
    const options = { "grpc.ssl_target_name_override": "localhost", "grpc.enable_http_proxy": 0 };
    const client = new Client(network === "unix" ? `unix:${address}` : address, channel, options);
    cleanUp(() => client.close());
    return client;
  };
  return { child, closed, handshake, address, authority, sockets, connect };
}

const call = (client, path = "/tfplugin6.Provider/GetProviderSchema", request = Buffer.alloc(0)) =>
  new Promise((resolve) => client.makeUnaryRequest(path, same, same, request, (error) => resolve(error?.code ?? 0)));

describe.each([
  ["the executable", [executable]],
  ["the bundle on Node", [process.execPath, join(projectRoot, "dist/bundle.cjs")]],
])("%s", (_name, command) => {
  test("serves only the client whose certificate it was given", async () => {
    const { handshake, address, authority, connect } = await launch(command);
    expect(handshake).toMatch(/^1\|6\|unix\|[^|]+\|grpc\|[A-Za-z0-9+/]+$/);
    expect(statSync(dirname(address)).mode & 0o777).toBe(0o700);
    expect(await call(connect(credentials.createInsecure()))).toBe(status.UNAVAILABLE);
    expect(await call(connect(credentials.createSsl(authority)))).toBe(status.UNAVAILABLE);
    expect(await call(connect(credentials.createSsl(authority, ...wrong)))).toBe(status.UNAVAILABLE);
    expect(await call(connect())).toBe(status.OK);
  });

  test("ignores Ctrl-C, takes large messages, and leaves nothing behind after Shutdown", async () => {
    const { child, closed, sockets, connect } = await launch(command);
    child.kill("SIGINT");
    // Field 15, which no message has, with 8 MiB in it.
    const large = Buffer.concat([Buffer.of(0x7a, 0x80, 0x80, 0x80, 0x04), Buffer.alloc(2 ** 23)]);
    expect(await call(connect(), undefined, large)).toBe(status.OK);
    await call(connect(), "/plugin.GRPCController/Shutdown");
    expect(await closed).toEqual([0, null]);
    expect(readdirSync(sockets)).toEqual([]);
  });

  test("exits when its parent is killed before it has connected", async () => {
    const { child, sockets } = await launch(["/bin/sh", "-c", '"$@"; true', "sh", ...command]);
    expect(readdirSync(sockets)).toHaveLength(1);
    const outputEnded = once(child.stdout, "end");
    child.kill("SIGKILL");
    await outputEnded;
    expect(readdirSync(sockets)).toEqual([]);
  });
});

test("the plugin exits when the CLI's connection breaks, even if its parent lives on", async () => {
  const { closed, connect } = await launch();
  const client = connect();
  const stream = client.makeServerStreamRequest("/plugin.GRPCStdio/StreamStdio", same, same, Buffer.alloc(0));
  stream.on("error", () => {});
  await call(client);
  stream.cancel();
  expect(await closed).toEqual([0, null]);
});

test("a temporary folder too long for a socket falls back to loopback, still with mutual TLS", async () => {
  const long = join(scratch, "x".repeat(120));
  mkdirSync(long);
  const { address, authority, connect } = await launch(undefined, { PLUGIN_UNIX_SOCKET_DIR: long });
  expect(address).toMatch(/^127\.0\.0\.1:\d+$/);
  expect(await call(connect(credentials.createSsl(authority, ...wrong)))).toBe(status.UNAVAILABLE);
  expect(await call(connect())).toBe(status.OK);
});

test("under TF_LOG the plugin writes the CLI's JSON log lines", async () => {
  const { child } = await launch(undefined, { TF_LOG: "debug" });
  const lines = [];
  createInterface(child.stderr).on("line", (line) => lines.push(line));
  expect(JSON.parse(await until(() => lines[0]))).toMatchObject({
    "@level": "debug",
    "@message": "Serving",
    "@timestamp": expect.stringMatching(/^\d{4}-.*\.\d{6}Z$/),
  });
});

test("run by hand, the executable says what it is and fails", () => {
  const { status, stdout, stderr } = spawnSync(executable, { env: {}, encoding: "utf8" });
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining("plugin")]);
});
