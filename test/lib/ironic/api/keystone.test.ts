import type { Reply } from "../../../../lab/http";
import { findEndpoint } from "../../../../lib/ironic/api/auth/catalog";
import { client, fakeClock, fault, server, stubIronic } from "./stub";

const credentials = { method: "password", user: { id: "me" }, password: "hush-word" } as const;

async function cloud() {
  const state: { refused: string[]; answer?: Reply } = { refused: [] };
  const ironic = await stubIronic(({ headers }) =>
    state.refused.includes(String(headers["x-auth-token"])) ? fault(401, "expired") : undefined,
  );
  const catalog = [{ type: "baremetal", endpoints: [{ interface: "public", url: ironic.url }] }];
  // Keystone's clock is years from ours.
  const token = { issued_at: "2001-01-01T00:00:00.000000Z", expires_at: "2001-01-01T01:00:00.000000Z", catalog };
  let issued = 0;
  const keystone = await server(
    () => state.answer ?? { status: 201, headers: { "x-subject-token": `token-${++issued}` }, body: { token } },
  );
  const clock = fakeClock();
  const { nodes } = client({ clock, auth: { strategy: "keystone", authUrl: keystone.url, credentials } });
  /** Sends a verb, and tells which token it carried in the end. */
  const send = async () => {
    await nodes.setProvisionState("a", { target: "manage" });
    return ironic.requests.at(-1)?.headers["x-auth-token"];
  };
  return { state, ironic, keystone, clock, nodes, send };
}

test("one token serves all requests until five minutes before it expires", async () => {
  const { send, clock } = await cloud();
  expect(await Promise.all([send(), send()])).toEqual(["token-1", "token-1"]);
  clock.time = 54 * 60_000;
  expect(await send()).toBe("token-1");
  clock.time = 56 * 60_000;
  expect(await send()).toBe("token-2");
});

test("requests that meet a 401 together share one new token, and a second 401 is final", async () => {
  const { send, state, keystone } = await cloud();
  await send();
  state.refused = ["token-1"];
  expect(await Promise.all([send(), send(), send()])).toEqual(["token-2", "token-2", "token-2"]);
  state.refused = ["token-2", "token-3"];
  await expect(send()).rejects.toMatchObject({ kind: "unauthorized" });
  expect(keystone.requests).toHaveLength(3);
});

test("the old token carries the work through an outage of Keystone, for as long as it lasts", async () => {
  const { send, state, clock } = await cloud();
  await send();
  state.answer = { status: 503 };
  clock.time = 58 * 60_000;
  expect(await send()).toBe("token-1");
  clock.time = 61 * 60_000;
  await expect(send()).rejects.toMatchObject({ transient: true, message: expect.stringContaining("Keystone") });
});

test("a wrong password is tried once, so that the account is not locked, and is not quoted", async () => {
  const { send, state, keystone } = await cloud();
  state.answer = { status: 401, body: { error: { message: "hush-word is wrong" } } };
  for (let i = 0; i < 3; i++) await expect(send()).rejects.toThrow(/401 at .*: \*{6} is wrong/);
  expect(keystone.requests).toHaveLength(1);
});

test("a 404 from Keystone is never taken for a missing node", async () => {
  const { nodes, state } = await cloud();
  state.answer = fault(404, "not here");
  await expect(nodes.find("a")).rejects.toThrow("Check Keystone's URL");
});

test("the password does not follow a redirect", async () => {
  const [{ send, state }, elsewhere] = [await cloud(), await server(() => undefined)];
  state.answer = { status: 307, headers: { location: elsewhere.url } };
  await expect(send()).rejects.toThrow("redirects");
  expect(elsewhere.requests).toEqual([]);
});

test("the catalog is searched by region and interface, and a choice is never guessed", () => {
  const at = (region_id: string, kind: string) => ({ region_id, interface: kind, url: `${region_id}-${kind}` });
  const catalog = [
    { type: "compute", endpoints: [at("north", "public")] },
    { type: "baremetal", endpoints: [at("east", "public"), at("west", "public"), at("west", "internal")] },
  ];
  expect(findEndpoint(catalog, { region: "west" })).toBe("west-public");
  expect(findEndpoint(catalog, { interface: "internal" })).toBe("west-internal");
  expect(findEndpoint(catalog, { region: "west", interface: "admin,internal,public" })).toBe("west-internal");
  expect(() => findEndpoint(catalog, {})).toThrow(/several regions.*internal in west, public in east, public in west/);
  expect(() => findEndpoint(catalog, { region: "north" })).toThrow('no public endpoint in region "north"');
  expect(() => findEndpoint(catalog.slice(0, 1), {})).toThrow("no service of type baremetal");
});
