import { bmcAddress, bmcSettings } from "../../../../lib/ironic/model/node/bmc";
import { only, problemsOf } from "../../problems";

const ipmi = (ipmi_address, more = {}) => ({ ipmi_address, ipmi_port: 623, ipmi_priv_level: "ADMINISTRATOR", ...more });
const system = "/redfish/v1/Systems/System.Embedded.1";
const redfish = { redfish_address: "https://bmc" };

test.each([
  ["ipmi://bmc", "ipmi", undefined, ipmi("bmc")],
  ["ipmi://[::1]:6230", "ipmi", undefined, ipmi("::1", { ipmi_port: 6230 })],
  ["ipmi://bmc?privilegelevel=OPERATOR", "ipmi", undefined, ipmi("bmc", { ipmi_priv_level: "OPERATOR" })],
  [`redfish://bmc${system}`, "redfish", undefined, { ...redfish, redfish_system_id: system }],
  ["redfish+http://[::1]:80", "redfish", undefined, { redfish_address: "http://[::1]:80" }],
  ["redfish-virtualmedia://bmc", "redfish", "redfish-virtual-media", redfish],
  ["redfish-uefihttp://bmc", "redfish", "redfish-https", redfish],
  ["idrac-redfish://bmc", "idrac", undefined, redfish],
  ["idrac-virtualmedia://bmc", "idrac", "idrac-redfish-virtual-media", redfish],
  ["idrac://bmc", "idrac", undefined, { drac_address: "bmc" }],
  [
    "idrac+https://bmc:8443/wsman",
    "idrac",
    undefined,
    { drac_address: "bmc", drac_protocol: "https", drac_port: 8443, drac_path: "/wsman" },
  ],
  ["ibmc+http://bmc:81/x", "ibmc", undefined, { ibmc_address: "http://bmc:81/x" }],
  ["ilo4://bmc:444", "ilo", undefined, { ilo_address: "bmc", client_port: 444 }],
  ["ilo4-virtualmedia://bmc", "ilo", "ilo-virtual-media", { ilo_address: "bmc" }],
  ["ilo5://bmc", "ilo5", undefined, { ilo_address: "bmc" }],
  ["irmc://bmc:80", "irmc", undefined, { irmc_address: "bmc", irmc_port: 80, ipmi_address: "bmc" }],
])("%s gives its driver's settings, and is read back from them", (address, driver, boot, driverInfo) => {
  const settings = bmcSettings({ address });
  expect([settings.driver, settings.interfaces.boot, settings.driverInfo]).toStrictEqual([driver, boot, driverInfo]);
  expect(bmcAddress(driver, driverInfo, boot ?? "ipxe")).toBe(address);
});

test.each([
  ["bmc", "ipmi://bmc"],
  ["127.0.0.1:6230", "ipmi://127.0.0.1:6230"],
  ["ipmi:127.0.0.1", "ipmi://127.0.0.1"],
  ["ipmi:6230", "ipmi://ipmi:6230"],
  ["FD00::1", "ipmi://[fd00::1]"],
  ["libvirt://bmc/", "ipmi://bmc"],
  [` Redfish+HTTPS://BMC${system}/\n`, `redfish://bmc${system}`],
  ["redfish://bmc/redfish/v1/", "redfish://bmc"],
  ["ilo5-redfish://bmc", "redfish://bmc"],
  ["ilo5-virtualmedia://bmc", "redfish-virtualmedia://bmc"],
])("%p means %s", (address, plain) => {
  expect(bmcSettings({ address })).toStrictEqual(bmcSettings({ address: plain }));
});

test("Credentials, certificate checks and interfaces take the driver's names", () => {
  const dell = "idrac-redfish";
  expect(bmcSettings({ address: "idrac-redfish://bmc", username: "u", password: "p", verifyCa: false })).toEqual({
    driver: "idrac",
    driverInfo: { ...redfish, redfish_username: "u", redfish_password: "p", redfish_verify_ca: false },
    interfaces: { raid: dell, bios: dell, management: dell, power: dell, vendor: dell },
  });
  expect(bmcSettings({ address: "irmc://bmc", password: "p", verifyCa: "/ca.pem" }).driverInfo).toMatchObject({
    irmc_password: "p",
    ipmi_password: "p",
    irmc_verify_ca: "/ca.pem",
  });
  expect(bmcSettings({ address: "redfish://bmc", verifyCa: "False" }).driverInfo.redfish_verify_ca).toBe(false);
  expect(problemsOf(() => bmcSettings({ address: "bmc", verifyCa: "ca.pem" }))).toEqual(only(/^verifyCa: "ca.pem"/));
});

test.each([
  ["", /not a BMC address/],
  ["redfish:///redfish/v1", /not a BMC address/],
  ["ipmi://bmc:70000", /1 to 65535/],
  ["https://bmc", /start the address with redfish:\/\//],
  ["redfsh://bmc", /"redfsh".*redfish-virtualmedia/],
  ["ipmi+http://bmc", /takes no \+http/],
  [`bmc${system}`, /takes no path.*redfish:\/\//],
  ["ipmi://bmc?privilegelevel=root", /"ROOT"|"root"/],
  ["redfish://admin:hunter2@bmc", /^(?!.*hunter).*credentials/],
  ["redfsh://admin:hunter/2#@bmc", /^(?!.*hunter).*credentials/],
  ["redfish://bmc?password=hunter2", /^(?!.*hunter).*"password"/],
])("The address %p is refused", (address, pattern) => {
  expect(problemsOf(() => bmcSettings({ address }))).toEqual(only(pattern));
});

test.each([
  ["redfish", { redfish_address: "bmc/", redfish_system_id: `${system}/` }, `redfish://bmc${system}`],
  ["redfish", { redfish_address: "https://bmc/redfish/v1/" }, "redfish://bmc"],
  ["ipmi", { ipmi_address: "bmc", ipmi_port: "623" }, "ipmi://bmc"],
  ["ipmi", { ipmi_address: "******" }, undefined],
  ["redfish", {}, undefined],
  ["fake-hardware", redfish, undefined],
])("A %s node enrolled with %j has the address %p", (driver, driverInfo, address) => {
  expect(bmcAddress(driver, driverInfo)).toBe(address);
});
