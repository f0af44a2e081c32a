"""The certificate that our proxy shows to our browser.

Chromium cannot be given a file of authorities. So TLS ends at the proxy, which checks the site's certificate exactly as
the HTTP client does, and the browser accepts whatever the proxy shows.
"""

import ssl
import tempfile
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path


@cache
def proxy_tls() -> ssl.SSLContext:
    """Its key is made for this process, and nothing else trusts it."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=WebMorph")
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
    certificate = unsigned.not_valid_before(now).not_valid_after(now + timedelta(days=365)).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.TemporaryDirectory() as folder:  # The ssl module loads keys from files alone.
        (chain := Path(folder, "proxy.pem")).write_bytes(private + certificate.public_bytes(pem))
        context.load_cert_chain(chain)
    return context
