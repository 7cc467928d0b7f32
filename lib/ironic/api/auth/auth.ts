import { type AuthContext, type Authenticator, basicToken } from "./authenticator";
import { Keystone, type KeystoneOptions } from "./keystone";

export type AuthOptions =
  | { strategy: "noauth" }
  | { strategy: "http_basic"; username: string; password: string }
  | ({ strategy: "keystone" } & KeystoneOptions);

export function authenticator(options: AuthOptions, context: AuthContext): Authenticator {
  switch (options.strategy) {
    case "noauth":
      return { headers: () => Promise.resolve({}) };
    case "http_basic": {
      const pair = basicToken(options.username, options.password);
      context.secrets.add(options.password);
      context.secrets.add(pair);
      return { headers: () => Promise.resolve({ authorization: `Basic ${pair}` }) };
    }
    case "keystone":
      return new Keystone(options, context);
  }
}
