"""Marks the functions that numba compiles. Called from Python, as tests call them, they stay plain functions."""

from collections.abc import Callable
from inspect import getmembers, isfunction
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from spite_engine.agents.expert import all_features, features, packing

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy"}


def compilable(function: F) -> F:
    return register_jitable(**_OPTIONS)(function)


def in_place(function: F) -> F:
    """For one that makes no array or set: it is spared numba's counting of references, which is slow in a hot loop."""
    return register_jitable(**_OPTIONS, _nrt=False)(function)


def compiled(function: F) -> F:
    """Compiles it, with all that it calls, when it is first called. Several threads can then run it at once."""
    return cast(F, numba.njit(**_OPTIONS, nogil=True)(function))


for _module in (packing, features, all_features):
    for _, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            in_place(_function)
