export type AuthOptions = { strategy: "noauth" } | { strategy: "http_basic"; username: string; password: string };

export interface Authenticator {
  /** The headers that authenticate one request. */
  headers(signal?: AbortSignal): Promise<Record<string, string>>;
}

export function authenticator(options: AuthOptions): Authenticator {
  switch (options.strategy) {
    case "noauth":
      return { headers: () => Promise.resolve({}) };
    case "http_basic": {
      const authorization = `Basic ${Buffer.from(`${options.username}:${options.password}`).toString("base64")}`;
      return { headers: () => Promise.resolve({ authorization }) };
    }
  }
}
