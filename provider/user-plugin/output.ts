import { PluginError } from "../../lib/ironic/model";

const PRINTERS = ["log", "info", "debug", "table", "dir"] as const;

let printed = false;

/** Standard output belongs to the CLI's protocol. From now on, printing to it is only noted. */
export function closeOutput(): void {
  const note = () => (printed = true);
  process.stdout.write = note;
  // Under Bun the console does not go through `process.stdout`.
  for (const name of PRINTERS) console[name] = note;
}

/** The text is not repeated, since it may hold a secret. */
export function refuseIfPrinted(): void {
  if (!printed) return;
  throw new PluginError(
    "The plugin printed to standard output, which belongs to the CLI's protocol. Use the log that it is given.",
  );
}

/** The same object, whose methods refuse to start once the plugin has printed. A call that is under way may finish. */
export function unlessPrinted<T extends object>(methods: T): T {
  refuseIfPrinted();
  return new Proxy(methods, {
    get(target, name) {
      const method: unknown = Reflect.get(target, name);
      if (typeof method !== "function") return method;
      return (...args: unknown[]): unknown => {
        refuseIfPrinted();
        return method.apply(target, args);
      };
    },
  });
}
