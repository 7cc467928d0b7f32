"""Makes credentials with the libraries that Ironic brings.

credentials.py hash                        prints the htpasswd form of the password on stdin
credentials.py certificate FOLDER ADDRESS  writes server.crt and server.key, under a CA that is made once
"""

import datetime
import ipaddress
import os
import sys
from pathlib import Path

import bcrypt
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

PEM = serialization.Encoding.PEM


def named(text):
    return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, text)])


CA = named("terraform-provider-ironic up")


def issue(file, subject, extensions, ca_key=None):
    """Writes a new key and its certificate. Without a CA's key, the certificate signs itself."""
    key = ec.generate_private_key(ec.SECP256R1())
    signer = ca_key or key
    builder = (
        x509.CertificateBuilder(CA, subject, key.public_key(), x509.random_serial_number())
        # A server that has never been installed may have a clock that is years behind.
        .not_valid_before(datetime.datetime(2000, 1, 1))
        .not_valid_after(datetime.datetime.now() + datetime.timedelta(days=3650))
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), critical=False)
    )
    for extension in extensions:
        builder = builder.add_extension(extension, critical=not isinstance(extension, x509.SubjectAlternativeName))
    pem = key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.with_suffix(".key").write_bytes(pem)
    file.write_bytes(builder.sign(signer, hashes.SHA256()).public_bytes(PEM))


def write_certificate(folder, address):
    if not (folder / "ca.crt").exists():
        # The sixth and seventh of these are the signing of certificates and of revocation lists.
        usage = x509.KeyUsage(False, False, False, False, False, True, True, False, False)
        issue(folder / "ca.crt", CA, [x509.BasicConstraints(ca=True, path_length=0), usage])
    ca_key = serialization.load_pem_private_key((folder / "ca.key").read_bytes(), password=None)
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))])
    issue(folder / "server.crt", named(address), [x509.BasicConstraints(ca=False, path_length=None), names], ca_key)


if __name__ == "__main__":
    os.umask(0o077)
    if sys.argv[1] == "hash":
        # Ironic checks the hash at every request, and a random password needs no stretching.
        print(bcrypt.hashpw(sys.stdin.buffer.read(), bcrypt.gensalt(4)).decode())
    else:
        write_certificate(Path(sys.argv[2]), sys.argv[3])
