import { parseTargets } from "../../../../provider/cli/discover/targets";

// These are only parsed. Nothing is sent to them.

const origins = (text, port?) => parseTargets([text], port).map(({ origin }) => origin);

test.each([
  ["192.0.2.1", ["https://192.0.2.1"]],
  ["bmc-1.example:8443, 2001:db8::1", ["https://bmc-1.example:8443", "https://[2001:db8::1]"]],
  ["192.0.2.9-10", ["https://192.0.2.9", "https://192.0.2.10"]],
  ["192.0.2.255 - 192.0.3.0", ["https://192.0.2.255", "https://192.0.3.0"]],
  ["192.0.2.8/30,192.0.2.9", ["https://192.0.2.9", "https://192.0.2.10"]],
  ["2001:db8::/127", ["https://[2001:db8::]", "https://[2001:db8::1]"]],
  ["http://192.0.2.1:8000/redfish/v1", ["http://192.0.2.1:8000"]],
  ["192.0.2.1:80", ["https://192.0.2.1:80"]],
  ["redfish-virtualmedia://192.0.2.1/redfish/v1/Systems/1", ["https://192.0.2.1"]],
])("%s", (text, wanted) => expect(origins(text)).toEqual(wanted));

test("--port is for the targets that name none", () => {
  expect(origins("192.0.2.1,192.0.2.2:443", 8443)).toEqual(["https://192.0.2.1:8443", "https://192.0.2.2"]);
});

test("4,096 addresses are the most", () => {
  expect(origins("10.0.0.0-10.0.15.255")).toHaveLength(4096);
  for (const text of ["10.0.0.0-10.0.16.0", "10.0.0.0/8", "2001:db8::/64", "10.0.0.0/20,10.1.0.0/24"]) {
    expect(() => origins(text)).toThrow("more than 4096 addresses");
  }
});

test.each([
  ["192.0.2", "is not a target"],
  ["010.0.2.1", "is not a target"],
  ["192.0.2.256", "is not a target"],
  ["192.0.2.*", "is not a target"],
  ["ipmi://192.0.2.1", "is not a target"],
  ["http://192.0.2.0/24", "is not a target"],
  ["192.0.2.20-10", "is no range"],
  ["192.0.2.0/33", "is no subnet"],
  ["192.0.2.201/24", "Give 192.0.2.201 or 192.0.2.0/24"],
  ["https://root:hunter2@192.0.2.1", /^A target holds credentials(?!.*hunter2)/],
])("%s is refused", (text, cause) => expect(() => origins(text)).toThrow(cause));
