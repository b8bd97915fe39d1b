"""Say where a model or competition file departs from its format."""

from pydantic import ValidationError

from footy.errors import FootyError


def first_problem(error: ValidationError) -> str:
    """Such as "rounds[2].legs: Input should be 1 or 2", counting entries from 1."""
    problem = error.errors()[0]
    place = "".join(f"[{at + 1}]" if isinstance(at, int) else f".{at}" for at in problem["loc"])
    message = "unknown entry" if problem["type"] == "extra_forbidden" else problem["msg"]
    return f"{place.lstrip('.')}: {message}" if place else message


def require_known_version(name: object, version: object, newest: int) -> None:
    if isinstance(version, int) and version > newest:
        raise FootyError(
            f"{name} has format version {version}, from a newer footy; this one reads up to "
            f"{newest}. Upgrade footy."
        )
