import { gzipSync } from "node:zlib";
import { fetchUserData } from "../../../../lib/ironic/api";
import { MIB } from "../../../../lib/ironic/api/limits";
import { server } from "./stub";

const gzip = { "content-encoding": "gzip" };
const fetchBody = async (body: Buffer, headers = {}) =>
  fetchUserData({ url: `${(await server(() => ({ status: 200, body, headers }))).url}/data?token=hush` });

test("text arrives byte for byte, also when it was compressed for the journey", async () => {
  const text = "\uFEFF#cloud-config\r\nname: été 🚀\0\n";
  expect(await fetchBody(Buffer.from(text))).toBe(text);
  expect(await fetchBody(gzipSync(text), gzip)).toBe(text);
});

test.each([
  ["a gzip file", gzipSync("text"), {}, "is not UTF-8 text"],
  ["Latin-1 text", Buffer.from("été", "latin1"), {}, "is not UTF-8 text"],
  ["half a gzip stream", gzipSync("text").subarray(0, 15), gzip, "is not whole gzip data"],
  ["another encoding", Buffer.from("text"), { "content-encoding": "br" }, 'has the encoding "br"'],
  ["a body over the limit", Buffer.alloc(16 * MIB + 1), {}, "over the limit of 16 MiB"],
  ["a body that unpacks to over the limit", gzipSync(Buffer.alloc(17 * MIB)), gzip, "over the limit of 16 MiB"],
])("%s is refused, without quoting the URL", async (_name, body, headers, message) => {
  const error = await fetchBody(body, headers).catch(String);
  expect(error).toContain(message);
  expect(error).not.toContain("hush");
});

test("credentials follow a redirect within the origin, and never beyond it", async () => {
  const other = await server(() => ({ status: 200, body: Buffer.from("text") }));
  const first = await server(({ path }) => ({ status: 302, headers: { location: path === "/" ? "/b" : other.url } }));
  const url = first.url.replace("//", "//me:100%@");
  expect(await fetchUserData({ url, headers: { "X-Token": "hush" } })).toBe("text");
  expect(first.requests[1]?.headers).toMatchObject({ authorization: `Basic ${btoa("me:100%")}`, "x-token": "hush" });
  expect(Object.keys(other.requests[0]!.headers).sort()).toEqual(["connection", "host"]);
});

test("a loop of redirects ends", async () => {
  const { url } = await server(() => ({ status: 302, headers: { location: "/" } }));
  await expect(fetchUserData({ url })).rejects.toThrow("redirects more than 5 times");
});
