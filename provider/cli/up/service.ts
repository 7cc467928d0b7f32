import { userInfo } from "node:os";
import { resolve } from "node:path";
import { ownProgram } from "../install";
import type { UpOptions } from "./options";

/** These decide which Ironic runs, and where its tools are. A service starts with none of the shell's variables. */
const VARIABLES = ["PATH", "XDG_CACHE_HOME", "IRONIC_PYTHON", "NEWEST_IRONIC_PYTHON"];

/** One word of a unit. systemd reads JSON's escapes, and expands a percent sign even in quotes. */
const word = (text: string) => (/^[\w./:=-]+$/.test(text) ? text : JSON.stringify(text).replaceAll("%", "%%"));

const located = (source: string | undefined) => (!source || /^https?:\/\//i.test(source) ? source : resolve(source));

/** A systemd unit that runs `up` with these options, as the user who asks for it. */
export function serviceUnit({
  dir,
  address,
  apiPort,
  imagePort,
  httpsPort,
  pxe,
  virtualMachines,
  agent,
  bootloader,
  secureBoot,
}: UpOptions): string {
  const flags = Object.entries({
    dir: resolve(dir),
    listen: address,
    port: apiPort,
    "image-port": imagePort,
    "https-port": httpsPort,
    pxe: typeof pxe === "object" ? pxe.device : pxe,
    "pxe-range": typeof pxe === "object" ? pxe.range?.join() : undefined,
    virtual: virtualMachines,
    "agent-kernel": located(agent?.kernel),
    "agent-ramdisk": located(agent?.ramdisk),
    bootloader: located(bootloader),
  }).flatMap(([name, value]) => (value === undefined ? [] : [`--${name}`, String(value).replaceAll("$", "$$$$")]));
  const { path, standalone } = ownProgram();
  const command = [
    ...(standalone ? [] : [process.execPath]),
    path,
    "up",
    ...flags,
    ...(secureBoot ? ["--secure-boot"] : []),
  ];
  const variables = VARIABLES.flatMap((name) => (process.env[name] ? word(`${name}=${process.env[name]}`) : []));
  return `[Unit]
Description=Ironic, run by terraform-provider-ironic up
Wants=network-online.target
After=network-online.target

[Service]
User=${userInfo().uid}
Environment=${variables.join(" ")}
ExecStart=${command.map(word).join(" ")}
Restart=on-failure
RestartSec=10
# Only up gets the signal, and lets Ironic finish the steps that it is running.
KillMode=mixed
TimeoutStopSec=15min

[Install]
WantedBy=multi-user.target
`;
}
