"""Small files and ICC profiles, built from their parts."""

import io
import struct
import zlib

import numpy as np
from PIL import Image

Y, X = np.mgrid[:16, :32]
RAMP = np.dstack([X * 8, Y * 16, X // 8 % 2 * 200]).astype("u1")
D50 = (0.9642, 1.0, 0.8249)
PROPHOTO = ((0.7977, 0.2880, 0), (0.1352, 0.7119, 0), (0.0313, 0.0001, 0.8249))
# One colour, as ProPhoto RGB stores it and as sRGB does.
SKY_IN_PROPHOTO, SKY = (131, 141, 192), (117, 160, 210)


def flat(*values, dtype="u1"):
    return np.full((16, 32, len(values)), values, dtype).squeeze()


def encode(kind, pixels=RAMP, **options):
    out = io.BytesIO()
    Image.fromarray(pixels).save(out, kind, **options)
    return out.getvalue()


def chunk(name, data, spoil=0):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data) ^ spoil)


def png_with(chunks, pixels=RAMP):
    plain = encode("PNG", pixels)
    return plain[:33] + chunks + plain[33:]


def jpeg_with(*segments, pixels=RAMP, **options):
    """Each segment is a marker and its data."""
    plain = encode("JPEG", pixels, **options)
    added = b"".join(struct.pack(">BBH", 0xFF, marker, len(data) + 2) + data for marker, data in segments)
    return plain[:20] + added + plain[20:]


def fixed(*values):
    return b"".join(struct.pack(">i", round(value * 65536)) for value in values)


def icc(name, space, connection, tags, kind=b"mntr"):
    text = name.encode() + b"\0"
    description = b"desc" + struct.pack(">II", 0, len(text)) + text + bytes(78)
    tags = {b"desc": description, b"wtpt": b"XYZ \0\0\0\0" + fixed(*D50), **tags}
    table, body, start = struct.pack(">I", len(tags)), b"", 132 + 12 * len(tags)
    for signature, data in tags.items():
        table += signature + struct.pack(">II", start + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    head = struct.pack(">III", start + len(body), 0, 0x02400000) + kind + space + connection + bytes(12) + b"acsp"
    return (head.ljust(68, b"\0") + fixed(*D50)).ljust(128, b"\0") + table + body


def curve(gamma, table=False):
    values = np.linspace(0, 1, 1024) ** gamma * 65535 if table else [gamma * 256]
    return b"curv" + struct.pack(">II", 0, len(values)) + np.round(values).astype(">u2").tobytes()


def rgb_icc(primaries=PROPHOTO, gamma=1.8, table=False):
    tags = {name + b"XYZ": b"XYZ \0\0\0\0" + fixed(*xyz) for name, xyz in zip((b"r", b"g", b"b"), primaries)}
    tags |= {name + b"TRC": curve(gamma, table) for name in (b"r", b"g", b"b")}
    return icc("Wide RGB", b"RGB ", b"XYZ ", tags)


def gray_icc(gamma):
    return icc("Grey", b"GRAY", b"XYZ ", {b"kTRC": curve(gamma)})


def table_icc(space, corners):
    """A profile of lookup tables, with an L*a*b* colour for each corner of its channels, the last varying first."""
    inputs, ramp = len(space.strip()), bytes(range(256))
    grid = b"".join(bytes([round(light * 2.55), a + 128, b + 128]) for light, a, b in corners)
    head = b"mft1\0\0\0\0" + bytes([inputs, 3, 2, 0]) + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1)
    return icc("Tables", space, b"Lab ", {b"A2B0": head + ramp * inputs + grid + ramp * 3}, b"scnr")
