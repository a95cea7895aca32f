"""SHA-256 from Python's own module, as `random` takes its hash. `hashlib` would load OpenSSL at every start."""

try:
    from _sha256 import sha256 as _new
except ImportError:
    try:
        from _sha2 import sha256 as _new  # its name since Python 3.12
    except ImportError:  # a build may leave it out
        from hashlib import sha256 as _new


def sha256(data: bytes) -> bytes:
    return bytes(_new(data).digest())
