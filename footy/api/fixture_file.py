"""Which rows of a file are to be forecast, and their prices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import numpy as np

from footy.api.prices import Prices, Pricing, prices_of
from footy.arrays import Bools
from footy.errors import FootyError, UsageError
from footy.matches import Matches
from footy.options import About, as_texts
from footy.probability.bookmakers import Quotes
from footy.reading.options import Reading, Source, Team
from footy.teams import TeamIndex
from footy.wording import counted, listed, option

if TYPE_CHECKING:
    from footy.reading.reader import MatchData

_SAME_FIXTURE = np.timedelta64(3, "D")  # a match may move within its weekend

WithdrawnOption = Annotated[
    Team | Sequence[Team] | None, About("Leave out the fixtures of a team that has left.", "TEAM")
]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class FixtureFile(Reading):
    """Reading the matches"""

    withdrawn: WithdrawnOption = None


def read_fixtures(
    source: Source, options: FixtureFile, covariates: tuple[str, ...]
) -> tuple["MatchData", Matches]:
    """All that was read, and its unplayed rows or, if it has none, all its rows."""
    from footy.reading.extras import Extras  # these import pandas, which one match does without
    from footy.reading.reader import read_matches

    extras = Extras(covariates=covariates, are_required=False, quotes=True)
    data = read_matches(source, options, extras)
    matches = data.matches
    if 0 < (played := int(matches.is_played.sum())) < len(matches):
        matches = matches[~matches.is_played]
        data.notes.append(f"Left out {counted(played, 'match')} already played.")
    elif played:
        data.notes.append("Every row has a result. They are forecast all the same.")
    return data, without_withdrawn(matches, options.withdrawn, data.notes)


def without_withdrawn(
    matches: Matches, withdrawn: Team | Sequence[Team] | None, notes: list[str]
) -> Matches:
    """Less those of teams that have left, and any that the file calls off. They go in the notes."""
    if names := as_texts(withdrawn):
        matches = _without_teams(matches, names, notes)
    is_off = (matches.marked("withdrawn") | matches.marked("unawarded")).any(axis=0)
    is_off &= ~matches.is_played
    if is_off.all() or not is_off.any():
        return matches
    notes.append(
        f"Left out, as the file speaks of a walkover or a withdrawal: {_named(matches, is_off)}. "
        f"To leave out all of a team's fixtures, add {option('withdrawn')}."
    )
    return matches[~is_off]


def _without_teams(matches: Matches, names: Sequence[str], notes: list[str]) -> Matches:
    index = TeamIndex(matches.teams, [matches.countries.get(team, "") for team in matches.teams])
    advice = f"Check {option('withdrawn')}."
    teams = sorted({index.find(name, "these matches", advice) for name in names})
    if idle := [index.names[team] for team in teams if team not in matches.sides]:
        raise UsageError(f"{option('withdrawn')} has no effect, as {idle[0]} is not playing.")
    is_kept = np.asarray(~np.isin(matches.sides, teams).any(axis=0))
    if not is_kept.any():
        raise FootyError(f"No match is left without the teams of {option('withdrawn')}.")
    gone = listed(index.names[team] for team in teams)
    notes.append(f"Left out the fixtures of {gone}, as withdrawn.")
    return matches[is_kept]


def file_prices(
    matches: Matches, data: "MatchData", options: Pricing, is_full_time: bool
) -> Prices:
    """What is amiss with them goes in the data's notes."""
    prices = prices_of(options, Quotes(matches.measures if is_full_time else {}, len(matches)))
    has_odds = any("odds" in report.columns for report in data.files)
    if has_odds and not is_full_time:
        data.notes.append("The file's odds are left out, as the model is not of full-time goals.")
    lacking = ~prices.has_result(len(matches))
    if lacking.any() and has_odds and is_full_time:
        data.notes.append(
            f"No usable odds for {_named(matches, lacking)}. It takes all three prices, whose "
            "chances must add up to between 95% and 125%."
        )
    if prices and data.duplicates:
        data.notes.append("A fixture that is listed twice has the prices in its first row.")
    return prices


def superseded_rows(matches: Matches, data: "MatchData", prices: Prices) -> Bools:
    """Priced fixtures that a later priced row lists again, with no date or within a few days.

    The reader keeps both, as they may be a rematch. They go in the data's notes.
    """
    rows = np.flatnonzero(prices.has_result(len(matches)) & ~matches.is_played)
    rows = rows[np.lexsort(matches.sides[:, rows])]
    earlier, later = rows[:-1], rows[1:]
    is_same = (matches.sides[:, earlier] == matches.sides[:, later]).all(axis=0)
    is_apart = np.abs(matches.dates[later] - matches.dates[earlier]) > _SAME_FIXTURE
    is_superseded = np.zeros(len(matches), bool)
    is_superseded[earlier[is_same & ~is_apart]] = True
    if is_superseded.any():
        data.notes.append(
            f"Listed again in a later row: {_named(matches, is_superseded)}. Each row is "
            "forecast with its own prices."
        )
    return is_superseded


def _named(matches: Matches, rows: Bools) -> str:
    pairs = matches.sides.T[rows].tolist()
    names = (f"{matches.teams[home]} v {matches.teams[away]}" for home, away in pairs)
    return f"{counted(len(pairs), 'match')} ({listed(names, 3)})"
