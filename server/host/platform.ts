import { SetupError } from "./programs";

export function requireLinux(platform: string = process.platform): void {
  if (platform === "linux") return;
  throw new SetupError(
    "up needs Linux, as Ironic does. Run it with --listen on a Debian machine, or in a Debian virtual machine on the " +
      "servers' network. The provider can stay here: copy the files env and data/ca.crt from the folder of up.",
  );
}
