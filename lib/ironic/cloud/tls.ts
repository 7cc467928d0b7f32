import { createPrivateKey, X509Certificate } from "node:crypto";
import { parseBoolean } from "../../input";
import { SettingsError, type Environment, type TlsOptions } from "../api";
import { expandHome, readTextFile, type Profile } from "./profile";

/** Reads and checks the certificates now: during a handshake, a bad one gives an error that names nothing. */
export function tlsOf({ values }: Profile, env: Environment): TlsOptions {
  // openstacksdk hands "verify" to Python's requests, which takes the path of a CA bundle there.
  const bundle = /[/.]/.test(values.verify ?? "") ? values.verify : undefined;
  const trusted = values.cacert ?? bundle;
  const caCert = trusted && pem(trusted, "CA certificate", env);
  if (caCert) certificate(caCert, "CA certificate");
  const insecure = flag("insecure", values.insecure) ?? (!bundle && flag("verify", values.verify) === false);
  if (!values.cert) {
    if (values.key) throw new SettingsError("A client key is set without its client certificate.");
    return { caCert, insecure };
  }
  const clientCert = pem(values.cert, "client certificate", env);
  // One file may hold both.
  const clientKey = values.key ? pem(values.key, "client key", env) : clientCert;
  if (!certificate(clientCert, "client certificate").checkPrivateKey(privateKey(clientKey))) {
    throw new SettingsError("The client key does not belong to the client certificate.");
  }
  return { caCert, clientCert, clientKey, insecure };
}

function pem(textOrPath: string, what: string, env: Environment): string {
  const shown = what === "client key" || textOrPath.length > 200 ? "" : ` ${textOrPath}`;
  const text = textOrPath.includes("-----BEGIN")
    ? textOrPath
    : readTextFile(expandHome(textOrPath, env), `the ${what}${shown} (give PEM text or a path)`);
  // Heredocs indent it.
  return text.replace(/^[ \t]+|\r/gm, "");
}

function certificate(text: string, what: string): X509Certificate {
  try {
    return new X509Certificate(text);
  } catch {
    throw new SettingsError(`The ${what} is not a certificate in PEM form ("-----BEGIN CERTIFICATE-----").`);
  }
}

function privateKey(text: string) {
  if (text.includes("ENCRYPTED")) throw new SettingsError("The client key has a passphrase. Give it decrypted.");
  try {
    return createPrivateKey(text);
  } catch {
    throw new SettingsError("The client certificate needs its private key, in PEM form.");
  }
}

function flag(name: string, text: string | undefined): boolean | undefined {
  if (text === undefined || parseBoolean(text) !== undefined) return parseBoolean(text);
  throw new SettingsError(`${name} is ${JSON.stringify(text)}. Use true or false.`);
}
