import { getOrMake } from "../lib/cache";

/** Gives each provider block its own value, for what the calls of one run of the CLI tell each other. */
export function perConnection<T, Connection extends object = object>(create: (connection: Connection) => T) {
  const values = new WeakMap<Connection, T>();
  return (connection: Connection): T => getOrMake(values, connection, () => create(connection));
}
