import sshpk from "sshpk";

/** A new key pair, as OpenSSH writes it. */
export function sshKeyPair(comment: string, type: "ed25519" | "ecdsa" = "ed25519") {
  const key = sshpk.generatePrivateKey(type as "ed25519");
  key.comment = comment;
  return { secret: key.toString("openssh"), key: key.toPublic().toString("ssh") };
}
