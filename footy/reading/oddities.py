"""Point out what was read as written, but looks like a slip. Nothing here changes a match."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from footy.arrays import Bools, Dates, Ints
from footy.clubs import club_called
from footy.matches import Matches
from footy.reading.lookalikes import lookalikes
from footy.seasons import clashing_dates, season_middles
from footy.teams import team_key, telling_words
from footy.wording import counted, listed, option

_ENOUGH_TO_JUDGE = 10
_FAR_DAYS = 300
_JUMP_DAYS = 20
_LEAGUE_MATCHES = 6  # for each team, at least; in a cup the weaker side is often at home
_REDATED_WITHIN = 45  # days
_FEWEST_COINCIDENCES = 2
_REGULAR_MATCHES, _SUMMER_DAYS = 4, 150
_MOST_SHARING = 3  # names; a word in more of them is no sign of one club


def oddities(matches: Matches) -> Iterator[str]:
    results = matches if matches.is_played.all() else matches[matches.is_played]
    dated = results if not np.isnat(results.dates).any() else results[~np.isnat(results.dates)]
    if len(results) >= _ENOUGH_TO_JUDGE:
        yield from _lone_score(results)
        yield from _turned_sides(results)
    if len(dated) > 3:
        yield from _season_clashes(dated)
        yield from _stray_dates(dated)
        yield from _redated_results(dated)
        yield from _second_names(dated)
        yield from _renamed_clubs(dated)


def _lone_score(results: Matches) -> Iterator[str]:
    most = np.maximum(results.goals[0], results.goals[1])
    if most.max() > 2 * np.partition(most, -2)[-2] + 3:
        match = results.describe(int(most.argmax()))
        yield f"Check {match}: {most.max():.0f} goals is far more than any other score."


def _turned_sides(results: Matches) -> Iterator[str]:
    lead = np.where(results.neutral, 0, results.goals[0] - results.goals[1])
    home, away = np.count_nonzero(lead > 0), np.count_nonzero(lead < 0)
    is_clear = away - home > 3 * (home + away) ** 0.5  # three standard errors of a fair coin
    if is_clear and len(results) >= _LEAGUE_MATCHES * len(results.teams):
        yield (
            f"Check which side is at home: the away side won {away:,} matches and the home side "
            f"{home:,}. If they are the wrong way round, name both with {option('column')}."
        )


def _season_clashes(dated: Matches) -> Iterator[str]:
    if not any(dated.season.names):
        return
    clashes = clashing_dates(dated)
    for found, fault in (
        (clashes, "fall far outside it"),
        (_a_year_early(dated) & ~clashes, "seem to be dated a year early"),
    ):
        if len(rows := np.flatnonzero(found)):
            seasons = dict.fromkeys(dated.season.names[code] for code in dated.season.codes[rows])
            yield (
                f"Check the dates of season {listed(seasons, 3)}: {counted(len(rows), 'match')} "
                f"{fault}, such as {dated.describe(rows[0])}."
            )


def _a_year_early(dated: Matches) -> Bools:
    """The spring of a season such as 2025-26, in a file whose year does not turn in January."""
    middles = season_middles(dated.season).astype("M8[M]")
    is_of_two_years = middles == middles.astype("M8[Y]")
    months = np.where(is_of_two_years, (dated.dates.astype("M8[M]") - middles).astype(int), 0)
    # Some such seasons start in the spring, but none before March.
    suspects = dated.season.codes[(months == -12) | (months == -11)]
    return np.isin(dated.season.codes, suspects) & (months < -6)


def _stray_dates(dated: Matches) -> Iterator[str]:
    """Dates that break a run of near neighbours, or lie long after all the others."""
    days = dated.dates.view(np.int64)
    gaps = np.abs(days[1:] - days[:-1])
    is_jump = gaps > _JUMP_DAYS
    if not is_jump.any():
        return
    is_new_day = np.append(True, gaps > 0)  # a day's matches mostly stand together
    swapped = _with_day_and_month_swapped(dated.dates[is_new_day]).view(np.int64)
    swapped = swapped[np.cumsum(is_new_day) - 1]
    if 3 * np.abs(np.diff(swapped)).sum() < gaps.sum() and is_jump.sum() > 3:
        example = dated.describe(int(np.argmax(swapped != days)))
        yield (
            f"Check dates such as {example}: they would be in order with day and month swapped. "
            "A spreadsheet does that to days up to the 12th."
        )
        return
    rows = 1 + np.flatnonzero(is_jump[:-1] & is_jump[1:])
    before, after = days[rows - 1], days[rows + 1]
    fits_swapped = (swapped[rows] == before) | (swapped[rows] == after)
    rows = rows[(np.abs(after - before) <= _JUMP_DAYS) & (fits_swapped | (gaps[rows] > _FAR_DAYS))]
    has_enough = len(days) >= _ENOUGH_TO_JUDGE
    if has_enough and gaps[0] > _FAR_DAYS > gaps[1:].max():
        rows = np.append(0, rows)
    if len(rows) and is_jump.mean() < 0.5:
        others = f" So are {len(rows) - 1:,} more." if len(rows) > 1 else ""
        yield (
            f"Check the date of {dated.describe(rows[0])}: it is far from its neighbours'.{others}"
        )
    elif has_enough and days.max() > np.partition(days, -2)[-2] + _FAR_DAYS:
        yield f"Check {dated.describe(int(days.argmax()))}: it is long after every other result."


def _with_day_and_month_swapped(dates: Dates) -> Dates:
    years, months = dates.astype("M8[Y]"), dates.astype("M8[M]")
    month, day = (months - years).astype(np.int64), (dates - months).astype(np.int64)
    swapped = (years + day.astype("m8[M]")) + month.astype("m8[D]")
    return np.where(day < 12, swapped, dates)


def _neighbours_in(keys: Ints, reach: int) -> tuple[Ints, Ints]:
    """Pairs of rows whose keys are next to each other, and at most so far apart."""
    ordered = np.sort(keys)
    close = np.flatnonzero(ordered[1:] - ordered[:-1] <= reach)
    if not len(close):
        return close, close
    rows = np.flatnonzero(np.isin(keys, np.concatenate([ordered[close], ordered[close + 1]])))
    rows = rows[np.argsort(keys[rows], kind="stable")]
    close = np.flatnonzero(np.diff(keys[rows]) <= reach)
    return rows[close], rows[close + 1]


def _scores(matches: Matches) -> Ints:
    """One number under 1,024 for each score."""
    home, away = matches.goals.astype(np.int64) & 31
    scores: Ints = home * 32 + away
    return scores


def _redated_results(dated: Matches) -> Iterator[str]:
    """The same sides and score within weeks, where teams hardly ever meet again so soon."""
    pairings = dated.sides[0] * len(dated.teams) + dated.sides[1]
    days = dated.dates.view(np.int64)
    one, other = _neighbours_in((pairings << 18) + days, _REDATED_WITHIN)
    is_like = (days[one] != days[other]) & (
        dated.competition.codes[one] == dated.competition.codes[other]
    )
    one, other = one[is_like], other[is_like]
    is_same = (dated.goals[:, one] == dated.goals[:, other]).all(axis=0)
    is_named = dated.round.where(bool)
    is_same &= ~(is_named[one] & is_named[other]) | (
        dated.round.codes[one] == dated.round.codes[other]
    )
    # Real rematches have the same score about one time in ten.
    if is_same.any() and is_same.mean() >= 0.4:
        first = is_same.argmax()
        more = f" So do {is_same.sum() - 1:,} more." if is_same.sum() > 1 else ""
        yield (
            f"Check {dated.describe(one[first])}: it also stands under "
            f"{dated.dates[other[first]]}, "
            f"and counts twice.{more} If it is one match, delete a row."
        )


def _second_names(dated: Matches) -> Iterator[str]:
    """Two names that keep meeting the same opponent on the same day, with the same score."""
    moments = ((dated.dates.view(np.int64) << 10) + _scores(dated)) * len(dated.teams)
    coincidences: Counter[tuple[int, int]] = Counter()
    for own, opponent in (dated.sides, dated.sides[::-1]):
        one, other = _neighbours_in(moments + opponent, 0)
        low, high = np.minimum(own[one], own[other]), np.maximum(own[one], own[other])
        coincidences.update(zip(low[low != high].tolist(), high[low != high].tolist(), strict=True))
    pairs = []
    for (first, second), count in coincidences.most_common(100):
        if count < _FEWEST_COINCIDENCES:
            break
        plays = [(dated.sides == team).any(axis=0) for team in (first, second)]
        shared_days = np.isin(dated.dates[plays[0]], dated.dates[plays[1]]).sum()
        if count >= 0.8 * shared_days and not (plays[0] & plays[1]).any():
            rare, common = (second, first) if plays[0].sum() >= plays[1].sum() else (first, second)
            pairs.append((dated.teams[rare], dated.teams[common]))
    if pairs:
        named = listed((f"{rare}'s are {common}'s" for rare, common in pairs), 5)
        yield (
            f"Some matches stand twice, under two names: {named}. To count them once, add "
            f"{option('alias', dict(pairs[:5]))}."
        )


def _renamed_clubs(dated: Matches) -> Iterator[str]:
    """A regular that vanishes just as a similar name appears, and never meets it."""
    days, played = np.tile(dated.dates.view(np.int64), 2), dated.appearances()
    first, last = np.full(len(played), days.max()), np.full(len(played), days.min())
    np.minimum.at(first, dated.sides.ravel(), days)
    np.maximum.at(last, dated.sides.ravel(), days)
    if first[played > 0].max() <= days.min() + _JUMP_DAYS:
        return
    is_regular = played >= _REGULAR_MATCHES
    arrivals = defaultdict(list)
    for team in np.flatnonzero(is_regular & (first > days.min() + _JUMP_DAYS)).tolist():
        for word in telling_words(dated.teams[team]):
            arrivals[word].append(team)
    pairs = {}
    for old in np.flatnonzero(is_regular & (last < days.max() - _JUMP_DAYS)).tolist():
        alike = (arrivals[word] for word in telling_words(dated.teams[old]))
        for new in (team for teams in alike if len(teams) <= _MOST_SHARING for team in teams):
            follows = 0 < first[new] - last[old] <= _SUMMER_DAYS
            if (
                follows
                and not _are_two_clubs(dated, old, new)
                and _share_opponents(dated, old, new)
            ):
                pairs[dated.teams[old]] = dated.teams[new]
    if pairs:
        named = listed((f"{old} stops as {new} starts" for old, new in pairs.items()), 5)
        yield (
            f"Check for renamed clubs: {named}. To join two, add "
            f"{option('alias', dict(list(pairs.items())[:1]))}."
        )


def _are_two_clubs(matches: Matches, one: int, other: int) -> bool:
    """By the table of clubs, which would have joined them otherwise."""
    names = (matches.teams[one], matches.teams[other])
    return all(
        name in matches.countries and club_called(team_key(name), matches.countries[name])
        for name in names
    )


def _share_opponents(matches: Matches, one: int, other: int) -> bool:
    own, theirs = (
        set(matches.sides[::-1][matches.sides == team].tolist()) for team in (one, other)
    )
    return 2 * len(own & theirs) >= min(len(own), len(theirs))


def misspellings(matches: Matches) -> list[tuple[str, str]]:
    """Rare names, each with a commoner one that it resembles and has never played."""
    teams, (home, away) = matches.teams, matches.sides
    pairs = lookalikes(teams, matches.appearances().tolist())
    # "Rovers (women)" was kept apart from "Rovers" on purpose.
    pairs = [pair for pair in pairs if not any(teams[team].endswith(")") for team in pair)]
    pairs = [pair for pair in pairs if not _are_two_clubs(matches, *pair)]
    if not pairs:
        return []
    meetings = np.minimum(home, away) * len(teams) + np.maximum(home, away)
    have_met = np.isin([min(pair) * len(teams) + max(pair) for pair in pairs], meetings)
    return [
        (teams[rare], teams[common])
        for (rare, common), met in zip(pairs, have_met, strict=True)
        if not met
    ]
