import { folded } from "../hosts";

const whole = (pattern: string) => new RegExp(`^(?:${pattern})$`);

/** What vendors and sites call the BMC. */
const BMC =
  "(?:dell|hpe?|cisco|lenovo)?(?:bmc|ipmi|redfish|i?drac|ilom?|irmc|ibmc|imm|xcc|cimc|oobm?|outofband|lightsout)\\d?";
const OF_BMC = `(?:${BMC}){1,2}(?:mgmt|management)?`;
const ADDRESS = "addr(?:ess)?";
const IP = `ip(?:v4)?(?:${ADDRESS})?`;
const IP6 = `ipv?6(?:${ADDRESS})?`;
const MAC = `mac(?:s|${ADDRESS}|addresses)?`;
const CARD =
  "(?:nic|eth(?:ernet)?|en[ops]|em|lan|lom|port|net(?:work)?|interface|host|data|bond|admin|primary|os|node|server)[\\da-z]{0,8}?";
const USER = "user(?:name|id)?|login|account";
const PASSWORD = "pass(?:w(?:or)?d)?|pwd?";
const OWN = "(?:host|node|server|os|primary|static)?";

/**
 * The folded headings of each column. Those of an earlier pattern win. Where several columns fit one pattern, a row
 * must not have different values in them.
 */
const HEADINGS = {
  name: [
    "name",
    "nodename",
    "hostname",
    "node",
    "host",
    "server",
    "(?:server|machine|device|system)name|machine|device",
    "fqdn",
  ],
  hostname: ["fqdn", "hostname"],
  bmc: [
    `${OF_BMC}(?:${IP}|${IP6}|${ADDRESS}|url|endpoint)?|${IP}${BMC}|pmaddr`,
    `${OF_BMC}(?:host|hostname|name|fqdn|dns|dnsname)`,
  ],
  scheme: [`${BMC}(?:type|protocol|driver|scheme)|driver|protocol|scheme|pmtype`],
  bmc_port: ["(?:bmc|ipmi|redfish|pm)port"],
  verify_ca: ["verifyca"],
  user: [`(?:${OF_BMC}|pm)(?:${USER})`, "username", USER],
  password: [`(?:${OF_BMC}|pm)(?:${PASSWORD})`, "password", PASSWORD],
  mac: [`(?:boot|pxe|prov(?:isioning)?)(?:nic)?${MAC}`, `(?:${CARD})?${MAC}\\d*|${MAC}${CARD}`],
  serial: ["servicetag", "serial(?:no|num|number)?|sn"],
  disk: ["(?:install(?:ation)?|root|boot|os|system)(?:disk|device)", "disk"],
  raid: ["(?:os|root|boot)?raid(?:level|config(?:uration)?|layout|type)?"],
  raid_offered: ["raidoffered"],
  bios: ["biossettings", "bios"],
  virtualization: ["virtuali[sz]ation"],
  smt: ["smt|hyperthreading"],
  sriov: ["sriov"],
  power: ["power(?:state|status)?"],
  health: ["health"],
  overwrite: ["overwrite"],
  spare: ["(?:hot|is)?spare"],
  class: ["resourceclass", "class"],
  traits: ["traits", "trait"],
  role: ["(?:node|host|server)?role"],
  ip: [`${OWN}(?:${IP}|ipcidr)`],
  netmask: [`${OWN}(?:ipv4)?(?:(?:net|subnet|network)?mask|prefix(?:len(?:gth)?)?)`, "subnet|cidr"],
  gateway: [`${OWN}(?:ipv4)?(?:default)?(?:gateway|gw)(?:${IP}|${ADDRESS})?|router`],
  ip6: [`${OWN}${IP6}`],
  netmask6: ["ipv?6prefix(?:len(?:gth)?)?"],
  gateway6: ["ipv?6(?:gateway|gw)|(?:gateway|gw)(?:ip)?v?6"],
  dns: ["(?:primary|secondary)?(?:dns(?:servers?)?|nameservers?)\\d?"],
  vlan: [`${OWN}vlan(?:id|tag)?`],
  mtu: ["mtu"],
  bond: ["bond(?:ing)?(?:mode)?"],
  link: [],
  ready: ["(?:ready|readiness|health|healthcheck|probe)url"],
  switch: ["(?:tor)?switch(?:name)?|tor", `switch(?:id|${MAC})`],
  switch_port: ["(?:tor)?switchport|torport"],
  labels: ["labels"],
  label: [
    "rack(?:name|id|no|number|unit|u|position)?|cabinet|r?u|unit|u?position|row|room|hall|site|dc|datacent(?:er|re)|" +
      "(?:availability)?zone|region|location|chassis|enclosure|slot|bay|pod|cluster|environment|model|vendor|" +
      `manufacturer|drives|serial(?:no|number)?|sn|servicetag|asset(?:tag|id)?|(?:${CARD})switch(?:port)?|switch(?:port)?\\d`,
  ],
} satisfies Record<string, string[]>;

export type Column = keyof typeof HEADINGS;
export const COLUMNS = Object.keys(HEADINGS) as Column[];

/** The columns of which a sheet may have several, each with a value of its own. */
export const REPEATED: readonly Column[] = ["mac", "dns", "label"];

const PATTERNS = new Map(COLUMNS.map((column) => [column, HEADINGS[column].map(whole)]));

/** Which of a column's patterns a heading fits, or -1. */
export function rankOf(column: Column, heading: string): number {
  // Templates mark their headings, as in "Password (optional)".
  const bare = folded(heading.replace(/\((?:optional|required)\)/i, ""));
  return PATTERNS.get(column)?.findIndex((pattern) => pattern.test(bare)) ?? -1;
}

export const isAboutBmc = (heading: string) => new RegExp(BMC).test(folded(heading));

/** Such as "Public IP", which may or may not be the address that the system is to have. */
export const namesSomeIp = (heading: string) =>
  !isAboutBmc(heading) && /(^|[^a-z])(ip(v4)?|addr(ess)?)($|[^a-z])|[a-z]ip$/i.test(heading) && !/mac/i.test(heading);

/** Such as "Public IP", which is no BMC's. */
export const namesOwnIp = (heading: string) =>
  /admin|public|private|external|internal|prod|data|host|node|server|^os/.test(folded(heading));

export const namesSecret = (heading: string) => /passw|pass$|pwd?$|secret|token|credential/.test(folded(heading));
