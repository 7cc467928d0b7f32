import { redact, Secrets } from "../../../../lib/ironic/api/http/redact";

test.each([
  [
    "Attributes {'SysPassword': 'hush', 'Mode': 'Uefi'} are",
    "Attributes {'SysPassword': '******', 'Mode': 'Uefi'} are",
  ],
  [`[{'name': 'AdminPwd', 'value': "it's hush"}]`, "[{'name': 'AdminPwd', 'value': '******'}]"],
  ["[{'value': 1234, 'name': 'SetupPassword'}]", "[{'value': '******', 'name': 'SetupPassword'}]"],
  ['{"path":"/driver_info/ipmi_password","value":"a\\"b"}', `{"path":"/driver_info/ipmi_password","value":'******'}`],
  ["{'user_data': 'line\\n'\n   'hush', 'a': 1}", "{'user_data': '******', 'a': 1}"],
  ["{'snmp_auth_key': 'cut sho", "{'snmp_auth_key': '******'"],
  ['"{\\"token\\":\\"hush\\",\\"a\\":1}"', '"{\\"token\\":\\"******\\",\\"a\\":1}"'],
  ["Invalid configdrive format: 'hush' is not\nvalid", "Invalid configdrive format: ******"],
  ["Failed validating\n\nOn instance['a']:\n  'hush'", "Failed validating\n\nOn instance['a']: ******"],
  ["The value 'a b' for the property SysPassword is bad", "The value ****** for the property SysPassword is bad"],
  ["at https://me:p@ss@host/a and ipmi://me:a/b@host", "at https://******@host/a and ipmi://******@host"],
  ["http://host/a?temp_url_sig=abc&expires=1", "http://host/a?temp_url_sig=******"],
  ["with url: /os.raw?ticket=abc&se=1 (Caused by", "with url: /os.raw?ticket=****** (Caused by"],
  ["'http://host/?abc' is gone", "'http://host/?******' is gone"],
  ["ipmi_password='a b' next", "ipmi_password=****** next"],
])("%j is masked", (text, masked) => {
  expect(redact(text)).toBe(masked);
  expect(redact(masked)).toBe(masked);
});

test.each([
  "Missing parameters in driver_info: ['redfish_password', 'redfish_address']",
  "{'name': 'BootMode', 'value': 'Uefi'}",
  "oci://registry:5000/os@sha256:abc and http://[::1]:80/a@b",
  "Set password or password_wo, not both.",
])("%j is left as it is", (text) => expect(redact(text)).toBe(text));

test("a secret that was sent is found as Python or JSON would quote it, also when cut short", () => {
  const secrets = new Secrets();
  const userData = `#!/bin/sh\n${"echo 'hush'\n".repeat(9)}`;
  secrets.learn({ driver_info: { ipmi_password: `a'b"c\\d`, ipmi_username: "admin" }, user_data: userData });
  expect(secrets.redact(`admin: a'b"c\\d, 'a\\'b"c\\\\d', "a'b\\"c\\\\d"`)).toBe(`admin: ******, '******', "******"`);
  expect(secrets.redact(`Bad: ${JSON.stringify(userData).slice(0, 80)}`)).toBe('Bad: "******');
});

test("a secret that an error names once is masked wherever the error repeats it", () => {
  const error = `{'name': 'SysPassword', 'value': "it's hush"}: cannot be it's hush ['cannot be "it\\'s hush"']`;
  expect(new Secrets().redact(error)).toBe(
    `{'name': 'SysPassword', 'value': '******'}: cannot be ****** ['cannot be "******"']`,
  );
});

test("a weak password neither garbles other words nor uncovers another secret", () => {
  const secrets = new Secrets();
  secrets.add("password");
  expect(secrets.redact("ipmi_password {'password': 'hush'}")).toBe("ipmi_password {'******': '******'}");
});

test("only a reply's error texts are redacted, and never what a plan compares", () => {
  const text = "token=hush";
  const own = { extra: { last_error: text }, maintenance_reason: text };
  const failed = {
    fault: "clean failure",
    maintenance_reason: text,
    last_error: "The BMC refuses hush-bios",
    clean_step: { args: { settings: [{ name: "SysPassword", value: "hush-bios" }] } },
  };
  const reply = structuredClone({ nodes: [own, failed], history: [{ event: text }] });
  new Secrets().redactReply(reply);
  expect(reply).toEqual({
    nodes: [own, { ...failed, maintenance_reason: "token=******", last_error: "The BMC refuses ******" }],
    history: [{ event: "token=******" }],
  });
});
