"""The smallest .sas7bdat that holds numbers, since no library writes the format."""

import struct

MAGIC = bytes(12) + bytes.fromhex("c2ea8160b31411cfbd92080009c7318c181f1011")
HEADER_BYTES, PAGE_BYTES = 1024, 4096


def block(size, *fields):
    content = bytearray(size)
    for offset, layout, *values in fields:
        struct.pack_into("<" + layout, content, offset, *values)
    return bytes(content)


def sas7bdat(names, rows):
    """32-bit and little-endian: a page that describes the columns, and a page of rows."""
    count = len(names)
    text = bytes(32) + b"".join(name.encode().ljust(8) for name in names)

    def by_column(signature, width, entry):
        entries = [(12 + width * at, *entry(at)) for at in range(count)]
        return block(20 + width * count, (0, "IH", signature, 8 + width * count), *entries)

    parts = [
        block(480, (0, "I", 0xF7F7F7F7), (20, "II", 8 * count, len(rows)), (60, "I", len(rows))),
        block(12, (0, "II", 0xF6F6F6F6, count)),
        block(12 + len(text), (0, "I", 0xFFFFFFFD), (4, f"{len(text)}s", text), (4, "H", len(text))),
        by_column(0xFFFFFFFF, 8, lambda at: ("HHH", 0, 32 + 8 * at, len(names[at]))),
        by_column(0xFFFFFFFC, 12, lambda at: ("IIHB", 8 * at, 8, 0, 1)),
        *[block(52, (0, "I", 0xFFFFFBFE))] * count,
    ]
    fields, offset = [(16, "HHH", 0, len(parts), len(parts))], 512
    for at, part in enumerate(parts):
        fields += [(24 + 12 * at, "II", offset, len(part)), (offset, f"{len(part)}s", part)]
        offset += len(part)
    cells = [cell for row in rows for cell in row]
    return (
        block(
            HEADER_BYTES,
            (0, "32s", MAGIC),
            (37, "B", 1),
            (70, "B", 20),
            (196, "III", HEADER_BYTES, PAGE_BYTES, 2),
            (216, "8s", b"9.0401M0"),
        )
        + block(PAGE_BYTES, *fields)
        + block(PAGE_BYTES, (16, "HH", 0x100, len(rows)), (24, f"{len(cells)}d", *cells))
    )
