"""The difference of two views, as RFC 6902 operations. A patch cannot show what a view does not.

General JSON diffs are far too slow for every move. This one relies on two views having the same keys, none of which
needs escaping.
"""

from typing import Any, TypeAlias

Op: TypeAlias = dict[str, Any]


def diff(old: Any, new: Any, path: str = "") -> list[Op]:
    if old == new:
        return []
    if type(old) is dict and type(new) is dict and old.keys() == new.keys():
        return [op for key, value in new.items() if old[key] != value for op in diff(old[key], value, f"{path}/{key}")]
    if type(old) is list and type(new) is list:
        if len(old) == len(new) and type(new[0]) is not str:
            return [op for i, value in enumerate(new) if old[i] != value for op in diff(old[i], value, f"{path}/{i}")]
        if new[:-1] == old:
            return [{"op": "add", "path": f"{path}/{len(old)}", "value": new[-1]}]
        if old[:-1] == new:
            return [{"op": "remove", "path": f"{path}/{len(new)}"}]
    return [{"op": "replace", "path": path, "value": new}]
