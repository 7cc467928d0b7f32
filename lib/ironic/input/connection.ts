import * as z from "zod";
import { expecting, parseInput } from "../../input";
import { isObject } from "../../json";
import type { TlsOptions } from "../api";
import { callback, flag, jsonMap, object, seconds, type Shape, text, wanting } from "../model";
import type { IronicOptions } from "../options";

// Node's TLS takes a file's bytes as well as its text.
const pem = z.custom((value) => typeof value === "string" || Buffer.isBuffer(value), wanting("PEM text"));

const tls = object({
  caCert: pem.optional(),
  clientCert: pem.optional(),
  clientKey: pem.optional(),
  insecure: flag.optional(),
} satisfies Shape<TlsOptions>);

const scope = jsonMap.optional();
const credentials = z.discriminatedUnion(
  "method",
  [
    z.strictObject({ method: z.literal("password"), user: jsonMap, password: text, scope }),
    z.strictObject({ method: z.literal("application_credential"), credential: jsonMap, secret: text }),
    z.strictObject({ method: z.literal("token"), token: text, scope }),
  ],
  'Use an object whose method is "password", "application_credential" or "token".',
);

const auth = z.discriminatedUnion(
  "strategy",
  [
    z.strictObject({ strategy: z.literal("noauth") }),
    z.strictObject({ strategy: z.literal("http_basic"), username: text, password: text }),
    z.strictObject({
      strategy: z.literal("keystone"),
      authUrl: text,
      credentials,
      region: text.optional(),
      interface: text.optional(),
    }),
  ],
  'Use an object whose strategy is "noauth", "http_basic" or "keystone".',
);

const connection = object({
  url: text.optional(),
  auth: auth.optional(),
  tls: tls.optional(),
  microversion: z.string(expecting('text such as "1.82"')).optional(),
  timeoutSeconds: seconds.optional(),
  log: callback().optional(),
  plugin: z.custom(isObject, wanting("an object")).optional(),
  pluginConfig: z.record(z.string(), text, wanting("an object")).optional(),
  // The engine checks its methods, for the provider too.
  backend: z.custom(isObject, wanting("an object")).optional(),
} satisfies Shape<IronicOptions>);

export function checkedConnection(options: IronicOptions): IronicOptions {
  return { ...options, timeoutSeconds: parseInput(connection, options).timeoutSeconds };
}
