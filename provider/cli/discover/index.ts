import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { readTextFile } from "../../../lib/input-file";
import { type Certificate, hostCards, isSameHardware } from "../../../lib/redfish";
import { type Command, CommandError, counted, UsageError, wholeNumber } from "../command";
import { ask, confirm, jsonText, printable, table, write } from "../terminal";
import { type Bmc, findBmcs, type Login, type Machine, type Miss, MOST_REFUSALS, readMachines } from "./scan";
import { describeAll, writeSheet } from "./sheet";
import { MOST_ADDRESSES, parseTargets } from "./targets";

const help = `Usage: terraform-provider-ironic discover [OPTIONS] TARGET...

Finds Redfish BMCs. It only reads, and needs no Ironic.

Without --user it asks each service root, and lists address, vendor and certificate. With --user it logs in, and prints
a rack sheet for "generate". The password comes from IRONIC_BMC_PASSWORD, or from a prompt. It goes only to what has
answered as a BMC, and to no more of them once ${MOST_REFUSALS} have refused it.

A TARGET is an address or a name, a URL, a range such as 192.0.2.10-40, or a subnet such as 192.0.2.0/24. They may
have ${MOST_ADDRESSES} addresses in all. Only an http:// URL is asked over plain HTTP.

The exit status is 1 if there is no BMC, or one that was found or named could not be read.

Options:
  --user NAME     Log in, and print the sheet.
  --ca-cert FILE  The CA of the BMCs' certificates. The sheet names this file for Ironic too.
  --insecure      Send the password without asking to BMCs whose certificates cannot be verified.
  --port N        The port of targets that name none. Default: 443.
  --json          Print all that was read as JSON.`;

const CA_LIMIT = { mebibytes: 4, advice: "Name a file of PEM certificates." };

export const discover: Command = {
  help,
  async run(args) {
    const text = { type: "string" } as const;
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { user: text, "ca-cert": text, port: text, insecure: { type: "boolean" }, json: { type: "boolean" } },
    });
    const { user, json, insecure, "ca-cert": caFile } = values;
    const targets = parseTargets(positionals, wholeNumber("--port", values.port, 1, 65_535));
    const ca = caFile === undefined ? undefined : await readCa(caFile);
    const login = user === undefined ? undefined : { ...(await loginOf(user)), ca };

    const { bmcs, misses } = await findBmcs(targets, ca);
    const named = misses.filter(({ target }) => target.isNamed);
    tell(named);
    if (bmcs.length === 0) throw new CommandError("No Redfish BMC answered. One that speaks only IPMI is not found.");
    if (!login) await list(bmcs, json);
    else if (!insecure) await agreeToCertificates(bmcs);
    const isWhole = !login || (await printMachines(bmcs, login, caFile && resolve(caFile), json));
    return isWhole && named.length === 0 ? 0 : 1;
  },
};

async function readCa(path: string): Promise<string> {
  const { file, text } = await readTextFile(path, CA_LIMIT);
  if (!text.includes("-----BEGIN CERTIFICATE-----")) throw new UsageError(`${file} has no certificate in PEM form.`);
  return text;
}

async function loginOf(username: string) {
  if (!/^[^:]+$/.test(username))
    throw new UsageError("--user takes only a name. The password is in IRONIC_BMC_PASSWORD.");
  const password = process.env.IRONIC_BMC_PASSWORD || (await ask(`Password of ${username}: `, { secret: true }));
  if (!password) throw new UsageError("Set IRONIC_BMC_PASSWORD, or type the password at a terminal.");
  return { username, password };
}

function tell(misses: readonly Miss[]): void {
  for (const { cause } of misses) console.error(`${printable(cause)}.`);
}

function describeCertificate(certificate: Certificate | null): string {
  if (!certificate) return "none: plain HTTP";
  const { subject, issuer, verified, fingerprint } = certificate;
  const whose = `${subject ?? "no name"}, from ${issuer ?? "no name"}`;
  return verified ? `verified: ${whose}` : `NOT verified: ${whose}, SHA-256 ${fingerprint}`;
}

const tableOf = (bmcs: readonly Bmc[]) =>
  table([
    ["ADDRESS", "VENDOR", "CERTIFICATE"],
    ...bmcs.map(({ origin, vendor, certificate }) => [origin, vendor ?? "unknown", describeCertificate(certificate)]),
  ]).join("\n");

async function list(bmcs: readonly Bmc[], json: boolean | undefined): Promise<void> {
  const listed = bmcs.map(({ origin, vendor, certificate }) => ({ address: origin, vendor, certificate }));
  await write(`${json ? jsonText(listed, 2) : tableOf(bmcs)}\n`);
  console.error(`Found ${counted(bmcs.length, "BMC")}. For a rack sheet, give --user NAME.`);
}

async function agreeToCertificates(bmcs: readonly Bmc[]): Promise<void> {
  const doubtful = bmcs.filter(({ certificate }) => certificate?.verified === false);
  if (doubtful.length === 0) return;
  console.error(`Anybody could be answering at these addresses:\n${tableOf(doubtful)}`);
  if (await confirm("Send them the password, and have Ironic accept any certificate of theirs?")) return;
  throw new CommandError("No password was sent. Give --ca-cert FILE to verify them, or --insecure to accept them.");
}

/** Returns whether every BMC was read. */
async function printMachines(
  bmcs: readonly Bmc[],
  login: Login,
  caFile: string | undefined,
  json: boolean | undefined,
) {
  const { machines, misses, untried } = await readMachines(bmcs, login);
  tell(misses);
  if (untried.length > 0) {
    const left = `${counted(untried.length, "BMC")} got no password`;
    console.error(`Stopped after ${MOST_REFUSALS} refused logins, which could lock the account. ${left}.`);
  }
  if (machines.length === 0) throw new CommandError("No machine could be read. Check --user and the password.");
  for (const { gaps } of machines) for (const gap of gaps) console.error(`A part was not read: ${printable(gap)}.`);

  const found = describeAll(withoutRepeats(machines), caFile);
  const unread = [...misses.map(({ target }) => target), ...untried].map(({ origin }) => origin);
  await write(json ? `${jsonText(found, 2)}\n` : writeSheet(found, unread, login.username));
  const on = found.filter(({ power }) => power === "on").length;
  console.error(`Read ${counted(found.length, "machine")}. Powered on: ${on}.`);
  return unread.length === 0;
}

/** A BMC may answer at two addresses. A serial number alone may be a placeholder, so a card must be the same too. */
function withoutRepeats(machines: readonly Machine[]): Machine[] {
  const byCard = new Map<string | undefined, Machine>();
  return machines.filter((machine) => {
    const [card] = hostCards(machine.hardware);
    const first = card && byCard.get(card);
    if (!first || !isSameHardware(first.hardware, machine.hardware)) return byCard.set(card, machine);
    console.error(`${machine.bmc.origin} shows the same machine as ${first.bmc.origin}, and is left out.`);
    return false;
  });
}
