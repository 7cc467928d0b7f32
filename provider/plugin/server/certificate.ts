import { generateKeyPairSync } from "node:crypto";
import { createSelfSignedCertificate, identityForHost, parsePrivateKey } from "sshpk";

const day = 24 * 60 * 60 * 1000;

/** A key and a self-signed certificate for one launch. The CLI trusts it because it comes in the handshake. */
export function createCertificate(): { key: Buffer; pem: Buffer; der: Buffer } {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const key = Buffer.from(privateKey.export({ type: "sec1", format: "pem" }));
  const certificate = createSelfSignedCertificate(identityForHost("localhost"), parsePrivateKey(key, "pem"), {
    // The clock may be stepped back while a fresh machine boots.
    validFrom: new Date(Date.now() - day),
    validUntil: new Date(Date.now() + 365 * day),
  });
  return { key, pem: certificate.toBuffer("pem"), der: certificate.toBuffer("x509") };
}
