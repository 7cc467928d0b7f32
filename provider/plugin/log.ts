const levels = ["trace", "debug", "info", "warn", "error"] as const;
type Level = (typeof levels)[number];

export type Log = Record<Level, (message: string, fields?: Record<string, unknown>) => void>;

/** Writes the JSON lines that the CLI merges into its own log. Silent unless the user asked for logs. */
export function createLog(env: NodeJS.ProcessEnv, write: (line: string) => void, redact = (text: string) => text): Log {
  const wanted = (env.TF_LOG_PROVIDER || env.TF_LOG || "off").toLowerCase();
  // Like the CLI, take any other word (such as "json" or "1") for "trace".
  const lowest = wanted === "off" ? levels.length : levels.indexOf(wanted as Level);
  const at = (level: Level): Log[Level] => {
    if (levels.indexOf(level) < lowest) return () => {};
    return (message, fields) => {
      // The CLI insists on six fraction digits.
      const timestamp = new Date().toISOString().replace("Z", "000Z");
      const line = { ...fields, "@level": level, "@message": message, "@timestamp": timestamp };
      write(`${JSON.stringify(line, (_key, value: unknown) => (typeof value === "string" ? redact(value) : value))}\n`);
    };
  };
  return { trace: at("trace"), debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
