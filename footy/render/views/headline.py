"""A page's first lines: who leads the race that matters most and is still open."""

from collections.abc import Iterator, Mapping, Sequence

from footy.api.season import SeasonForecast
from footy.render.blocks import Note
from footy.render.phrases import one_line, percent
from footy.render.views.season import zone_chance, zone_titles

_ALL_BUT_SURE = 0.95
_WORTH_NAMING = 0.001
_MOST_RIVALS = 2
_MOST_PLACES = 6  # a longer list is no headline

Chances = Mapping[str, float | None]


def title_line(chances: Chances) -> Iterator[Note]:
    first, *others = _likeliest_first(chances)
    if chances[first] == 1:
        yield Note(f"{first} are champions.")
    elif chances[first]:
        at = percent(chances[first])
        yield Note(f"{first} are the likeliest champions, at {at}{_ahead_of(others, chances)}.")


def league_lines(season: SeasonForecast) -> Iterator[Note]:
    """Promotion comes before the title, and a title that is all but won gives way to any race."""
    titles = zone_titles(season)
    chances = {
        zone: {team["team"]: zone_chance(team, zone) for team in season.teams} for zone in titles
    }
    races = ("promotion", "title", "top", "relegation")
    lead = next((zone for zone in races if zone in titles and _is_open(chances[zone])), "title")
    if lead != "title":
        yield _race_line(chances[lead], one_line(titles[lead]))
    yield from title_line({team["team"]: team["title"] for team in season.teams})


def _likeliest_first(chances: Chances) -> list[str]:
    return sorted(chances, key=lambda team: -(chances[team] or 0))


def _places(chances: Chances) -> int:
    return round(sum(chance or 0 for chance in chances.values()))


def _sure(chances: Chances) -> list[str]:
    return [team for team in _likeliest_first(chances) if (chances[team] or 0) >= _ALL_BUT_SURE]


def _is_open(chances: Chances) -> bool:
    return len(_sure(chances)) < _places(chances) <= _MOST_PLACES


def _race_line(chances: Chances, title: str) -> Note:
    aims = {"Promotion": "go up", "Relegation": "go down", "Last place": "finish last"}
    aim = aims.get(title, f"finish in the {title.lower()}")
    teams, sure, places = _likeliest_first(chances), _sure(chances), _places(chances)
    leaders = _with_chances(teams[len(sure) : places], chances)
    company = f" with {_with_chances(sure, chances)}" if sure else ""
    rivals = _ahead_of(teams[places:], chances, "followed by")
    return Note(f"{leaders} are the likeliest to {aim}{company}{rivals}.")


def _ahead_of(others: Sequence[str], chances: Chances, link: str = "ahead of") -> str:
    rivals = [team for team in others[:_MOST_RIVALS] if (chances[team] or 0) >= _WORTH_NAMING]
    return f", {link} {_with_chances(rivals, chances)}" if rivals else ""


def _with_chances(teams: Sequence[str], chances: Chances) -> str:
    *others, last = (f"{team} ({percent(chances[team])})" for team in teams)
    return f"{', '.join(others)} and {last}" if others else last
