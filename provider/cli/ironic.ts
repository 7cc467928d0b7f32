import { IronicError, NodeError, NodeNotFoundError } from "../../lib/ironic/model";
import { Connection } from "../connection";
import { createLog, DiagnosticError } from "../plugin";
import type { Settings } from "../settings";
import { CommandError, UsageError } from "./command";
import { printableLines } from "./terminal";

export const quiet = createLog({}, () => {});

/** A person is waiting, so Ironic gets this many seconds where the provider would give it a minute. */
const PATIENCE = 3;

/** Connects as the provider would, for the length of `work`. Ironic's errors end the command with their text. */
export async function withIronic<T>(settings: Settings, work: (connection: Connection) => Promise<T>): Promise<T> {
  const connection = new Connection(
    { ...settings, timeout: settings.timeout ?? PATIENCE, restore: null, plugin: null, plugin_config: null },
    quiet,
  );
  try {
    const { engine } = connection;
    return await work(connection).finally(() => engine.close());
  } catch (error) {
    if (!(error instanceof IronicError || error instanceof DiagnosticError)) throw error;
    const isAboutNode = error instanceof NodeError || error instanceof NodeNotFoundError;
    const pointer = isAboutNode ? "" : '\n"terraform-provider-ironic doctor" takes the same options, and says more.';
    throw new CommandError(printableLines(error.message) + pointer);
  }
}

/** A node's name or UUID from a command line. Dots and slashes would lead to another path of the API. */
export function nodeArgument(ident: string): string {
  if (/^\.{0,2}$|\//.test(ident)) throw new UsageError("A node is given by its name or UUID.");
  return ident;
}
