"""The learned value of a position: a small network in whole numbers, so that every machine gets the same answer."""

from functools import cache
from importlib.resources import files
from typing import IO, NamedTuple, Self
from zipfile import BadZipFile

import numpy as np

from ...errors import Malformed
from .packing import Array
from .tables import TABLES, Table

WIDE, NARROW = 128, 32
"""The sizes of its two hidden layers."""
LEAD, WIN = range(2)
"""Its outputs: the pay-off cards that the mover will gain on the opponents, soon; and the log-odds of a win."""
ODDS_PER_CARD = 2
"""A position's score adds the two, with this much log-odds counting as one card."""
BITS = 10
ONE = 1 << BITS
"""Weights and outputs count in 1,024ths."""


class Network(NamedTuple):
    features: Array
    """A row for each feature. The first layer is the sum of a position's rows."""
    middle: Array
    last: Array
    """These two have a column for each output. Their last row is the bias."""

    @classmethod
    def read(cls, stream: IO[bytes]) -> Self:
        try:
            with np.lib.npyio.NpzFile(stream) as arrays:
                network = cls(*(arrays[name] for name in cls._fields))
        except (BadZipFile, KeyError, ValueError):
            raise Malformed("this is not a file of weights") from None
        shapes = [[(table.features, WIDE), (WIDE + 1, NARROW), (NARROW + 1, 2)] for table in TABLES.values()]
        if [weights.shape for weights in network] not in shapes:
            raise Malformed("these weights are for a network of another shape")
        return network

    def write(self, stream: IO[bytes]) -> None:
        np.savez_compressed(stream, **self._asdict())

    def outputs(self, setting: Array, positions: Array) -> Array:
        """A row for each column of features in `positions`, which all share those of the setting."""
        shared = self.features[setting].sum(axis=0, dtype=np.int32)
        layer = shared + self.features[positions].sum(axis=0, dtype=np.int32)
        for weights in (self.middle, self.last):
            layer = (np.maximum(layer, 0).astype(np.int64) @ weights[:-1] >> BITS) + weights[-1]
        return np.asarray(layer)


@cache
def shipped(table: Table) -> Network:
    with (files(__package__) / table.file).open("rb") as stream:
        return Network.read(stream)
