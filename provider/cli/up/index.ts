import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { requireLinux, SetupError, shellWord } from "../../../server/host";
import { prepareSite, VIRTUAL_IMAGE, withSite, type Site } from "../../../server/up";
import { CommandError, counted, type Command } from "../command";
import { help, parseOptions, type UpOptions } from "./options";

export const up: Command = {
  help,
  async run(args) {
    const options = await parseOptions(args);
    try {
      requireLinux();
      if (!options.prepare) return await withSite(options, (site) => use(site, options));
      await prepareSite(options);
      console.error("All is in the cache. With the same options, up now starts without the internet.");
      return 0;
    } catch (error) {
      throw error instanceof SetupError ? new CommandError(error.message) : error;
    }
  },
};

/** Until now a signal has simply ended this process, which loses nothing. From here on Ironic may have work. */
async function use(site: Site, options: UpOptions): Promise<number> {
  let onSignal: (name: NodeJS.Signals) => void;
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(name, () => onSignal(name));
  console.error(summaryOf(site, options));
  try {
    if (options.command.length > 0) {
      const command = startCommand(options.command, site.variables);
      onSignal = command.passOn;
      return await command.status;
    }
    const signalled = new Promise<"signalled">((resolve) => (onSignal = () => resolve("signalled")));
    if ((await Promise.race([signalled, site.ironic.ended])) === "signalled") return 0;
    throw site.ironic.failure("Ironic has ended by itself.");
  } finally {
    if (site.ironic.running)
      console.error("Stopping Ironic, once it has finished its running steps. Ctrl-C does not wait.");
    onSignal = (name) => void (name === "SIGINT" && site.ironic.stop("SIGKILL"));
  }
}

function summaryOf({ folder, version, url, imagesUrl, hasAgent }: Site, { command }: UpOptions) {
  const lines = [
    `Ironic ${version} is ready at ${url}`,
    `  Its log    ${folder.dataPath("ironic.log")}`,
    `  Images     Files in ${folder.path("images")} are at ${imagesUrl}/NAME, with checksums at NAME.sha256`,
  ];
  const { virtualMachines = 0 } = folder.record;
  if (virtualMachines > 0) {
    const sheet = folder.path("machines.csv");
    lines.push(
      `  Machines   ${sheet} lists ${counted(virtualMachines, "virtual machine")}. ${VIRTUAL_IMAGE} is an image for them`,
    );
  }
  if (!hasAgent)
    lines.push("Real servers cannot boot from loopback. For them, give --listen with this machine's address.");
  if (command.length === 0)
    lines.push(`In another terminal, run: . ${shellWord(folder.path("env"))}`, "Ctrl-C stops it.");
  return lines.join("\n");
}

/**
 * Starts the user's command. It must get each Ctrl-C exactly once, because a second one makes Terraform drop its
 * work. A terminal sends it to the command itself. Without one, the command is in a session of its own, and hears
 * only from us.
 */
function startCommand([program = "", ...args]: string[], variables: Record<string, string>) {
  const onTerminal = [0, 1, 2].some((stream) => isatty(stream));
  const child = spawn(program, args, {
    stdio: "inherit",
    env: { ...process.env, ...variables },
    detached: !onTerminal,
  });
  const ended = once(child, "exit") as Promise<[number | null, NodeJS.Signals]>;
  return {
    /** As a shell would give it. */
    status: ended.then(
      ([code, signal]) => code ?? 128 + constants.signals[signal],
      ({ code, message }: NodeJS.ErrnoException) => {
        console.error(`Could not run ${program}: ${code === "ENOENT" ? "there is no such program" : message}.`);
        return code === "ENOENT" ? 127 : 126;
      },
    ),
    /** Gives the command a signal that this process got, unless it has had it too. */
    passOn: (signal: NodeJS.Signals) => {
      if (!onTerminal && child.pid) process.kill(-child.pid, signal);
      else if (signal !== "SIGINT") child.kill(signal);
    },
  };
}
