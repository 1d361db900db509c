"""Long lists go out a page at a time. Pages count from 1, and an empty list has one."""

from typing import Any

from .refusal import Refusal

PAGE_SIZE = 50


def paging(page: int, total: int) -> dict[str, Any]:
    pages = max(1, -(-total // PAGE_SIZE))
    if page > pages:
        raise Refusal("no_such_page", f"There is no page {page}: the last is page {pages}.")
    return {"page": page, "pages": pages, "total": total}
