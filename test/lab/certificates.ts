import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ensurePrograms } from "../../server/host";
import type { ClientTls } from "../../server/http";

/** Paths of PEM files. */
export interface Certificates {
  ca: string;
  serverCert: string;
  serverKey: string;
  clientCert: string;
  clientKey: string;
}

/** Makes a private CA, with a certificate for a loopback server and one for a client. */
export function makeCertificates(folder: string): Certificates {
  ensurePrograms({ openssl: "openssl" });
  const issue = (name: string, ...extensions: string[]) => {
    const [cert, key] = [join(folder, `${name}.crt`), join(folder, `${name}.key`)] as const;
    const args = [
      ..."req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30".split(" "),
      ...["-subj", `/CN=lab-${name}`, "-out", cert, "-keyout", key],
      ...(name === "ca" ? [] : ["-CA", "ca.crt", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE"]),
      ...extensions.flatMap((extension) => ["-addext", extension]),
    ];
    execFileSync("openssl", args, { cwd: folder, stdio: "pipe" });
    return [cert, key] as const;
  };
  const [ca] = issue("ca", "keyUsage=critical,keyCertSign");
  const [serverCert, serverKey] = issue("server", "subjectAltName=IP:127.0.0.1,IP:::1,DNS:localhost,DNS:lab.localhost");
  const [clientCert, clientKey] = issue("client", "extendedKeyUsage=clientAuth");
  return { ca, serverCert, serverKey, clientCert, clientKey };
}

export function clientTls(files: Certificates | undefined): ClientTls | undefined {
  const read = (path: string) => readFileSync(path, "utf8");
  return files && { ca: read(files.ca), cert: read(files.clientCert), key: read(files.clientKey) };
}
