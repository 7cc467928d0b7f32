import { isIP, isIPv4 } from "node:net";
import { networkInterfaces } from "node:os";
import { parseArgs } from "node:util";
import { isLoopback, isOwnAddress, withoutBrackets } from "../../../server/http";
import type { SiteOptions } from "../../../server/up";
import { splitAtCommand, UsageError, wholeNumber } from "../command";

const DEFAULT_DIR = "ironic-up";
const MOST_MACHINES = 100;

export const help = `Usage: terraform-provider-ironic up [OPTIONS] [-- COMMAND...]

Runs Ironic and a server for images until Ctrl-C. Servers boot through Redfish virtual media, or with --pxe from the
network. Once it is ready, FOLDER/env holds the provider's variables.

With a COMMAND it runs that with those variables, prints each machine's steps, stops, and exits with its status.

Options:
  --dir FOLDER            Where it keeps its data. Default: ${DEFAULT_DIR}.
  --listen ADDRESS        The IP address of this machine that servers and their BMCs reach. Default: 127.0.0.1.
  --port N                The API's port. Default: as last time, or else 6385, and on loopback any.
  --image-port N          The port for images and boot ISOs. Default: as last time, or else 6180, and on loopback any.
  --https-port N          The port for BMCs that take a boot ISO over HTTPS only. Default: as last time, or else 6183.
  --pxe INTERFACE         Boot enrolled machines from the network on this interface, beside your DHCP server. It needs
                          root. Default: as last time, or else none.
  --pxe-range FIRST,LAST  Give them addresses too, where there is no DHCP server.
  --virtual N             Up to ${MOST_MACHINES} simulated machines, listed in FOLDER/machines.csv. Default: as last time, or else 0.
  --agent-kernel FILE     The agent's kernel and ramdisk, as files or URLs. Default: built from Debian's packages.
  --agent-ramdisk FILE
  --bootloader FILE       The EFI system partition of the boot ISOs, as a file or URL. Default: built likewise.
  --secure-boot           Boot the agent on servers that have Secure Boot on, which then refuse GRUBs older than Debian's.
  --prepare               Only download and build, so that a later start needs no internet.
  --service               Only print a systemd unit that runs it with these options.
  --backup FILE           Only write the folder's records and keys to a .tar.gz file, even while it runs.

IRONIC_PYTHON names a Python that has Ironic. Without it, the newest Ironic in Debian is unpacked into the cache.`;

export interface UpOptions extends SiteOptions {
  prepare: boolean;
  service: boolean;
  backup: string | undefined;
  command: string[];
}

export async function parseOptions(args: string[]): Promise<UpOptions> {
  const { options, command } = splitAtCommand(args);
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    args: options,
    allowPositionals: true,
    options: {
      dir: { ...text, default: DEFAULT_DIR },
      listen: { ...text, default: "127.0.0.1" },
      port: text,
      "image-port": text,
      "https-port": text,
      pxe: text,
      "pxe-range": text,
      virtual: text,
      "agent-kernel": text,
      "agent-ramdisk": text,
      bootloader: text,
      "secure-boot": { type: "boolean", default: false },
      prepare: { type: "boolean", default: false },
      service: { type: "boolean", default: false },
      backup: text,
    },
  });
  const { dir, prepare, service, backup, bootloader, "agent-kernel": kernel, "agent-ramdisk": ramdisk } = values;
  const empty = Object.entries(values).find(([, value]) => value === "");
  if (empty) throw new UsageError(`--${empty[0]} needs a value.`);
  if (positionals.length > 0) throw new UsageError(`To run "${positionals.join(" ")}", put -- before it.`);
  if ([prepare, service, backup, command.length > 0].filter(Boolean).length > 1) {
    throw new UsageError("--prepare, --service and --backup start nothing, so each goes alone and takes no command.");
  }
  if (!kernel !== !ramdisk) throw new UsageError("Give --agent-kernel and --agent-ramdisk together.");
  if (bootloader && values["secure-boot"])
    throw new UsageError("--secure-boot is for the bootloader that up builds, so leave it out beside --bootloader.");

  const address = await addressOf(values.listen);
  const pxe = pxeOf(values.pxe, values["pxe-range"]);
  if (typeof pxe === "object" && isLoopback(address) && !prepare) {
    throw new UsageError(`With --pxe, give --listen the IPv4 address of ${pxe.device}.`);
  }

  return {
    dir,
    address,
    pxe,
    apiPort: wholeNumber("--port", values.port, 1, 65_535),
    imagePort: wholeNumber("--image-port", values["image-port"], 1, 65_535),
    httpsPort: wholeNumber("--https-port", values["https-port"], 1, 65_535),
    virtualMachines: wholeNumber("--virtual", values.virtual, 0, MOST_MACHINES),
    agent: kernel && ramdisk ? { kernel, ramdisk } : undefined,
    bootloader,
    secureBoot: values["secure-boot"],
    prepare,
    service,
    backup,
    command,
  };
}

function pxeOf(device: string | undefined, typedRange: string | undefined): SiteOptions["pxe"] {
  if (device === undefined || device === "none") {
    if (typedRange) throw new UsageError("--pxe-range goes with --pxe INTERFACE.");
    return device;
  }
  // The name is written into dnsmasq's settings, where a comma or a star would name more interfaces.
  if (!/^\w[\w.-]*$/.test(device)) throw new UsageError(`--pxe takes the name of one interface, not "${device}".`);
  if (!typedRange) return { device };
  const [first = "", last = "", ...more] = typedRange.split(/[,-]/).map((end) => end.trim());
  if (isIPv4(first) && isIPv4(last) && more.length === 0) return { device, range: [first, last] };
  throw new UsageError(`--pxe-range takes two IPv4 addresses, such as 192.0.2.100,192.0.2.200, not "${typedRange}".`);
}

async function addressOf(typed: string): Promise<string> {
  const bare = withoutBrackets(typed.trim());
  if (bare === "localhost") return "127.0.0.1";
  // IPv6 has many spellings of one address, and a URL gives the usual one.
  const address = isIP(bare) === 6 ? withoutBrackets(URL.parse(`http://[${bare}]`)?.hostname ?? "") : bare;
  if (await isOwnAddress(address)) return address;

  const usable = Object.values(networkInterfaces())
    .flatMap((addresses = []) => addresses)
    .filter(({ internal, scopeid }) => !internal && !scopeid)
    .map((found) => found.address);
  throw new UsageError(
    `"${typed}" is not an IP address of this machine. Servers are told to call what --listen names, so it takes one ` +
      `such address, without a port. This machine has ${usable.join(", ") || "only loopback"}.`,
  );
}
