"""Writing small LevelDB databases, from the format's description."""

import cramjam


def crc(data):
    value = 0xFFFFFFFF
    for byte in data:
        value ^= byte
        for _ in range(8):
            value = value >> 1 ^ 0x82F63B78 * (value & 1)
    value ^= 0xFFFFFFFF
    return fixed(((value >> 15 | value << 17) + 0xA282EAD8) % 2**32, 4)


def fixed(number, size):
    return number.to_bytes(size, "little")


def varint(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + varint(number // 128)


def sized(data):
    return varint(len(data)) + data


def log(*records):
    written = b""
    for record in records:
        first = True
        while first or record:
            if (room := 32768 - len(written) % 32768 - 7) < 0:
                written += bytes(room + 7)
                continue
            part, record = record[:room], record[room:]
            kind = bytes([(2 if first else 3) if record else (1 if first else 4)])
            written += crc(kind + part) + fixed(len(part), 2) + kind + part
            first = False
    return written


def batch(sequence, writes):
    listed = (b"\0" + sized(k) if v is None else b"\1" + sized(k) + sized(v) for k, v in writes.items())
    return fixed(sequence, 8) + fixed(len(writes), 4) + b"".join(listed)


def block(pairs):
    data, last = b"", b""
    for key, value in pairs:
        shared = next(n for n in range(len(key), -1, -1) if key[:n] == last[:n] and n <= len(last))
        data += varint(shared) + varint(len(key) - shared) + varint(len(value)) + key[shared:] + value
        last = key
    return data + fixed(0, 4) + fixed(1, 4)


def sealed(data, compression=b"\0"):
    return data + compression + crc(data + compression)


def table_of(*blocks):
    written, index = b"", []
    for stored in blocks:
        index.append((b"z", varint(len(written)) + varint(len(stored) - 5)))
        written += stored
    handles = b"\0\0" + varint(len(written)) + varint(len(block(index)))
    return written + sealed(block(index)) + handles.ljust(40, b"\0") + fixed(0xDB4775248B80FB57, 8)


def table(sequence, writes):
    """Its first block is compressed, and its second is not."""
    pairs = [(k + fixed(sequence * 256 + (v is not None), 8), v or b"") for k, v in sorted(writes.items())]
    packed = bytes(cramjam.snappy.compress_raw(block(pairs[:2])))
    return table_of(sealed(packed, b"\1"), sealed(block(pairs[2:])))


def database(old, new):
    """`old` has reached a table, and `new` is still in the log. An unused table lies beside them."""

    def added(number):
        return b"\7\0" + varint(number) + b"\0" + sized(b"a") + sized(b"z")

    return {
        "CURRENT": b"MANIFEST-000002\n",
        "MANIFEST-000002": log(b"\2\1" + added(3), b"\2\6\6\0\3" + added(5)),
        "000003.ldb": table(1, {b"!actors!gone": b'{"name": "Gone"}'}),
        "000005.ldb": table(2, old),
        "000006.log": log(batch(3, new)),
    }
