import { identitiesOfSettings, isSameMachine } from "../../../../lib/ironic/model/node/bmc-identity";

const at = (address, rest = {}) => ({ bmc: { address }, ...rest });
const ipmi = (more) => ({ driver: "ipmi", driver_info: { ipmi_address: "192.0.2.1", ...more } });
const bridged = (address, more = {}) =>
  ipmi({ ipmi_bridging: "single", ipmi_target_channel: 7, ipmi_target_address: address, ...more });
const redfish = (redfish_address, redfish_system_id?) => ({
  driver: "redfish",
  driver_info: { redfish_address, redfish_system_id },
});
const outlet = (snmp_outlet) => ({ driver: "snmp", driver_info: { snmp_address: "192.0.2.1", snmp_outlet } });
const system = (id) => at(`redfish://192.0.2.1/redfish/v1/Systems/${id}`);

function same(a, b) {
  const [first, second] = [identitiesOfSettings(a), identitiesOfSettings(b)];
  expect(isSameMachine(first, second)).toBe(isSameMachine(second, first));
  return isSameMachine(first, second);
}

test.each([
  ["a bare host and its default port", at("192.0.2.1"), at("ipmi://192.0.2.1:623?privilegelevel=OPERATOR")],
  ["two protocols", at("ipmi://192.0.2.1"), system(1)],
  ["two drivers", at("idrac-virtualmedia://192.0.2.1/redfish/v1/Systems/1"), at("ilo5://192.0.2.1")],
  ["http and https", at("redfish+http://192.0.2.1:80"), at("redfish://192.0.2.1:443")],
  ["a name in capitals, with a final dot", at("redfish://BMC.example."), at("ipmi://bmc.example")],
  ["IPv6 in two forms", at("ipmi://[2001:db8::1]"), ipmi({ ipmi_address: "2001:DB8:0:0:0:0:0:1" })],
  ["bmc and driver_info", system(1), redfish("192.0.2.1/", "/redfish/v1/Systems/1/")],
  ["a system inside the address", system("Node1"), redfish("https://192.0.2.1/redfish/v1/Systems/node1")],
  ["a system, and the BMC's only one", system(1), redfish("https://192.0.2.1/redfish/v1")],
  ["a port as text and as a number", ipmi({ ipmi_port: "6230" }), at("192.0.2.1:6230")],
  ["bridging in hex and in decimal", bridged("0x72"), bridged(114)],
  ["bridging that is switched off", bridged("0x72", { ipmi_bridging: "no" }), ipmi({})],
  ["driver_info over bmc", at("192.0.2.9", { driver_info: { ipmi_address: "192.0.2.1" } }), ipmi({})],
  ["a conductor group on one alone", at("192.0.2.1", { conductor_group: "east" }), at("192.0.2.1")],
])("one machine: %s", (_what, a, b) => expect(same(a, b)).toBe(true));

test.each([
  ["hosts", at("192.0.2.1"), at("192.0.2.11")],
  ["systems", system(1), system(2)],
  ["ports", at("192.0.2.1:6230"), at("192.0.2.1:6231")],
  ["a port, and the usual one", at("redfish://192.0.2.1:8000"), at("redfish://192.0.2.1")],
  ["bridged targets", bridged("0x72"), bridged("0x74")],
  ["a bridged blade and its chassis", bridged("0x72"), ipmi({})],
  ["outlets", outlet(1), outlet(2)],
  ["sites", at("192.0.2.1", { conductor_group: "east" }), at("192.0.2.1", { conductor_group: "west" })],
  [
    "a key that the driver does not read",
    at("redfish://192.0.2.2", { driver_info: { ipmi_address: "192.0.2.1" } }),
    ipmi({}),
  ],
  ["nodes without hardware", { ...ipmi({}), driver: "fake-hardware" }, ipmi({})],
  ["addresses that are hidden", redfish("** Redacted **"), redfish("** Redacted **")],
])("two machines: %s", (_what, a, b) => expect(same(a, b)).toBe(false));
