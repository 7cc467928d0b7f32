/* eslint-disable @typescript-eslint/no-require-imports -- A command's libraries load only when it runs. */
import { InvalidInputError } from "../../lib/problem";
import { version } from "../../package.json";
import { type Command, CommandError, UsageError } from "./command";

const PROGRAM = "terraform-provider-ironic";

const commands: Record<string, { summary: string; load: () => Command }> = {
  install: {
    summary: "Put the provider where Terraform and OpenTofu find it",
    load: () => (require("./install") as typeof import("./install")).install,
  },
  discover: {
    summary: "Find Redfish BMCs, and print a rack sheet of their machines",
    load: () => (require("./discover") as typeof import("./discover")).discover,
  },
  generate: {
    summary: "Print a configuration for an inventory file, or for a running Ironic",
    load: () => (require("./generate") as typeof import("./generate")).generate,
  },
  review: {
    summary: "List the machines that a saved plan erases or reboots, and fail past a limit",
    load: () => (require("./review") as typeof import("./review")).review,
  },
  status: {
    summary: "Show what the fleet is doing, or one machine in depth",
    load: () => (require("./status") as typeof import("./status")).status,
  },
  node: {
    summary: "Reboot a machine in its turn, or return one that was left to the pool",
    load: () => (require("./node") as typeof import("./node")).node,
  },
  up: {
    summary: "Run an Ironic of your own, for real servers or virtual ones",
    load: () => (require("./up") as typeof import("./up")).up,
  },
  doctor: {
    summary: "Check the connection to Ironic and the installation, and say how to fix them",
    load: () => (require("./doctor") as typeof import("./doctor")).doctor,
  },
};

const help = `Usage: ${PROGRAM} COMMAND [OPTIONS]

This is a plugin, which Terraform and OpenTofu start by themselves. It also has commands of its own:

${Object.entries(commands)
  .map(([name, { summary }]) => `  ${name.padEnd(10)} ${summary}`)
  .join("\n")}

Options:
  -h, --help     Show this help, or after a command, that command's
  -v, --version  Show the version`;

/** Runs a command line, and returns the exit status: 0 for success, 1 for failure, 2 for wrong usage. */
export async function runCli([name, ...args]: string[]): Promise<number> {
  if (name === "help" && args[0]) return runCli([args[0], "--help"]);
  if (name === "help" || name === "--help" || name === "-h") return print(help);
  if (name === "version" || name === "--version" || name === "-v") return print(`${PROGRAM} ${version}`);
  if (name === undefined || !Object.hasOwn(commands, name)) {
    if (name !== undefined) console.error(`Unknown ${name.startsWith("-") ? "option" : "command"} "${name}".\n`);
    console.error(help);
    return 2;
  }

  return runCommand(name, commands[name]!.load(), args);
}

async function runCommand(name: string, command: Command, args: string[]): Promise<number> {
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (options.includes("--help") || options.includes("-h")) return print(command.help);
  if (options.includes("--version")) return print(`${PROGRAM} ${version}`);
  try {
    return (await command.run(args)) ?? 0;
  } catch (error) {
    const { message, code, syscall, stack } = error as NodeJS.ErrnoException;
    if (error instanceof UsageError || String(code).startsWith("ERR_PARSE_ARGS_")) {
      console.error(`${message}\nRun "${PROGRAM} ${name} --help" for its options.`);
      return 2;
    }
    // A command that Ctrl-C has stopped has nothing to add.
    if ((error as Error).name === "AbortError") return 130;
    // Anything but a refusal or the system's complaint is a fault of ours, and its stack belongs in the report.
    const isRefusal = error instanceof CommandError || error instanceof InvalidInputError;
    console.error(isRefusal || syscall ? message : (stack ?? String(error)));
    return 1;
  }
}

function print(text: string): 0 {
  console.log(text);
  return 0;
}
