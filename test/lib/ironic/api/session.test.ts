import * as z from "zod";
import { ApiError } from "../../../../lib/ironic/api/errors";
import { MIB } from "../../../../lib/ironic/api/limits";
import { NEWEST } from "../../../../lib/ironic/api/versions";
import { client, fakeClock, fault, inTurn, server, stubIronic } from "./stub";

const get = { method: "GET", path: "/thing" } as const;
const anything = z.unknown();
const basic = { strategy: "http_basic", username: "me", password: "hush-word" } as const;
const sentVersion = ({ requests }: Awaited<ReturnType<typeof server>>) =>
  requests.at(-1)?.headers["x-openstack-ironic-api-version"];

describe("versions", () => {
  test.each([
    ["1.82", undefined, "1.82"],
    ["1.999", undefined, `1.${NEWEST}`],
    ["1.82", "latest", "1.82"],
    ["1.82", "1.60", "1.60"],
  ])("a server at %s with the pin %s is sent %s", async (newest, microversion, sent) => {
    const ironic = await stubIronic(undefined, newest);
    await client({ url: ironic.url, microversion }).session.request(get, anything);
    expect(sentVersion(ironic)).toBe(sent);
  });

  test("a pin rises for a request that needs more, and the server is asked only once", async () => {
    const ironic = await stubIronic();
    const { session } = client({ url: `${ironic.url}/v1/`, microversion: "1.60" });
    await Promise.all([session.request(get, anything), session.request(get, anything)]);
    await session.request({ ...get, needs: ["inventory"] }, anything);
    expect(sentVersion(ironic)).toBe("1.81");
    expect(ironic.requests.filter(({ path }) => path === "/v1/")).toHaveLength(1);
    await expect(session.require(["servicing"])).rejects.toThrow("1.87 or later is needed for servicing");
  });

  test.each([
    ["1.82", "1.90", "stops at 1.82. Lower or unset it"],
    ["1.82", "two", 'not a version such as "1.82"'],
    ["1.20", undefined, "stops at 1.20"],
    ["", undefined, "it is not Ironic's API"],
  ])("a server at %j with the pin %s is refused", async (newest, microversion, message) => {
    const { url } = await stubIronic(undefined, newest);
    await expect(client({ url, microversion }).session.versions()).rejects.toThrow(message);
  });
});

describe("retries", () => {
  test("locks, 503s and broken connections are ridden out", async () => {
    const locked = fault(409, "Node a is locked by host b");
    const { url } = await stubIronic(
      inTurn("/v1/thing", locked, fault(400, "Node b found not to be locked on release"), fault(503, "busy"), "reset", {
        status: 200,
        body: 7,
      }),
    );
    expect(await client({ url }).session.request(get, anything)).toBe(7);
  });

  test("a write waits for a conductor, and a provision verb is never repeated", async () => {
    const drivers = inTurn("/v1/drivers", { status: 200, body: { drivers: [] } });
    const ironic = await stubIronic((request) => (request.method === "PUT" ? "reset" : drivers(request)));
    await expect(client(ironic).nodes.setProvisionState("a", { target: "provide" })).rejects.toThrow("No answer");
    expect(ironic.requests.map(({ path }) => path.split("/").at(-1))).toEqual(["", "drivers", "drivers", "provision"]);
  });

  test("waiting ends with the timeout, and a 401 does not wait at all", async () => {
    const clock = fakeClock();
    const down = await stubIronic(() => fault(503, "down"));
    await expect(client({ ...down, clock, timeoutSeconds: 5 }).session.versions()).rejects.toThrow("Gave up after 5 s");
    expect(clock.time).toBeLessThan(7001);
    const closed = await stubIronic(() => fault(401, "no"));
    await expect(client({ ...closed, auth: basic }).session.versions()).rejects.toMatchObject({ kind: "unauthorized" });
    expect(closed.requests).toHaveLength(1);
  });
});

test.each([
  [JSON.stringify({ error_message: JSON.stringify({ faultstring: "words" }) }), true],
  [JSON.stringify({ error_message: { faultstring: "words" } }), true],
  [JSON.stringify({ error_message: "words" }), true],
  [JSON.stringify({ error: { message: "words" } }), false],
  ["words\n", false],
])("the error body %s gives its words", (body, fromIronic) => {
  expect(new ApiError("GET /", 404, body)).toMatchObject({ fault: "words", kind: "not-found", fromIronic });
});

describe("credentials stay with Ironic", () => {
  test("a redirect is refused, not followed", async () => {
    const elsewhere = await server(() => ({ status: 200 }));
    const { url } = await stubIronic(inTurn("/v1/thing", { status: 307, headers: { location: elsewhere.url } }));
    await expect(client({ url, auth: basic }).session.request(get, anything)).rejects.toThrow("redirects");
    expect(elsewhere.requests).toEqual([]);
  });

  test("paging keeps the host and the filters, whatever the next link says", async () => {
    const elsewhere = await server(() => ({ status: 200 }));
    const page = (uuid: string, next?: string) => ({ status: 200, body: { nodes: [{ uuid }], next } });
    const ironic = await stubIronic(inTurn("/v1/nodes", page("a", elsewhere.url), page("b")));
    const { nodes } = client({ url: ironic.url, auth: basic });
    const rows = await nodes.select(z.object({ uuid: z.string() }), { driver: "x&y" });
    expect(rows).toEqual([{ uuid: "a" }, { uuid: "b" }]);
    expect(Object.fromEntries(ironic.requests.at(-1)!.query)).toMatchObject({ driver: "x&y", marker: "a" });
    expect(elsewhere.requests).toEqual([]);
  });

  test("a secret that was sent is masked in errors, the log and last_error", async () => {
    const lines: string[] = [];
    const node = { status: 200, body: { last_error: "ipmitool -P hush-bmc failed" } };
    const { url } = await stubIronic(inTurn("/v1/thing", fault(503, "hush-word and hush-bmc are busy"), node));
    const { session } = client({ url, auth: basic, log: (line) => lines.push(line) });
    const body = [{ op: "add", path: "/driver_info/ipmi_password", value: "hush-bmc" }];
    const reply = await session.request({ method: "PATCH", path: "/thing", body }, anything);
    expect(reply).toEqual({ last_error: "ipmitool -P ****** failed" });
    expect(lines.join("\n")).toContain("****** and ****** are busy");
  });

  test("a name stays one segment of the path", async () => {
    const ironic = await stubIronic();
    const { nodes } = client(ironic);
    await nodes.delete("a?b#c %");
    expect(ironic.requests.at(-1)?.path).toBe("/v1/nodes/a%3Fb%23c%20%25");
    for (const name of ["..", "a/states", ""]) expect(() => nodes.delete(name)).toThrow("is not a name");
  });
});

describe("limits", () => {
  const nested = (levels: number) => Buffer.from("[".repeat(levels) + "]".repeat(levels));

  test("a reply of 64 levels is read, and deeper ones are refused", async () => {
    const replies = [64, 65, 200_000].map((levels) => ({ status: 200, body: nested(levels) }));
    const { session } = client(await stubIronic(inTurn("/v1/thing", ...replies)));
    expect(JSON.stringify(await session.request(get, anything))).toBe(nested(64).toString());
    for (let i = 0; i < 2; i++) await expect(session.request(get, anything)).rejects.toThrow("limit of 64 levels");
  });

  test("what could not be read back is not sent", async () => {
    const ironic = await stubIronic();
    const call = { method: "POST", path: "/thing", body: JSON.parse(nested(64).toString()) } as const;
    await expect(client(ironic).session.request(call, anything)).rejects.toThrow("limit of 64 levels");
    expect(ironic.requests.filter(({ method }) => method === "POST")).toEqual([]);
  });

  test("a reply that announces too much is refused at its first bytes", async () => {
    const huge = { status: 200, body: {}, headers: { "content-length": 65 * MIB } };
    const { session } = client(await stubIronic(inTurn("/v1/thing", huge)));
    await expect(session.request(get, anything)).rejects.toThrow("over the limit of 64 MiB");
  });
});
