"""Find the league season that is under way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from footy.arrays import Bools, Dates, Ints
from footy.competition.labels import is_cup, same_leagues
from footy.errors import FootyError
from footy.matches import Labels, Matches
from footy.seasons import SHORTEST_BREAK, UNDATED, clashing_dates, season_labels, season_middles
from footy.teams import fold, likeliest_first
from footy.wording import listed, option

_ABOUT_TO_START = np.timedelta64(45, "D")
_SECOND_HALF = np.timedelta64(165, "D")  # into the year; no Apertura or Clausura spans mid-June
_EARLIER_SEASONS = 3

# The name of the bundled league that a label means, given the teams that play under it.
Recogniser = Callable[[str, Sequence[str]], str | None]


@dataclass(frozen=True)
class Season:
    """`matches` are in order, and `days` are their dates, or stand-ins where those are unusable.

    `labels` are the competition's in this season, the latest last, and `bundled` names its rules.
    `earlier` has its last few seasons, the latest first.
    """

    name: str
    labels: list[str]
    bundled: str | None
    matches: Matches
    days: Dates
    earlier: list[Matches]

    def title(self, league: str = "") -> str:
        """As a message names it."""
        if self.name == UNDATED:
            return league or "this season"
        return f"{league or 'season'} {self.name}"

    def start(self, has_calendar_years: bool) -> str | None:
        """The half-year in which it begins, as 2024-01 or 2024-07."""
        if np.isnat(self.days[0]):
            return None
        year, is_late = int(str(self.days[0])[:4]), _half_years(self.days[:1])[0] % 2
        if has_calendar_years:
            return f"{year}-07" if is_late else f"{year}-01"
        return f"{year if is_late else year - 1}-07"

    def only(self, rows: Bools) -> "Season":
        matches = self.matches[rows]
        return replace(self, labels=_labels_of(matches), matches=matches, days=self.days[rows])

    def half_under_way(self, before: np.datetime64 | None, names: tuple[str, str]) -> "Season":
        """For a league with two tournaments a year, which have those names."""
        if np.isnat(self.days[0]):
            return self
        halves = _half_years(self.days)
        own = halves[_next_match(self.matches, self.days, before)]
        half = self.only(halves == own)
        return replace(half, name=f"{names[own % 2]} {str(half.days[0])[:4]}")


class _League(NamedTuple):
    season: Season
    all_labels: set[str]
    is_cup: bool
    match_count: int


def _half_years(days: Dates) -> Ints:
    years = days.astype("M8[Y]")
    halves: Ints = 2 * years.astype(np.int64) + (days - years >= _SECOND_HALF)
    return halves


def _labels_of(matches: Matches) -> list[str]:
    latest_first = dict.fromkeys(matches.competition.codes[::-1].tolist())
    return [matches.competition.names[code] for code in reversed(latest_first)]


def _next_match(matches: Matches, days: Dates, before: np.datetime64 | None) -> int:
    """The first after the last result, or from `before`; failing that, the last of all."""
    if before is not None:
        coming = np.flatnonzero(days >= before)
    elif matches.is_played.any():
        coming = np.flatnonzero(days > days[matches.is_played][-1])
    else:
        return 0
    return int(coming[0]) if len(coming) else len(days) - 1


def _all_labelled(matches: Matches) -> Matches:
    """Rows typed without a competition join the one that most of their teams last played in."""
    labels = matches.competition
    is_blank = np.array([not name for name in labels.names])[labels.codes]
    if is_blank.all() or not is_blank.any():
        return matches
    known = zip(matches.sides[0, ~is_blank].tolist(), labels.codes[~is_blank].tolist(), strict=True)
    latest = dict(known)
    votes = [latest[team] for team in matches.sides[:, is_blank].ravel().tolist() if team in latest]
    codes = np.where(is_blank, np.bincount(votes).argmax(), labels.codes) if votes else labels.codes
    return replace(matches, competition=replace(labels, codes=codes))


def _usable_days(matches: Matches) -> Dates:
    """Where dates are missing or clash with their season, the season's own name orders it."""
    is_misdated = clashing_dates(matches) | np.isnat(matches.dates).all()
    days = np.where(is_misdated, season_middles(matches.season), matches.dates)
    undated = np.isnat(days)
    if undated.all():
        return days
    # They end the latest season or, if they do not fit it, begin the next.
    return np.where(undated, days[~undated].max() + np.timedelta64(2 * SHORTEST_BREAK, "D"), days)


def season_under_way(
    matches: Matches,
    before: np.datetime64 | None,
    wanted: str | None,
    preferred: str | None,
    recognise: Recogniser,
) -> Season:
    """Of the `wanted` competition, or else of the `preferred` bundled league if that is here."""
    leagues = _leagues(matches, before, recognise)
    if wanted is not None:
        named = [
            each
            for each in leagues
            if fold(wanted) in each.all_labels or fold(wanted) == each.season.bundled
        ]
        if not named:
            labels = matches.competition
            by_size = np.argsort(-np.bincount(labels.codes), kind="stable").tolist()
            names = [labels.names[code] for code in by_size if labels.names[code]]
            known = listed(likeliest_first(wanted, names))
            raise FootyError(f"There is no competition '{wanted}'. The files have: {known}.")
        return named[0].season
    seasons = [each.season for each in leagues if preferred and each.season.bundled == preferred]
    if not seasons and _are_tournaments(leagues):
        largest_first = sorted(leagues, key=lambda each: -each.match_count)
        raise _choose_one([each.season for each in largest_first if not each.is_cup])
    seasons = seasons or [each.season for each in leagues if not each.is_cup]
    current = _current(seasons or [each.season for each in leagues], before)
    if len(current) > 1:
        raise _choose_one(current)
    return current[0]


def _are_tournaments(leagues: Sequence[_League]) -> bool:
    """Mostly cups and friendlies, as internationals are: the latest of the rest is any one."""
    others = [each.match_count for each in leagues if not each.is_cup]
    return len(others) > 1 and 2 * sum(others) < sum(each.match_count for each in leagues)


def _choose_one(seasons: Sequence[Season]) -> FootyError:
    names = [season.labels[-1] for season in seasons]
    return FootyError(
        f"The files hold several competitions: {listed(names)}. Choose one with "
        f"{option('competition', names[0])}; the others still feed the ratings."
    )


def _leagues(
    matches: Matches, before: np.datetime64 | None, recognise: Recogniser
) -> list[_League]:
    days = _usable_days(matches)
    order = np.argsort(days, kind="stable")
    matches, days = _all_labelled(matches[order]), days[order]
    dated = replace(matches, dates=days)
    bundled = {
        code: recognise(
            matches.competition.names[code],
            [matches.teams[team] for team in np.unique(matches.sides[:, rows])],
        )
        for code, rows in matches.competition.groups().items()
    }
    league_of = same_leagues(dated, bundled)
    joined = Labels(league_of[matches.competition.codes], matches.competition.names)
    names, leagues = season_labels(replace(dated, competition=joined)), []
    for rows in joined.groups().values():
        own = matches[rows]
        name = names[rows[_next_match(own, days[rows], before)]]
        is_now = names[rows] == name
        past = list(dict.fromkeys(names[rows[: is_now.argmax()]][::-1]))[:_EARLIER_SEASONS]
        codes = np.unique(own.competition.codes).tolist()
        season = Season(
            str(name),
            _labels_of(own[is_now]),
            next(filter(None, map(bundled.get, codes)), None),
            own[is_now],
            days[rows][is_now],
            [own[names[rows] == each] for each in past],
        )
        labels = {fold(matches.competition.names[code]) for code in codes}
        looks_like_a_cup = not season.bundled and is_cup(season.matches)
        leagues.append(_League(season, labels, looks_like_a_cup, len(rows)))
    return leagues


def _current(seasons: list[Season], before: np.datetime64 | None) -> list[Season]:
    """Those under way on the day; else those that start next; else those that started last."""
    if before is not None:
        ahead = [season for season in seasons if season.days[-1] >= before]
        if ahead:
            first = max(before, min(season.days[0] for season in ahead))
            return [season for season in ahead if season.days[0] <= first + _ABOUT_TO_START]
    latest = max(season.days[0] for season in seasons)
    return [season for season in seasons if not season.days[-1] + _ABOUT_TO_START < latest]
