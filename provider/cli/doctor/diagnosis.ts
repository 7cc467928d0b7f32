import {
  ApiError,
  AuthError,
  ConnectionError,
  type ConnectionOptions,
  isApiError,
  SettingsError,
  VersionError,
} from "../../../lib/ironic/api";
import { IronicError } from "../../../lib/ironic/model";
import { type CheckName, failed, type Finding } from "./check";

/** By error code: the check that it fails, and the fix. The first that fits is taken. */
const CONNECTION_FAULTS: readonly (readonly [RegExp, CheckName, string])[] = [
  [
    /ECONNREFUSED/,
    "reachability",
    "Nothing listens there. Check the port (Ironic's is usually 6385), and that the service runs.",
  ],
  [/ENOTFOUND|EAI_/, "reachability", "The host name does not resolve. Check its spelling and your DNS."],
  [/ALTNAME/, "tls", "Use a host name or address that the server's certificate lists."],
  [/CERT_(HAS_EXPIRED|NOT_YET_VALID)/, "tls", "Renew the server's certificate, or correct this machine's clock."],
  [
    /ALERT_(CERTIFICATE_REQUIRED|UNKNOWN_CA|BAD_CERT)/,
    "tls",
    "Set client_cert and client_key to a pair that the server trusts.",
  ],
  [/WRONG_VERSION|PACKET_LENGTH|EPROTO/, "tls", "This port does not speak TLS. Use http://, or the port that does."],
  [
    /SELF_SIGNED|UNABLE_TO_|CERT_/,
    "tls",
    "Set ca_cert (here --ca-cert) to the CA that signed the server's certificate.",
  ],
  [/SSL|TLS/, "tls", "Check ca_cert, client_cert and client_key, and the server's TLS settings."],
  [
    /ECONNRESET|EPIPE|UND_ERR_SOCKET|^HPE_/,
    "reachability",
    "The server hung up. Check http:// against https://, the port, and whether it wants client_cert.",
  ],
];
const NO_ROUTE = "Check the address, the route, firewalls and HTTPS_PROXY. For a slow server, raise --timeout.";

const CREDENTIALS: Readonly<Record<string, string>> = {
  noauth:
    "Ironic wants credentials. Set IRONIC_HTTP_BASIC_USERNAME and IRONIC_HTTP_BASIC_PASSWORD, " +
    "or for Keystone, cloud or the OS_* variables.",
  http_basic:
    "Correct the user name and the password: ironic_username and ironic_password in the provider block, " +
    "IRONIC_HTTP_BASIC_USERNAME and IRONIC_HTTP_BASIC_PASSWORD here.",
  keystone: "Check the cloud or the OS_* variables, and that this Ironic uses that Keystone.",
};

/** What went wrong, without the advice that the library adds for the provider. Throws what is not Ironic's doing. */
export function explain(error: unknown): string {
  if ((error as Error).name === "TimeoutError") return "No answer came in time.";
  if (!(error instanceof IronicError)) throw error;
  return error.message.split("\n")[0] ?? "";
}

/** The check that this error fails, and how. */
export function diagnose(error: unknown, { auth }: ConnectionOptions): [CheckName, Finding] {
  const fails = (name: CheckName, fix: string): [CheckName, Finding] => [name, failed(explain(error), fix)];
  const credentials = CREDENTIALS[auth?.strategy ?? "noauth"] ?? "";
  if (error instanceof ConnectionError) {
    const [, name = "reachability", fix = NO_ROUTE] = CONNECTION_FAULTS.find(([code]) => code.test(error.code)) ?? [];
    return fails(name, fix);
  }
  if (error instanceof SettingsError) return fails("settings", "Correct that setting: see --help.");
  if (error instanceof AuthError)
    return fails("credentials", error.message.split("\n").slice(1).join("\n") || credentials);
  if (error instanceof VersionError) {
    const pinned = error.message.includes("microversion");
    return fails(
      "api_version",
      pinned ? "Unset microversion and IRONIC_MICROVERSION." : "Upgrade Ironic to 12.1 (Stein) or later.",
    );
  }
  if (isApiError(error, "unauthorized")) return fails("credentials", credentials);
  if (isApiError(error, "forbidden")) return fails("credentials", "Use credentials with a role that may list nodes.");
  if (error instanceof ApiError && error.status >= 500) {
    return fails("reachability", "Ironic is starting, or is down behind its proxy. Read its log and its database's.");
  }
  if (!(error instanceof IronicError)) return fails("reachability", NO_ROUTE);
  return fails("reachability", "Set url to Ironic's API itself, such as http://HOST:6385.");
}
