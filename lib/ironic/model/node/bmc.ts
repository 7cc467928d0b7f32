import type { Optional } from "../../../json";
import { show, throwInvalid } from "../../../problem";

export interface Bmc extends Optional<{ username: string; password: string }> {
  /** In Metal3's form, such as `redfish-virtualmedia://bmc.example/redfish/v1/Systems/1`. A bare host means IPMI. */
  address: string;
  /** Whether to check the BMC's certificate, or the path of a CA bundle on the conductor. */
  verifyCa?: boolean | string | null | undefined;
}

export interface BmcSettings {
  driver: string;
  driverInfo: Record<string, string | number | boolean>;
  /** Only those that the address implies. The others stay at the server's default. */
  interfaces: Partial<Record<"boot" | "raid" | "bios" | "management" | "power" | "vendor" | "inspect", string>>;
}

/** The prefix of a driver's `driver_info` keys. */
type Family = "ipmi" | "redfish" | "drac" | "ilo" | "irmc" | "ibmc";
type Scheme = [driver: string, family: Family, interfaces: BmcSettings["interfaces"]];

const dell = "idrac-redfish";
const idrac = { raid: dell, bios: dell, management: dell, power: dell, vendor: dell };
const ipmi: Scheme = ["ipmi", "ipmi", { raid: "no-raid" }];
const redfish: Scheme = ["redfish", "redfish", { raid: "redfish" }];
const virtualMedia: Scheme = ["redfish", "redfish", { raid: "redfish", boot: "redfish-virtual-media" }];

// Network boot names no boot interface: sites differ between pxe and ipxe. An alias follows the name it stands for.
const schemes = new Map<string, Scheme>([
  ["ipmi", ipmi],
  ["libvirt", ipmi],
  ["redfish", redfish],
  ["redfish-virtualmedia", virtualMedia],
  ["redfish-uefihttp", ["redfish", "redfish", { raid: "redfish", boot: "redfish-https" }]],
  ["ilo5-redfish", redfish],
  ["ilo5-virtualmedia", virtualMedia],
  ["idrac-redfish", ["idrac", "redfish", idrac]],
  ["idrac-virtualmedia", ["idrac", "redfish", { ...idrac, boot: "idrac-redfish-virtual-media" }]],
  ["idrac", ["idrac", "drac", { raid: "idrac-wsman" }]],
  ["ibmc", ["ibmc", "ibmc", { raid: "no-raid", management: "ibmc", power: "ibmc" }]],
  ["ilo4", ["ilo", "ilo", { raid: "no-raid" }]],
  ["ilo4-virtualmedia", ["ilo", "ilo", { raid: "no-raid", boot: "ilo-virtual-media" }]],
  ["ilo5", ["ilo5", "ilo", { raid: "ilo5" }]],
  ["irmc", ["irmc", "irmc", { raid: "irmc", power: "ipmitool" }]],
]);

const portKeys: Partial<Record<Family, string>> = {
  ipmi: "ipmi_port",
  drac: "drac_port",
  ilo: "client_port",
  irmc: "irmc_port",
};
const takesUrl = (family: Family) => family === "redfish" || family === "drac" || family === "ibmc";
const privilegeLevels = ["ADMINISTRATOR", "OPERATOR", "USER", "CALLBACK"];

/** An IPv6 address gets the brackets that a URL needs. Any other host stays as it is. */
export const bracketed = (host: string) => (/^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(host) ? `[${host}]` : host);

function badAddress(message: string): never {
  return throwInvalid(["address"], message);
}

/** `ipmi:192.0.2.1` is a scheme and a host, whereas `ipmi:623` is a host of that name and a port. */
export function withSlashes(address: string): string {
  const [, scheme = "", rest] = /^([\w+-]+):\/?(?!\d+(?:$|[/?]))([^/].*)$/s.exec(address) ?? [];
  const isScheme = schemes.has(scheme.toLowerCase().replace(/\+https?$/, ""));
  return isScheme ? `${scheme}://${rest}` : address;
}

function isHost(host: string): boolean {
  const labels = host.replace(/\.$/, "").split(".");
  // A mistyped IPv4 address, such as 192.0.2.256 or 192.0.2.1.1, is no name either.
  const isNumeric = labels.every((label) => /^\d+$/.test(label));
  if (isNumeric && labels.length > 1) return labels.length <= 4 && labels.every((label) => Number(label) <= 255);
  return /^\[.+\]$/.test(host) || labels.every((label) => /^\w[\w-]*$/.test(label));
}

function parseAddress(address: string) {
  // Checked first, so that no later message can quote a password.
  if (address.includes("@")) badAddress("The address holds credentials. Move them to username and password.");
  const [, written = "ipmi", rest = ""] = /^(?:([^/?]*):\/\/)?(.*)$/s.exec(withSlashes(address.trim())) ?? [];
  const { name, scheme, transport } = parseScheme(written);
  const family = scheme[1];

  if (/^\d+\.\d+\.\d+\.\d+\s*(-|–|\.\.|to)\s*[\d.]+($|[:/])/.test(rest)) {
    badAddress(`The address is a range. Give each machine its own, which "discover" can find.`);
  }
  // Under a scheme that URL does not know, it keeps default ports and does not rewrite numeric hosts.
  const url = URL.parse(`bmc://${rest.replace(/^[^/?]*/, bracketed)}`);
  if (!url || !isHost(url.hostname) || url.port === "0" || url.hash) {
    const form = `${name}://HOST or ${name}://HOST:PORT, with a port from 1 to 65535 and an IPv6 host in brackets`;
    badAddress(`${show(address.split(/[?#]/)[0])} is not a BMC address. Write ${form}.`);
  }
  const path = url.pathname.replace(/\/+/g, "/").replace(/\/$/, "");
  if (/^\/[\d.]+$/.test(path))
    badAddress("The address ends in a prefix length, as a subnet does. Give the BMC's own, without it.");
  if (path && !takesUrl(family)) {
    badAddress(`The ${name} scheme takes no path. Remove ${show(path)}, or use a Redfish scheme such as redfish://.`);
  }
  return { scheme, transport, url, path, privilege: parsePrivilege(url.searchParams, family) };
}

function parseScheme(written: string) {
  const [, name = "", transport] = /^(.*?)(?:\+(https?))?$/s.exec(written.toLowerCase()) ?? [];
  const scheme = schemes.get(name);
  if (!scheme) {
    const fix = /^https?$/.test(name)
      ? `For Redfish, start the address with redfish${name === "http" ? "+http" : ""}://.`
      : `Use one of ${[...schemes.keys()].join(", ")}.`;
    badAddress(`${show(written)} is not a BMC scheme. ${fix}`);
  }
  if (transport && !takesUrl(scheme[1])) badAddress(`The ${name} scheme takes no +${transport}. Use ${name}://.`);
  return { name, scheme, transport };
}

function parsePrivilege(options: URLSearchParams, family: Family): string {
  let privilege = "ADMINISTRATOR";
  for (const [key, value] of options) {
    if (family !== "ipmi" || key.toLowerCase() !== "privilegelevel") {
      badAddress(`The option ${show(key)} is not known. Remove it: the only option is privilegelevel, for IPMI.`);
    }
    privilege = value.toUpperCase();
    if (!privilegeLevels.includes(privilege)) {
      badAddress(`${show(value)} is not a privilege level. Use one of ${privilegeLevels.join(", ")}.`);
    }
  }
  return privilege;
}

function locationOf({ scheme: [, family], transport, url, path, privilege }: ReturnType<typeof parseAddress>) {
  const origin = `${transport ?? "https"}://${url.host.toLowerCase()}`;
  const host = url.hostname.toLowerCase().replace(/[[\]]/g, "");
  const portKey = portKeys[family];
  const plain = { [`${family}_address`]: host, ...(portKey && url.port && { [portKey]: Number(url.port) }) };
  switch (family) {
    case "redfish":
      // Without a system, Ironic takes the BMC's only one.
      return /^(\/redfish(\/v1(\/systems)?)?)?$/i.test(path)
        ? { redfish_address: origin }
        : { redfish_address: origin, redfish_system_id: path };
    case "ibmc":
      return { ibmc_address: origin + path };
    case "ipmi":
      return { ipmi_port: 623, ...plain, ipmi_priv_level: privilege };
    case "drac":
      return { ...plain, ...(transport && { drac_protocol: transport }), ...(path && { drac_path: path }) };
    case "irmc":
      return { ...plain, ipmi_address: host };
    case "ilo":
      return plain;
  }
}

function verification(verifyCa: boolean | string): boolean | string {
  const text = String(verifyCa).trim();
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (text.startsWith("/")) return text;
  const given = text.includes("-----BEGIN") ? "The text of a certificate" : show(text);
  return throwInvalid(
    ["verifyCa"],
    `${given} is not allowed. Use true, false, or an absolute path on Ironic's conductor.`,
  );
}

/** The driver, `driver_info` and interfaces that a BMC address stands for. Throws on an address that cannot work. */
export function bmcSettings({ address, username, password, verifyCa }: Bmc): BmcSettings {
  const parsed = parseAddress(address);
  const [driver, family, interfaces] = parsed.scheme;
  const driverInfo = { ...locationOf(parsed) } as BmcSettings["driverInfo"];
  // iRMC nodes are powered through IPMI.
  for (const prefix of family === "irmc" ? [family, "ipmi"] : [family]) {
    if (username) driverInfo[`${prefix}_username`] = username;
    if (password) driverInfo[`${prefix}_password`] = password;
  }
  if (verifyCa || verifyCa === false) driverInfo[`${family}_verify_ca`] = verification(verifyCa);
  return { driver, driverInfo, interfaces: { ...interfaces } };
}

/** The plainest address that stands for a node's settings, or `undefined` where none does. */
export function bmcAddress(
  driver: string,
  driverInfo: Readonly<Record<string, unknown>>,
  bootInterface?: string | null,
): string | undefined {
  const info = (key = "") => {
    const value = driverInfo[key];
    return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  };
  const fitting = [...schemes].filter(([, scheme]) => scheme[0] === driver && info(`${scheme[1]}_address`));
  const found =
    fitting.find(([, scheme]) => bootInterface && scheme[2].boot === bootInterface) ??
    fitting.find(([, scheme]) => !scheme[2].boot);
  if (!found) return undefined;

  const [name, [, family]] = found;
  const [, protocol = info(`${family}_protocol`), location = ""] =
    /^(?:(https?):\/\/)?(.*?)\/*$/is.exec(info(`${family}_address`)) ?? [];
  const host = bracketed(family === "redfish" ? location.replace(/\/redfish\/v1$/, "") : location);
  const port = info(portKeys[family]);
  const path = info(family === "redfish" ? "redfish_system_id" : `${family}_path`);
  const privilege = family === "ipmi" ? info("ipmi_priv_level").toUpperCase() : "";
  const address = [
    name,
    // Only WS-Man records that HTTPS was asked for.
    protocol && (family === "drac" || protocol.toLowerCase() === "http") && `+${protocol.toLowerCase()}`,
    `://${host}`,
    port && !(family === "ipmi" && port === "623") && `:${port}`,
    path && `/${path.replace(/^\/+|\/+$/g, "")}`,
    privilege && privilege !== "ADMINISTRATOR" && `?privilegelevel=${privilege}`,
  ]
    .filter(Boolean)
    .join("");
  try {
    parseAddress(address);
    return address;
  } catch {
    // Masked by policy, or in a form that addresses cannot express.
    return undefined;
  }
}
