import { readFileSync } from "node:fs";
import { startForwardProxy, startIpv6Relay } from "../lab/forward-proxy";
import { api, cleanUp, hclString, lab as plainLab, privateLab, workspace } from "./support";

const credentials = { username: "operator", password: "pä:ss word" };
const lookup = (uuid: string) => `data "ironic_node" "a" { uuid = "${uuid}" }`;
const startSecureLab = () => privateLab({ tls: "mutual", credentials });

let lab: Awaited<ReturnType<typeof startSecureLab>>;
let uuid: string;
beforeAll(async () => {
  lab = await startSecureLab();
  ({ uuid } = await lab.api.enroll());
});

/** A workspace with everything that the lab demands, except for what `changes` replaces. */
function connect(changes: Record<string, string | undefined> = {}, env = {}) {
  const { ca, clientCert, clientKey } = lab.certificates!;
  const settings = {
    url: lab.url,
    timeout: "0",
    ironic_username: credentials.username,
    ironic_password: credentials.password,
    ca_cert: ca,
    client_cert: clientCert,
    client_key: clientKey,
    ...changes,
  };
  const lines = Object.entries(settings).flatMap(([name, value]) => (value ? `${name} = ${hclString(value)}` : []));
  return workspace(lookup(uuid), { provider: lines.join("\n"), env });
}

async function expectAccess(work: ReturnType<typeof workspace>) {
  await work.apply();
  expect(work.state("data.ironic_node.a").driver).toBe("fake-hardware");
}

async function forwardProxy() {
  const started = await startForwardProxy();
  cleanUp(started.close);
  return started;
}

test("PEM text for a private CA and a client certificate works, over IPv6", async () => {
  const relay = await startIpv6Relay(Number(new URL(lab.url).port));
  cleanUp(relay.close);
  const { ca, clientCert, clientKey } = lab.certificates!;
  const [ca_cert, client_cert, client_key] = [ca, clientCert, clientKey].map((path) => readFileSync(path, "utf8"));
  await expectAccess(connect({ url: `https://[::1]:${relay.port}`, ca_cert, client_cert, client_key }));
});

test("an unknown CA is refused, unless the system trusts it or insecure is set", async () => {
  expect(await connect({ ca_cert: undefined }).planFails()).toContain("certificate is not trusted");
  await expectAccess(connect({ ca_cert: undefined }, { SSL_CERT_FILE: lab.certificates!.ca }));
  await expectAccess(connect({ ca_cert: undefined, insecure: "true" }));
});

test("a server that demands a client certificate refuses a client without one", async () => {
  expect(await connect({ client_cert: undefined, client_key: undefined }).planFails()).toContain("client certificate");
});

test("an http_basic entry of clouds.yaml brings its own certificates", async () => {
  const { ca: cacert, clientCert: cert, clientKey: key } = lab.certificates!;
  const bifrost = { auth_type: "http_basic", auth: { endpoint: lab.url, ...credentials }, cacert, cert, key };
  const work = workspace(lookup(uuid), { provider: 'cloud = "bifrost"' });
  await expectAccess(work.write(JSON.stringify({ clouds: { bifrost } }), "clouds.yaml"));
});

// Loopback addresses never go to a proxy, so these use names under .localhost.
test("the CA, the client certificate and the check of the host name all hold through HTTPS_PROXY", async () => {
  const proxy = await forwardProxy();
  const env = { HTTPS_PROXY: `http://me:proxy%40word@${proxy.host}` };
  const at = (name: string) => lab.url.replace("127.0.0.1", name);
  await expectAccess(connect({ url: at("lab.localhost") }, env));
  expect(proxy.seen[0]).toEqual({
    method: "CONNECT",
    target: new URL(at("lab.localhost")).host,
    authorization: `Basic ${btoa("me:proxy@word")}`,
  });
  const untrusted = await connect({ url: at("lab.localhost"), ca_cert: undefined }, env).planFails();
  expect(untrusted).toMatch(new RegExp(`through the proxy ${proxy.host}[^]*not trusted`));
  expect(await connect({ url: at("other.localhost") }, env).planFails()).toContain("certificate lists");
});

test("plain HTTP is forwarded by http_proxy, without a tunnel", async () => {
  const proxy = await forwardProxy();
  const url = plainLab.url.replace("127.0.0.1", "lab.localhost");
  await expectAccess(workspace(lookup((await api.enroll()).uuid), { url, env: { http_proxy: proxy.host } }));
  expect(proxy.seen[0]).toMatchObject({ method: "GET", target: `${url}/v1/` });
});
