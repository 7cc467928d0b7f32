import { hash } from "node:crypto";
import { serve } from "../../../../lab/http";
import { Images } from "../../../../lib/ironic/api/files/images";
import { freePort } from "../../../../server/http";

const DIGEST = "ab".repeat(32);
const text = (body: string) => ({ status: 200, body: Buffer.from(body) });

/** Checks /os.qcow2, and /SUMS if the server has a route for it. */
async function check(routes, image = "/os.qcow2") {
  const requests = [];
  const server = await serve((request) => {
    requests.push(`${request.method} ${request.path} ${request.headers.range ?? ""}`.trim());
    const route = routes[request.path] ?? { status: 404 };
    return typeof route === "function" ? route(request) : route;
  });
  const info = { image_source: server.url + image, image_checksum: "/SUMS" in routes ? `${server.url}/SUMS` : DIGEST };
  const { problem } = await new Images().look(info).finally(server.close);
  return { problem: problem?.replaceAll(server.url, ""), requests };
}

test("an image that is there costs one HEAD", async () => {
  expect(await check({ "/os.qcow2": text("image") })).toEqual({ problem: undefined, requests: ["HEAD /os.qcow2"] });
});

test("a 404 is confirmed with a one-byte range, and the message keeps the query to itself", async () => {
  expect(await check({}, "/os.qcow2?sig=hunter2")).toEqual({
    problem: "The image /os.qcow2 does not exist: its server answers 404.",
    requests: ["HEAD /os.qcow2", "GET /os.qcow2 bytes=0-0"],
  });
});

test.each([
  ["a server that knows no HEAD", ({ method }) => (method === "HEAD" ? { status: 404 } : { status: 206 })],
  ["one that ignores the range", ({ method }) => (method === "HEAD" ? { status: 405 } : text("x".repeat(3_000_000)))],
  ["a 403", { status: 403 }],
  ["a 500", { status: 500 }],
  ["a dropped connection", () => "reset"],
  ["endless redirects", { status: 302, headers: { location: "/os.qcow2" } }],
])("%s is no failure", async (_what, route) => {
  expect((await check({ "/os.qcow2": route })).problem).toBeUndefined();
});

test("no answer is no failure, and other schemes are not looked for", async () => {
  for (const image_source of [
    `http://127.0.0.1:${await freePort()}/os`,
    "file:///os",
    "oci://127.0.0.1/os",
    "glance-id",
  ]) {
    expect((await new Images().verify({ image_source, image_checksum: DIGEST })).problem).toBeUndefined();
  }
});

test("a redirect is followed to its 404", async () => {
  expect((await check({ "/os.qcow2": { status: 302, headers: { location: "/gone" } } })).problem).toContain("404");
});

test.each([
  `${DIGEST}  os.qcow2\n`,
  `${DIGEST} *os.qcow2`,
  `\ufeff${DIGEST}  other\r\n${DIGEST.toUpperCase()}  os.qcow2\r\n`,
  `-----BEGIN PGP SIGNED MESSAGE-----\n\n# os.qcow2: 5 bytes\nSHA256 (os.qcow2) = ${DIGEST}\n`,
  `${DIGEST}\n`,
])("the checksum file %j has the image", async (sums) => {
  expect((await check({ "/os.qcow2": text(""), "/SUMS": text(sums) })).problem).toBeUndefined();
});

test.each([
  "",
  `${DIGEST}  os.qcow2.gz\n${DIGEST}  new-os.qcow2\n`,
  `# os.qcow2\n${DIGEST}  other\n`,
  "<html>Log in</html>",
  `${DIGEST}  ./images/os.qcow2\n`,
  `\ufeff${DIGEST}  os.qcow2\n`,
  `${DIGEST.slice(24)}  os.qcow2\n`,
])("the checksum file %j lacks it", async (sums) => {
  const { problem } = await check({ "/os.qcow2": text(""), "/SUMS": text(sums) });
  expect(problem).toContain("The checksum file /SUMS has no line for os.qcow2 that Ironic can read.");
});

test("a checksum file may name the image as its redirect does, and must exist", async () => {
  const moved = { "/os.qcow2": { status: 302, headers: { location: "/os-42.qcow2" } }, "/os-42.qcow2": text("") };
  expect((await check({ ...moved, "/SUMS": text(`${DIGEST}  os-42.qcow2\n`) })).problem).toBeUndefined();
  expect((await check({ ...moved, "/SUMS": { status: 404 } })).problem).toContain(
    "The checksum file /SUMS does not exist",
  );
});

test.each(["md5", "sha256", "sha512"])("an image is fetched once for all who verify it by %s", async (algorithm) => {
  let [body, fetches] = ["x".repeat(70 * 2 ** 20), 0];
  const server = await serve(({ method }) => {
    if (method === "GET") fetches++;
    return { ...text(method === "GET" ? body : ""), headers: { etag: String(body.length) } };
  });
  const [images, digest] = [new Images(), hash(algorithm, body)];
  const verify = () => images.verify({ image_source: `${server.url}/os`, image_checksum: digest });
  expect([await Promise.all([verify(), verify()]), await verify(), fetches]).toEqual([
    [{ digest }, { digest }],
    { digest },
    1,
  ]);

  body = "another";
  const { problem } = await verify().finally(server.close);
  expect(problem).toContain(`has the ${algorithm} digest ${hash(algorithm, body)}, and not ${digest}.`);
});
