"""The errors that footy raises on purpose. Each message gives the cause and what to do."""

from collections.abc import Collection


class FootyError(ValueError):
    """The data cannot give what was asked of it."""


class UsageError(FootyError):
    """An option has a value that makes no sense, whatever the data."""


class UnknownTeamError(FootyError):
    """No team has that name."""


class UnknownCompetitionError(FootyError):
    """The teams have played in no competition of that name."""


class NotMatchDataError(FootyError):
    """The file is not a table of matches."""


class ConvergenceError(FootyError):
    """An estimate did not settle."""


def require_between(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise UsageError(f"{name} must be from {low:,.10g} to {high:,.10g}, not {value}.")


def require_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise UsageError(f"{name} cannot be '{value}'. Choose from {', '.join(choices)}.")
