"""A finished game as one small value: its last tag, and then zlib of its entries by column.

It keeps every change with its time. It drops the other tags, and all action ids but the last, so an older action
that is sent again is refused, and no longer acknowledged.
"""

import struct
import zlib
from collections.abc import Iterator, Sequence
from operator import sub

import orjson

from ..protocol.faults import Corrupt, TooNew
from ..sitting.changes import TAG_LENGTH
from .formats import tag_of

_FORM = 1
_WIDTH = 8
"""Bytes in a number. They go plane by plane, so that the many zeros lie together."""


def pack(entries: Sequence[str]) -> bytes:
    header, *changes = entries
    try:
        rows = orjson.loads(f"[{','.join([change[TAG_LENGTH:] for change in changes])}]")
        times = [0, *[row[0] for row in rows]]
        effects: dict[bytes, int] = {}
        numbers = [effects.setdefault(orjson.dumps(row[1:2] + row[3:]), len(effects)) for row in rows]
        flat = struct.pack(f">{2 * len(rows)}q", *numbers, *map(sub, times[1:], times))
        words = [_FORM, header, list(map(orjson.loads, effects)), rows[-1][2] if rows else None]
    except (ValueError, TypeError, LookupError, struct.error) as error:
        raise Corrupt("one of its changes cannot be read") from error
    planes = b"".join(flat[plane::_WIDTH] for plane in range(_WIDTH))
    return tag_of(entries[-1]).encode() + zlib.compress(orjson.dumps(words) + b"\n" + planes, 9)


def unpack(packed: bytes) -> Iterator[str]:
    """The entries, one by one."""
    try:
        text, _, planes = zlib.decompress(packed[TAG_LENGTH:]).partition(b"\n")
        form, *words = orjson.loads(text)
        if form != _FORM:
            raise TooNew(f"it is packed in form {form}")
        header, effects, last_action = words
        yield header
        stride = len(planes) // _WIDTH
        count, at = stride // 2, 0
        for i in range(count):
            seat, *effect = effects[int.from_bytes(planes[i::stride])]
            at += int.from_bytes(planes[count + i :: stride], signed=True)
            tag, action = (packed[:TAG_LENGTH].decode(), last_action) if i == count - 1 else ("-" * TAG_LENGTH, None)
            yield tag + orjson.dumps([at, seat, action, *effect]).decode()
    except (zlib.error, ValueError, TypeError, LookupError) as error:
        raise Corrupt("its packed form cannot be read") from error
