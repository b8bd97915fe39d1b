"""Turn what is typed on the command line into the values that the library takes."""

from typing import TypeVar

from footy.errors import UsageError, require_between, require_choice

Number = TypeVar("Number", int, float)
_SWITCHES = ("plain", "home_advantage", "team_home_advantage")


def number(flag: str, text: str, kind: type[Number]) -> Number:
    try:
        return kind(text)
    except ValueError:
        wanted = "a whole number" if kind is int else "a number"
        raise UsageError(f"{flag} needs {wanted}, not '{text}'.") from None


def split_pair(flag: str, text: str, separator: str = "=") -> tuple[str, str]:
    left, found, right = text.rpartition(separator)
    if not (left.strip() and found):
        raise UsageError(f"{flag} takes NAME{separator}VALUE, not '{text}'.")
    return left.strip(), right.strip()


def pairs(flag: str, texts: list[str]) -> dict[str, str]:
    return dict(split_pair(flag, text) for text in texts)


def allowed_values(flag: str, texts: list[str]) -> dict[str, list[str]]:
    allowed: dict[str, list[str]] = {}
    for name, value in (split_pair(flag, text) for text in texts):
        allowed.setdefault(name, []).append(value)
    return allowed


def deductions(flag: str, texts: list[str]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for team, points in (split_pair(flag, text) for text in texts):
        totals[team] = totals.get(team, 0) + number(flag, points, int)
    return totals


def side_values(flag: str, texts: list[str]) -> dict[str, list[float]]:
    """From texts such as "rest=3,7"."""
    return {
        name: [number(flag, each, float) for each in values.split(",")]
        for name, values in pairs(flag, texts).items()
    }


def pool_points(flag: str, texts: list[str]) -> dict[str, float]:
    return {
        name.lower(): number(flag, value, float)
        for name, value in pairs(flag, _items(texts)).items()
    }


def whole_numbers(flag: str, texts: list[str]) -> list[int]:
    return [number(flag, text, int) for text in _items(texts)]


def real_numbers(flag: str, texts: list[str]) -> list[float]:
    return [number(flag, text, float) for text in texts]


def margin_counts(flag: str, texts: list[str]) -> dict[int, int]:
    counts: dict[int, int] = {}
    for item in _items(texts):
        margin, count = (number(flag, part, int) for part in split_pair(flag, item, ":"))
        require_between(f"A margin in {flag}", margin, -1e3, 1e3)
        require_between(f"A count in {flag}", count, 0, 1e12)
        counts[margin] = counts.get(margin, 0) + count
    return counts


def rivals(flag: str, texts: list[str]) -> list[str | dict[str, object]]:
    return [
        text if text.strip().lower() == "elo" else _fitting_changes(flag, text) for text in texts
    ]


def _fitting_changes(flag: str, text: str) -> dict[str, object]:
    """From a text such as "family=skellam half-life=300 no-home-advantage"."""
    changes: dict[str, object] = {}
    for word in text.split():
        name, _, value = word.lstrip("-").partition("=")
        name = name.replace("-", "_")
        if name.removeprefix("no_") in _SWITCHES:
            require_choice(f"{name} in {flag}", value.lower() or "true", ("true", "false"))
            is_on = value.lower() != "false"
            changes[name.removeprefix("no_")] = not is_on if name.startswith("no_") else is_on
        elif not value:
            changes["family"] = word
        elif name == "covariate":
            changes[name] = [] if value == "none" else value.split(",")
        else:
            changes[name] = number(flag, value, float) if name == "prior" else value
    return changes


def _items(texts: list[str]) -> list[str]:
    return [item for text in texts for item in text.split(",")]
