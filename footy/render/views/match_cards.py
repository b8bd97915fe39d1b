"""A page's coming matches: which to show, and what is at stake in each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from footy.api.report import Report
from footy.api.simulation.coming_matches import ComingMatch
from footy.api.simulation.importance import MatchImportance
from footy.render.blocks import Note
from footy.render.page_blocks import Grid, MatchCard, PageBlock, Section
from footy.render.phrases import one_line, percent
from footy.render.views.report_parts import long_date

_FEWEST_CARDS, _USUAL_CARDS, _MOST_CARDS = 3, 24, 48
_LEAST_SWING = 0.01
_NOISE = 5  # over the root of the runs, it is the most that luck would swing a chance
_SCORES_SHOWN = 3
_STAKES_SHOWN = 2
# A swing counts for this share with each card that its team, or its outcome, already has.
_SAME_TEAM, _SAME_OUTCOME = 0.5, 0.8

Key = tuple[str, str, str | None]


def matches_section(report: Report, titles: Mapping[str, str]) -> Iterator[PageBlock]:
    """The next round or, with no dates to go by, the matches that matter most."""
    if not report.coming:
        return
    stakes = _stakes(report)
    count = min(max(len(report.ratings) // 2, _FEWEST_CARDS), _USUAL_CARDS)
    about = "The chance of each result after 90 minutes."
    if dated := [match for match in report.coming if match["date"]]:
        shown = _whole_days(dated, count)
    else:
        shown = _spread_over_races(report.coming, stakes, count)
        about += " No dates are known, so these are the ones that matter most in each race."
    yield Section("Matches", "Coming matches", about)
    yield Grid([[_card(match, stakes[_key(match)], titles)] for match in shown[:_MOST_CARDS]])
    if rest := len(shown[_MOST_CARDS:]):
        yield Note(f"And {rest:,} more on that day.")


def _whole_days(dated: list[ComingMatch], count: int) -> list[ComingMatch]:
    """The first days' matches, as near to so many as whole days come."""
    ends = accumulate(Counter(match["date"] for match in dated).values())
    return dated[: min(ends, key=lambda end: (abs(end - count), -end))]


def _key(match: ComingMatch | MatchImportance) -> Key:
    return match["home"], match["away"], match["date"]


def _stakes(report: Report) -> dict[Key, list[MatchImportance]]:
    """For each match, the greatest swing of each team that it moves, the greatest first."""
    stakes: dict[Key, list[MatchImportance]] = defaultdict(list)
    least = max(_LEAST_SWING, _NOISE / report.forecast.runs**0.5)
    for row in report.forecast.importance or ():
        own = stakes[_key(row)]
        if row["swing"] >= least and all(row["team"] != other["team"] for other in own):
            own.append(row)
    return stakes


def _spread_over_races(
    coming: Sequence[ComingMatch], stakes: Mapping[Key, list[MatchImportance]], count: int
) -> list[ComingMatch]:
    """By swing alone, one close fight would take every card."""
    left, shown = list(coming), list[ComingMatch]()
    teams, outcomes = Counter[str](), Counter[str]()

    def worth(match: ComingMatch) -> float:
        return sum(
            row["swing"]
            * _SAME_TEAM ** teams[row["team"]]
            * _SAME_OUTCOME ** outcomes[row["outcome"]]
            for row in stakes[_key(match)][:1]
        )

    while left and len(shown) < count:
        shown.append(max(left, key=worth))
        left.remove(shown[-1])
        for row in stakes[_key(shown[-1])][:1]:
            teams[row["team"]] += 1
            outcomes[row["outcome"]] += 1
    return shown


def _card(
    match: ComingMatch, stakes: Sequence[MatchImportance], titles: Mapping[str, str]
) -> MatchCard:
    lines = []
    if leg := match["first_leg"]:
        lines.append(f"First leg: {match['home']} {leg[0]}, {match['away']} {leg[1]}")
    if scores := match["likeliest_scores"][:_SCORES_SHOWN]:
        texts = (
            f"{each['home_goals']}-{each['away_goals']} ({percent(each['probability'])})"
            for each in scores
        )
        lines.append(f"Likeliest: {', '.join(texts)}")
    lines += [_at_stake(each, one_line(titles[each["outcome"]])) for each in stakes[:_STAKES_SHOWN]]
    when = [match["date"] and long_date(match["date"]), "Neutral ground" * match["neutral"]]
    chances = (match["home_win"], match["draw"], match["away_win"])
    return MatchCard(" · ".join(filter(None, when)), match["home"], match["away"], chances, lines)


def _at_stake(stake: MatchImportance, outcome: str) -> str:
    team, chances = stake["team"], [stake["if_home_win"], stake["if_draw"], stake["if_away_win"]]
    first, draw, last = map(percent, chances[::-1] if team == stake["away"] else chances)
    if team in (stake["home"], stake["away"]):
        ways = f"{first} with a win, {draw} with a draw, {last} with a loss"
    else:
        ways = f"{first} if {stake['home']} win, {draw} with a draw, {last} if {stake['away']} win"
    return f"{outcome} for {team}: {ways}."
