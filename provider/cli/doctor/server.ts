import * as z from "zod";
import {
  FEATURES,
  IronicClient,
  isApiError,
  orHidden,
  type CallOptions,
  type ConnectionOptions,
  type Versions,
} from "../../../lib/ironic/api";
import {
  can,
  CAPABILITIES,
  firstReleaseThatCan,
  IronicError,
  releaseOf,
  type BmcSettings,
} from "../../../lib/ironic/model";
import { keysOf } from "../../../lib/json";

import { connectionOptions } from "../../../lib/ironic/cloud";
import type { Settings } from "../../settings";
import { failed, ok, skipped, warning, type Finding, type Findings } from "./check";
import { checkBmc, checkConductors, checkDrivers } from "./conductors";
import { diagnose, explain } from "./diagnosis";
import { checkNode } from "./node";
import { checkScope } from "./scope";

export const DEFAULT_SECONDS = 10;

/** The machine that a first deployment is meant for. */
export interface Target {
  bmc?: BmcSettings | undefined;
  node?: string | undefined;
}

/** Gives each request its own deadline, and no second try. */
type Once = () => CallOptions;

/** Connects once, as the provider would, and goes as far as the server lets it. */
export async function checkServer(settings: Settings, env: NodeJS.ProcessEnv, target: Target): Promise<Findings> {
  let options: ConnectionOptions;
  let client: IronicClient;
  try {
    options = connectionOptions(settings, env);
    client = new IronicClient({ ...options, timeoutSeconds: 0 });
  } catch (error) {
    if (!(error instanceof IronicError)) throw error;
    const fix = "The provider block is not read here. Give its arguments as options, such as --url: see --help.";
    return { settings: failed(error.message, fix) };
  }
  const milliseconds = Math.min(Math.ceil((settings.timeout || DEFAULT_SECONDS) * 1000), 2 ** 31 - 1);
  const once: Once = () => ({ signal: AbortSignal.timeout(milliseconds), retry: false });
  try {
    const connection = await checkConnection(client, options, once);
    if (connection.credentials?.status !== "ok") return connection;
    return { ...connection, ...(await checkSite(client, target, once)) };
  } finally {
    await client.session.close();
  }
}

async function checkConnection({ session }: IronicClient, options: ConnectionOptions, once: Once): Promise<Findings> {
  const strategy = options.auth?.strategy ?? "noauth";
  const settings = ok(`${options.url ?? "The URL in Keystone's catalog"}, with ${strategy}`);

  let url: URL | undefined;
  let versions: Versions;
  const reached = () => url && { reachability: ok(`${url.origin} answers.`), tls: checkTls(url, options) };
  try {
    url = new URL(await session.endpoint(once().signal));
    versions = await session.versions(once().signal);
  } catch (error) {
    const [name, finding] = diagnose(error, options);
    return { settings, ...(name !== "reachability" && reached()), [name]: finding };
  }

  const token = await session.scope();
  const scope = token ? checkScope(token, await session.roles()) : skipped("Only Keystone's tokens have one.");
  const findings: Findings = { settings, ...reached(), api_version: checkVersion(versions), scope };
  try {
    const query = { limit: 1, fields: "uuid" };
    await session.request(
      { method: "GET", path: "/nodes", query, ...once() },
      z.object({ nodes: z.array(z.unknown()) }),
    );
  } catch (error) {
    // Ironic refuses a token of the wrong scope, and that is one fault.
    if (scope.status === "failed") return findings;
    const [name, finding] = diagnose(error, options);
    return { ...findings, [name]: finding };
  }
  const credentials = ok(strategy === "noauth" ? "Ironic asks for none." : `Ironic lists nodes with ${strategy}.`);
  return { ...findings, credentials };
}

const HIDDEN = skipped("These credentials may not list them. The provider works without.");

function findingOf(error: unknown): Finding {
  return isApiError(error, "forbidden") ? HIDDEN : failed(explain(error), "Read the log of Ironic's API.");
}

/** What Ironic has to work with. */
async function checkSite(client: IronicClient, { bmc, node }: Target, once: Once): Promise<Findings> {
  let drivers;
  try {
    drivers = await orHidden(client.drivers(once()));
  } catch (error) {
    return { drivers: findingOf(error) };
  }
  const conductors = await checkConductors(client, drivers ?? [], once()).catch(findingOf);
  // Without a conductor there are no drivers and no validation, and that is one fault.
  if (conductors.status === "failed") return { conductors };
  return {
    conductors,
    drivers: drivers ? checkDrivers(drivers) : HIDDEN,
    ...(bmc && { bmc: checkBmc(bmc, drivers) }),
    ...(node && { node: await checkNode(client, node, once).catch(findingOf) }),
  };
}

function checkTls({ protocol, hostname }: URL, { tls, auth }: ConnectionOptions): Finding {
  if (protocol === "https:") {
    if (!tls?.insecure) return ok("The server's certificate is trusted.");
    return warning("The server's certificate is not checked.", "Replace insecure with ca_cert.");
  }
  const exposed = auth && auth.strategy !== "noauth" && !/^(127(\.\d+){3}|localhost|\[::1\])$/.test(hostname);
  if (!exposed) return skipped("The URL is plain HTTP.");
  return warning("The credentials cross the network unencrypted.", "Serve Ironic over TLS, and use an https:// URL.");
}

function checkVersion({ current, newest }: Versions): Finding {
  const features = Object.entries(FEATURES).map(([name, minor]) => ({
    name,
    needs: `1.${minor}`,
    available: minor <= newest,
  }));
  const has = features.filter(({ available }) => available).map(({ name }) => name);
  const lacks = features.filter(({ available }) => !available).map(({ name, needs }) => `${name} (${needs})`);
  const capabilities = keysOf(CAPABILITIES).map((name) => ({
    name,
    needs: firstReleaseThatCan(name),
    available: can(newest, name),
  }));
  const cannot = capabilities
    .filter(({ available }) => !available)
    .map(({ name, needs }) => `It cannot ${name}. That needs ${needs}.`);
  const finding = ok(`The server offers 1.${newest}, and the provider sends 1.${current}.`, {
    details: [
      `OpenStack release: ${releaseOf(newest)}`,
      `Available: ${has.join(", ")}`,
      ...(lacks.length > 0 ? [`Not available: ${lacks.join(", ")}`] : []),
      ...cannot,
    ],
    data: { server: `1.${newest}`, used: `1.${current}`, release: releaseOf(newest), features, capabilities },
  });
  if (newest >= FEATURES["config drives"]) return finding;
  return { ...finding, status: "warning", fix: "Upgrade Ironic. At this version a deployment cannot carry user data." };
}
