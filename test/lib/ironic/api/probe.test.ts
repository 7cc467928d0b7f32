import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "../../../../lab/http";
import { findProbeProblem } from "../../../../lib/ironic/api/probe";
import { parseHostPort } from "../../../../lib/ironic/model";
import { freePort } from "../../../../server/http";
import { makeCertificates } from "../../../lab/certificates";

const ask = (probe) => findProbeProblem({ ...probe, timeout_seconds: 1 });
/** An answer that is no pass, and shows the host to be alive. */
const life = (text: string) => ({ text: expect.stringContaining(text), isSilence: false });

test("a URL passes with a status of success, and a redirect is not followed", async () => {
  const server = await serve(({ path }) => ({ status: Number(path.slice(1)), headers: { location: "/200" } }));
  const answers = await Promise.all([200, 204, 302, 503].map((status) => ask({ url: `${server.url}/${status}` })));
  expect(answers).toEqual([undefined, undefined, life("HTTP status 302."), life("HTTP status 503.")]);
  expect(await ask({ tcp: new URL(server.url).host })).toBeUndefined();
  await server.close();
});

test("a port that is closed gives its answer", async () => {
  const address = `127.0.0.1:${await freePort()}`;
  expect(await ask({ tcp: address })).toEqual(life("ECONNREFUSED"));
  expect(await ask({ url: `http://${address}/` })).toEqual(life("ECONNREFUSED"));
});

test("a proxy's error is silence, and an answer that it passes on is the host's", async () => {
  const replies = {
    "/bad-gateway": { status: 502 },
    "/timeout": { status: 504 },
    "/squid": { status: 503, headers: { "x-squid-error": "ERR_CONNECT_FAIL 113" } },
    "/standard": { status: 503, headers: { "proxy-status": "edge; error=destination_unavailable" } },
    "/busy": { status: 503 },
  };
  const proxy = await serve(({ path }) => replies[path.slice(path.lastIndexOf("/"))]);
  const environment = jest.replaceProperty(process, "env", { HTTP_PROXY: proxy.url });
  const isSilence = async (path: string) => (await ask({ url: `http://host.example${path}` })).isSilence;
  expect(await Promise.all(Object.keys(replies).map(isSilence))).toEqual([true, true, true, true, false]);
  await proxy.close();
  expect(await isSilence("/busy")).toBe(true);
  environment.restore();
});

test("a certificate is checked, against ca_cert if there is one, unless insecure is set", async () => {
  const folder = mkdtempSync(join(tmpdir(), "probe-"));
  const files = makeCertificates(folder);
  const [ca_cert, cert, key] = [files.ca, files.serverCert, files.serverKey].map((file) => readFileSync(file, "utf8"));
  const server = createServer({ cert, key }, (_request, response) => response.end());
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `https://127.0.0.1:${server.address().port}/`;
  expect(await ask({ url })).toEqual(life("certificate is not trusted"));
  expect([await ask({ url, ca_cert }), await ask({ url, insecure: true })]).toEqual([undefined, undefined]);
  server.close();
  rmSync(folder, { recursive: true });
});

test("host:port takes names and both kinds of address, and nothing more", () => {
  expect(["a.example:22", "192.0.2.1:80", "[2001:db8::1]:6443"].map(parseHostPort)).toEqual([
    { host: "a.example", port: 22 },
    { host: "192.0.2.1", port: 80 },
    { host: "2001:db8::1", port: 6443 },
  ]);
  for (const text of [
    "a",
    ":22",
    "a:0",
    "a:65536",
    "2001:db8::1:22",
    "192.0.2.1/24:22",
    "u@a:22",
    "a:22/x",
    "tcp://a:22",
  ]) {
    expect(() => parseHostPort(text)).toThrow("Use host:port");
  }
});
