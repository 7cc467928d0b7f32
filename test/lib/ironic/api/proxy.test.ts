import { proxyFor } from "../../../../lib/ironic/api/http/proxy";

// Only the choice is made here. Nothing connects.
const proxies = { HTTP_PROXY: "127.0.0.1:1", https_proxy: "http://127.0.0.1:2" };

test.each([
  ["http://ironic.example", "", "1"],
  ["https://ironic.example", "other.example, ronic.example,", "2"],
  ["https://ironic.example", "*", undefined],
  ["https://a.ironic.example", "x, .IRONIC.example", undefined],
  ["https://a.ironic.example", "*.ironic.example", undefined],
  ["https://ironic.example", "ironic.example:443", undefined],
  ["https://ironic.example:6385", "ironic.example:443", "2"],
  ["http://192.0.2.9:6385", "192.0.2.0/24", undefined],
  ["http://192.0.2.9", "192.0.2.128/25,2.9,192.0.2.0/99,192.0.2.0/", "1"],
  ["http://[2001:db8::1]:6385", "2001:db8::/32", undefined],
  ["http://[2001:db8::1]:6385", "[2001:db8:0::1]:6385", undefined],
  ["http://[2001:db8::1]", "2001:db8::2", "1"],
  ["http://localhost", "", undefined],
  ["http://127.0.0.2", "", undefined],
  ["http://[::1]", "", undefined],
])("%s with NO_PROXY=%j goes to the proxy on port %s", (url, NO_PROXY, port) => {
  expect(proxyFor(new URL(url), { ...proxies, NO_PROXY })?.port).toBe(port);
});

test("a proxy that cannot be used is named without its password", () => {
  expect(() => proxyFor(new URL("https://ironic.example"), { HTTPS_PROXY: "ftp://me:hush@127.0.0.1" })).toThrow(
    /^HTTPS_PROXY is not an http:\/\/ or https:\/\/ URL. Correct it, or add ironic.example to NO_PROXY.$/,
  );
});
