"""Long lists go out a page at a time. Pages count from 1, and an empty list has one."""

from typing_extensions import TypedDict

from .codes import Code
from .refusal import Refusal

PAGE_SIZE = 50


class Paged(TypedDict):
    page: int
    pages: int
    total: int


def paging(page: int, total: int) -> Paged:
    pages = max(1, -(-total // PAGE_SIZE))
    if page > pages:
        raise Refusal(Code.NO_SUCH_PAGE, f"There is no page {page}: the last is page {pages}.")
    return {"page": page, "pages": pages, "total": total}
