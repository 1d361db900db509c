"""Lua scripts, put together from their files."""

from hashlib import sha1
from importlib.resources import files


class Script:
    def __init__(self, *names: str, package: str = __package__, when_full: bool | None = None) -> None:
        """Lua in Redis cannot import, so the store's files whose functions a script uses come first, and its own last.

        `when_full` says whether a Redis that is out of memory runs it. Left out, that depends on its first write.
        """
        *shared, own = (f"lua/{name}.lua" for name in names)
        parts = [*(files(__package__) / path for path in shared), files(package) / own]
        flags = [] if when_full is None else ["#!lua flags=allow-oom" if when_full else "#!lua"]
        self.source = "\n".join([*flags, *(part.read_text(encoding="utf-8") for part in parts)])
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()
