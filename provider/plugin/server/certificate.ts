import { generateKeyPairSync, sign } from "node:crypto";
import * as asn1 from "asn1js";

// Loading @peculiar/x509 for this would take three times as long, at each start of the provider.

const DAY = 24 * 60 * 60 * 1000;
const HOST = "localhost";

const COMMON_NAME = "2.5.4.3";
const BASIC_CONSTRAINTS = "2.5.29.19";
const SUBJECT_ALT_NAME = "2.5.29.17";
const ECDSA_WITH_SHA256 = "1.2.840.10045.4.3.2";

const sequence = (...value: asn1.BaseBlock[]) => new asn1.Sequence({ value });
const identifier = (value: string) => new asn1.ObjectIdentifier({ value });
const tag = (tagNumber: number) => ({ tagClass: 3, tagNumber });
const tagged = (tagNumber: number, inner: asn1.BaseBlock) =>
  new asn1.Constructed({ idBlock: tag(tagNumber), value: [inner] });
const extension = (id: string, value: asn1.BaseBlock) =>
  sequence(identifier(id), new asn1.OctetString({ valueHex: value.toBER() }));

/** A key and a self-signed certificate for one launch. The CLI trusts it because it comes in the handshake. */
export function createCertificate(): { key: Buffer; pem: Buffer; der: Buffer } {
  const { privateKey, publicKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const algorithm = sequence(identifier(ECDSA_WITH_SHA256));
  const content = toBeSigned(algorithm, publicKey.export({ type: "spki", format: "der" }));
  const signature = sign("sha256", Buffer.from(content.toBER()), privateKey);
  const der = Buffer.from(sequence(content, algorithm, new asn1.BitString({ valueHex: signature })).toBER());
  const lines = der.toString("base64").replace(/.{1,64}/g, "$&\n");
  return {
    key: Buffer.from(privateKey.export({ type: "sec1", format: "pem" })),
    pem: Buffer.from(`-----BEGIN CERTIFICATE-----\n${lines}-----END CERTIFICATE-----\n`),
    der,
  };
}

function toBeSigned(algorithm: asn1.Sequence, publicKey: Buffer): asn1.Sequence {
  const version3 = tagged(0, new asn1.Integer({ value: 2 }));
  const serialNumber = new asn1.Integer({ value: 1 });
  const commonName = sequence(identifier(COMMON_NAME), new asn1.PrintableString({ value: HOST }));
  const name = sequence(new asn1.Set({ value: [commonName] }));
  // The clock may be stepped back while a fresh machine boots.
  const validity = sequence(daysFromNow(-1), daysFromNow(365));
  const isAuthority = extension(BASIC_CONSTRAINTS, sequence(new asn1.Boolean({ value: true })));
  const dnsName = new asn1.Primitive({ idBlock: tag(2), valueHex: Buffer.from(HOST) });
  const extensions = tagged(3, sequence(isAuthority, extension(SUBJECT_ALT_NAME, sequence(dnsName))));
  return sequence(version3, serialNumber, algorithm, name, validity, name, asn1.fromBER(publicKey).result, extensions);
}

/** A UTCTime has two digits for the year, which reach to 2049. */
function daysFromNow(days: number): asn1.UTCTime {
  const valueDate = new Date(Date.now() + days * DAY);
  valueDate.setUTCMilliseconds(0);
  return valueDate.getUTCFullYear() < 2050 ? new asn1.UTCTime({ valueDate }) : new asn1.GeneralizedTime({ valueDate });
}
