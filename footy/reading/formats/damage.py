"""Libraries report a damaged file with errors of many kinds, most of them undocumented."""

from collections.abc import Iterator
from contextlib import contextmanager

from footy.errors import FootyError


@contextmanager
def damage_reported(complaint: str) -> Iterator[None]:
    """Put this around the library's calls alone, so that it hides no fault of footy's."""
    try:
        yield
    except (FootyError, MemoryError):
        raise
    except Exception as error:
        raise FootyError(f"{complaint}: {str(error).strip().rstrip('.')[:200]}.") from None
