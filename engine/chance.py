"""Chance with no state: the same words always give the same number."""

import zlib


def chance(*words: object) -> float:
    """From 0 up to 1. A checksum is linear, and unstirred would tie one day's draw to the next."""
    value = zlib.crc32(" ".join(map(str, words)).encode(errors="replace"))
    for multiplier in (0x85EBCA6B, 0xC2B2AE35):
        value = (value ^ value >> 15) * multiplier % 2**32
    return value / 2**32
