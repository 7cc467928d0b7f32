import * as z from "zod";
import {
  type Call,
  type ConnectionOptions,
  FEATURES,
  isApiError,
  Session,
  type Versions,
} from "../../../lib/ironic/api";
import { IronicError } from "../../../lib/ironic/model";
import { DiagnosticError } from "../../plugin";
import { connectionOptions, type Settings } from "../../settings";
import { failed, type Finding, type Findings, ok, skipped, warning } from "./check";
import { checkConductors, checkDrivers, type Get } from "./conductors";
import { diagnose, explain } from "./diagnosis";

export const DEFAULT_SECONDS = 10;

/** Connects once, as the provider would, and goes as far as the server lets it. */
export async function checkServer(settings: Settings, env: NodeJS.ProcessEnv): Promise<Findings> {
  let options: ConnectionOptions;
  let session: Session;
  try {
    options = connectionOptions(settings, env);
    session = new Session({ ...options, timeoutSeconds: 0 });
  } catch (error) {
    if (!(error instanceof DiagnosticError || error instanceof IronicError)) throw error;
    const fix = "The provider block is not read here. Give its arguments as options, such as --url: see --help.";
    return { settings: failed(error.message, fix) };
  }
  try {
    return await examine(session, options, settings.timeout || DEFAULT_SECONDS);
  } finally {
    await session.close();
  }
}

async function examine(session: Session, options: ConnectionOptions, seconds: number): Promise<Findings> {
  const deadline = () => AbortSignal.timeout(Math.min(Math.ceil(seconds * 1000), 2 ** 31 - 1));
  const get: Get = (path, schema, query?: Call["query"]) =>
    session.request({ method: "GET", path, query, signal: deadline(), retry: false }, schema);
  const strategy = options.auth?.strategy ?? "noauth";
  const settings = ok(`${options.url ?? "The URL in Keystone's catalog"}, with ${strategy}`);

  let url: URL | undefined;
  let versions: Versions;
  const reached = () => url && { reachability: ok(`${url.origin} answers.`), tls: checkTls(url, options) };
  try {
    url = new URL(await session.endpoint(deadline()));
    versions = await session.versions(deadline());
  } catch (error) {
    const [name, finding] = diagnose(error, options);
    return { settings, ...(name !== "reachability" && reached()), [name]: finding };
  }

  const findings: Findings = { settings, ...reached(), api_version: checkVersion(versions) };
  try {
    await get("/nodes", z.object({ nodes: z.array(z.unknown()) }), { limit: 1, fields: "uuid" });
  } catch (error) {
    const [name, finding] = diagnose(error, options);
    return { ...findings, [name]: finding };
  }
  const attempt = (check: (get: Get) => Promise<Finding>) =>
    check(get).catch((error: unknown) =>
      isApiError(error, "forbidden")
        ? skipped("These credentials may not list them. The provider works without.")
        : failed(explain(error), "Read the log of Ironic's API."),
    );
  const [conductors, drivers] = await Promise.all([attempt(checkConductors), attempt(checkDrivers)]);
  const credentials = ok(strategy === "noauth" ? "Ironic asks for none." : `Ironic lists nodes with ${strategy}.`);
  // Without a conductor there are no drivers, and that is one fault.
  return { ...findings, credentials, conductors, ...(conductors.status !== "failed" && { drivers }) };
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
  const finding = ok(`The server offers 1.${newest}, and the provider sends 1.${current}.`, {
    details: [`Available: ${has.join(", ")}`, ...(lacks.length > 0 ? [`Not available: ${lacks.join(", ")}`] : [])],
    data: { server: `1.${newest}`, used: `1.${current}`, features },
  });
  if (newest >= FEATURES["config drives"]) return finding;
  return { ...finding, status: "warning", fix: "Upgrade Ironic. At this version a deployment cannot carry user data." };
}
