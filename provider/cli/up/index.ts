import { cacheFolder, requireLinux, SetupError, shellWord } from "../../../server/host";
import { backUp, prepareSite, runSite, TESTED, VIRTUAL_IMAGE, type Site } from "../../../server/up";
import { IronicClient } from "../../../lib/ironic/api";
import { connectionOptions } from "../../../lib/ironic/cloud";
import { startCommand, STOP_SIGNALS } from "../processes";
import { showStepsDuring } from "../status";
import { write } from "../terminal";
import { CommandError, counted, type Command } from "../command";
import { help, parseOptions, type UpOptions } from "./options";
import { serviceUnit } from "./service";

export const up: Command = {
  help,
  async run(args) {
    const options = await parseOptions(args);
    try {
      requireLinux();
      if (options.service) return void (await write(serviceUnit(options)));
      if (options.backup) {
        backUp(options.dir, options.backup);
        return console.error(`Wrote ${options.backup}. It holds the BMCs' passwords, and no images.`);
      }
      if (!options.prepare) return await runSite(options, (site) => use(site, options));
      await prepareSite(options);
      console.error(
        `All is in ${cacheFolder(".")}. With the same options, up now starts without the internet, here or on a machine that has a copy of that folder.`,
      );
      return 0;
    } catch (error) {
      throw error instanceof SetupError ? new CommandError(error.message) : error;
    }
  },
};

/** Until now a signal has simply ended this process, which loses nothing. From here on Ironic may have work. */
async function use(site: Site, options: UpOptions): Promise<number> {
  let onSignal: (name: NodeJS.Signals) => void;
  for (const name of STOP_SIGNALS) process.on(name, () => onSignal(name));
  console.error(summaryOf(site, options));
  try {
    if (options.command.length > 0) {
      const command = startCommand(options.command, site.variables);
      onSignal = command.passOn;
      const client = new IronicClient(connectionOptions({}, site.variables));
      return await showStepsDuring(client, command.status).finally(() => client.session.close());
    }
    return await Promise.race([new Promise<0>((resolve) => (onSignal = () => resolve(0))), site.lost]);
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
  const { virtualMachines = 0, agent, pxe } = folder.record;
  if (hasAgent && agent) {
    const untested = agent === TESTED.agent ? "" : `. This release was tested with ${TESTED.agent}`;
    lines.push(`  Agent      ironic-python-agent ${agent}${untested}`);
  }
  if (hasAgent && pxe) {
    const addresses = pxe.range ? `with addresses from ${pxe.range.join(" to ")}` : "beside your DHCP server";
    lines.push(`  PXE        Enrolled machines boot on ${pxe.device}, ${addresses}`);
  }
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
