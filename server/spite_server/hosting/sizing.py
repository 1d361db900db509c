"""How many processes may think, by the cores and memory that are really there. A container sees its host's."""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from ..runtime.cores import cores

_MB = 2**20
_NODE, _SUPERVISOR, _WORKER = 170 * _MB, 60 * _MB, 45 * _MB
"""What each takes when busy, with some to spare."""
_MOST = 4


def cpu_workers(nodes: int, cores: float, memory: float) -> int:
    """For each of `nodes` processes that share a machine."""
    spare = memory - nodes * _NODE - (_SUPERVISOR if nodes > 1 else 0)
    return max(1, int(min(_MOST, math.ceil(cores / nodes), spare / _WORKER / nodes)))


def cores_allowed(cgroups: Path = Path("/sys/fs/cgroup")) -> float:
    quotas = [int(quota) / int(period) for quota, period in _limits(cgroups, "cpu.max")]
    return min([cores(), *quotas])


def memory_allowed(cgroups: Path = Path("/sys/fs/cgroup")) -> int:
    limits = [*_limits(cgroups, "memory.max"), *_limits(cgroups / "memory", "memory.limit_in_bytes")]
    return min([psutil.virtual_memory().total, *(int(limit) for (limit,) in limits)])


def _limits(root: Path, name: str) -> Iterator[list[str]]:
    """Those of this process's control group, and of each that it lies in."""
    own = Path("/")
    with suppress(OSError):
        own = Path(Path("/proc/self/cgroup").read_text().split()[-1].rpartition(":")[2])
    for group in own, *own.parents:
        with suppress(OSError):
            words = (root / group.relative_to("/") / name).read_text().split()
            if words[0].isdecimal():
                yield words
