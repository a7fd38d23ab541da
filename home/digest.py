"""A short name for some texts, which changes when they do."""

import zlib


def digest(*texts: str) -> str:
    data = "\0".join(texts).encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"  # hashlib would slow a turn
