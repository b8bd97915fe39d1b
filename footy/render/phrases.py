"""Figures and phrases that several views and plots share."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from footy.api.result import ModelUsed
from footy.render.blocks import Block, Note
from footy.wording import listed

_OLD = timedelta(days=60)

CAUTION = (
    "An edge is only footy's disagreement with the price, and the price is usually nearer the "
    "truth. No profit is promised."
)


def percent(chance: float | None) -> str:
    """Only what is impossible or certain shows as 0% or 100%."""
    if chance is None:
        return "-"
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if chance >= 0.9995 else f"{chance:.1%}"


def figure(value: float | None, spec: str = ".2f") -> str:
    return "-" if value is None else format(value, spec)


def rating(value: float) -> str:
    return figure(value, ".2f" if 0.095 <= value < 1000 else ".2g")


def match_title(home: str, away: str, neutral: bool, model: ModelUsed | None) -> str:
    if model is None:
        return f"{home} v {away}"
    return f"{home} v {away}, {'on neutral ground' if neutral else f'{home} at home'}"


def fixture_name(home: str, away: str, neutral: bool) -> str:
    return f"{home} v {away} (n)" if neutral else f"{home} v {away}"


def round_title(name: str) -> str:
    """On two lines, to head a narrow column."""
    words = re.sub(r"play_(off|in|out)", r"play-\1", name).capitalize().split("_")
    half = (len(words) + 1) // 2
    return f"{' '.join(words[:half])}\n{' '.join(words[half:])}".strip()


def day_and_month(day: date) -> str:
    return f"{day.day} {day:%b}"


def short_dates(texts: Sequence[str | None]) -> list[str]:
    """With no year, if they all lie within half of one."""
    days = {text: date.fromisoformat(text) for text in set(texts) if text}
    is_short = (max(days.values()) - min(days.values())).days < 183
    return [(day_and_month(days[text]) if is_short else text) if text else "-" for text in texts]


def one_line(title: str) -> str:
    return title.replace("\n", " ")


def is_long_before(day: str | None, last: str | None) -> bool:
    if day is None or last is None:
        return False
    return str(date.fromisoformat(day) + _OLD) < last


def _old_ratings(model: ModelUsed) -> list[str]:
    """The teams whose last match was long before the model's, the oldest first."""
    dates = sorted(model.get("last_matches", {}).items(), key=lambda pair: pair[1])
    return [f"{team} {day}" for team, day in dates if is_long_before(day, model["last_date"])]


def model_notes(model: ModelUsed | None) -> list[Block]:
    """Which model gave the result, and any what-if that changed it."""
    if model is None:
        return [Note("From two independent Poisson rates; no model.", is_quiet=True)]
    notes: list[Block] = []
    if newcomers := model.get("newcomers"):
        notes.append(
            Note(f"Rated as a typical newcomer, for want of results: {listed(newcomers)}.")
        )
    if idle := model.get("idle"):
        notes.append(Note(f"No recent results, so the rating is rough: {listed(idle)}."))
    if old := _old_ratings(model):
        notes.append(
            Note(f"Last known match, after which a rating grows rougher: {listed(old, 6)}.")
        )
    if adjustments := model.get("adjustments"):
        notes.append(Note(f"What if: {'; '.join(adjustments)}."))
    last = f"last match {model['last_date']}" if model["last_date"] else "undated matches"
    competition = f" Competition: {name}." if (name := model.get("competition")) else ""
    notes.append(Note(f"Model: {model['name']}, {last}.{competition}", is_quiet=True))
    if model["source"]:
        notes.append(Note(f"Data: {model['source']}.", is_quiet=True))
    return notes
