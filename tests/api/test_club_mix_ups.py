"""A team is never taken for another: an old club, a women's side, an amateur, or a namesake."""

from pathlib import Path

import pandas as pd
import pytest

import footy
from footy.reading.reader import read_matches
from footy.teams import TeamIndex
from tests.competition.helpers import clubs, round_robin, season_of

CUP = "champions-league-2026-27"
ENGLISH = ["Arsenal", "Aston Villa", "Chelsea", "Everton", "Liverpool", "Fulham"]
FAMOUS = ["Arsenal", "Man City", "Juventus", "Real Madrid", "Barcelona"]


@pytest.fixture(scope="module")
def europe():
    return footy.load("clubs")


def league(names, country, label, start="2024-08-03"):
    return season_of(round_robin([f"{name} ({country})" for name in names]), start, league=label)


def test_a_club_that_is_too_old_to_count_stays_in_its_own_country():
    north, south = clubs(18)[:10], clubs(18)[10:]
    ties = [(f"{one} (NOR)", f"{other} (MLT)") for one, other in zip(north, south, strict=False)]
    cup = season_of([ties, ties[::-1]], "2024-08-07", league="Cup")
    old = [
        league(["Stayed", *south[:5]], "MLT", "South", "2015-08-01"),
        league(["Renamed", *south[:5]], "MLT", "Old South", "2014-08-01"),
        season_of([[("Lost (FIN)", f"{north[0]} (NOR)")]], "2005-08-01", league="Cup"),
    ]
    now = [league(north, "NOR", "North"), league(south, "MLT", "South")]
    frame = pd.concat([*old, *now, cup.assign(home_goals=4, away_goals=0)])
    ranking = footy.fit(frame).rank(all=True).set_index("team")
    lapsed = ["Stayed", "Renamed", "Lost"]
    assert list(ranking.league[lapsed]) == ["South", "South", ""]
    assert ranking.ratio[lapsed].max() < ranking.ratio[south].mean() < ranking.ratio[north].mean()


def test_every_bundled_club_is_in_a_league_of_its_own_country_or_a_neighbours(europe):
    teams = europe.rank(all=True)
    abroad = {each.country for each in teams.itertuples() if each.country not in each.league}
    assert abroad <= {"Wales", "Monaco", "Liechtenstein", "Andorra", "Northern Ireland"}


def test_a_womens_side_is_tagged_when_the_men_are_spelt_otherwise():
    men = season_of(round_robin([f"{name} FC" for name in ENGLISH]), league="Top")
    women = season_of(round_robin(["Aston Villa", *clubs(7)]), league="Women's Super League")
    model = footy.fit([men, women])
    assert "Aston Villa (women)" in model.teams and "Aston Villa" not in model.teams
    assert model.teams[model.ratings.index.get("Aston Villa")] == "Aston Villa FC"


def result(label, home, away):
    return {"date": "2026-11-24", "competition": label, "home": home, "away": away, "score": "1-1"}


@pytest.mark.parametrize("label", ["UEFA Women's Champions League", "UEFA Youth League"])
@pytest.mark.parametrize("own", [[], [result("UCL", "Man City", "Napoli")]])
def test_a_cup_leaves_out_women_and_youth(label, own):
    report = footy.simulate(CUP, runs=10, results=[result(label, "Arsenal", "Dortmund"), *own])
    assert report.played == 72 + len(own)
    assert any("for men's first teams" in note for note in report.notes)


@pytest.mark.parametrize("label", ["UCL", "Champions League 2026/27", "Ligue des champions", None])
def test_a_cup_ignores_a_domestic_match_between_two_entrants(label):
    own = [result(label, "Arsenal", "Dortmund")] if label else []
    rows = [*own, result("Premier League", "Arsenal", "Man City")]
    assert footy.simulate(CUP, runs=10, results=rows).played == 72 + len(own)


@pytest.mark.parametrize(
    "names, label, is_apart",
    [
        ([*FAMOUS, "Dog and Duck"], "Thursdays", True),
        (FAMOUS, "Office five-a-side", True),
        (FAMOUS, "Super League", False),
        ([*FAMOUS[1:4], "Dog and Duck"], "Group A", False),
    ],
)
def test_famous_names_from_several_countries_may_be_amateurs(names, label, is_apart):
    real = season_of(
        [[(name, "Liverpool") for name in FAMOUS]], league="UEFA Champions League", seed=1
    )
    model = footy.fit([real, season_of(round_robin(names), "2024-09-03", league=label)])
    assert model.ratings.groups.max() == is_apart


@pytest.mark.parametrize(
    "name, choices",
    [
        ("Sparta", ["Sparta Prague", "Sparta Rotterdam"]),
        ("Dynamo", ["Zagreb", "Kiev", "Moskva"]),
        ("Dinamo", ["Zagreb", "Kiev", "Moskva"]),
        ("Union", ["Saint-Gilloise", "Berlin"]),
        ("Paris", ["Paris Saint-Germain", "Paris FC"]),
        ("Berlin", ["Union Berlin"]),
        ("Austria", ["Wien", "Klagenfurt"]),
        ("Leipzig", ["RB Leipzig", "Lok Leipzig"]),
        ("Cologne", ["Köln"]),
        ("United", ["Manchester United"]),
        ("City", ["Manchester City"]),
    ],
)
def test_an_unclear_name_gets_the_likely_clubs(name, choices):
    with pytest.raises(footy.UnknownTeamError) as caught:
        footy.predict(name, "Chelsea")
    assert all(choice in str(caught.value) for choice in choices)


@pytest.mark.parametrize(
    "name", ["Man City", "Inter", "Bayern", "Milan", "Wolves", "Sporting CP", "Frankfurt", "PSV"]
)
def test_a_usual_short_name_is_clear(europe, name):
    assert europe.ratings.index.get(name) is not None


def test_a_country_settles_a_shared_word(europe):
    assert europe.teams[europe.ratings.index.get("Sparta", "Netherlands")] == "Sparta Rotterdam"


def test_a_womens_season_refuses_mens_ratings():
    women = season_of(round_robin(ENGLISH), league="Women's Super League")
    men = footy.fit(season_of(round_robin(ENGLISH), league="English Premier League"))
    for model in ("clubs", men):
        with pytest.raises(footy.FootyError, match="not the men's team"):
            footy.season(women, model=model, runs=10, before="2024-09-01")
    footy.season(women, model=footy.fit(women), runs=10, before="2024-09-01")


def test_bare_fixtures_may_spell_a_club_in_two_ways():
    rows = [{"home": "Man Utd", "away": "Spurs"}, {"home": "Manchester United", "away": "Wolves"}]
    assert not any("kept apart" in note for note in read_matches(rows).notes)


def test_a_league_that_is_its_whole_group_has_no_interval(sample, cli):
    footy.fit(sample).save()
    assert "1.00-1.00" not in cli("rank", "--leagues").out


def test_a_plot_has_the_leagues_names_in_full():
    ranking = footy.rank("clubs", leagues=True, top=20)
    footy.plot(ranking, "leagues.svg")
    text = Path("leagues.svg").read_text(encoding="utf-8")
    assert all(row["league"] in text for row in ranking.leagues)


def test_an_unknown_competition_lists_the_likeliest_first():
    labels = [*(f"Division {at}" for at in range(10)), "Far Premier League"]
    files = [
        season_of(round_robin([f"{name} {at}" for name in clubs(4)]), league=label, seed=at)
        for at, label in enumerate(labels)
    ]
    with pytest.raises(footy.FootyError, match="have: Far Premier League"):
        footy.season(pd.concat(files), competition="Premier League")


def test_womens_fixtures_do_not_take_the_mens_ratings(write):
    path = write("date,competition,home,away\n2026-12-05,Women's Super League,Arsenal,Chelsea\n")
    with pytest.raises(footy.FootyError, match=r"Arsenal \(women\)"):
        footy.predict_fixtures(path, model="clubs")


GERMAN = ["RB Leipzig", "M'gladbach", "Bayern Munich", "Dortmund", "Freiburg", "Werder Bremen"]


def test_a_word_of_one_team_finds_it_and_shows_it_in_full():
    model = footy.fit(season_of(round_robin(GERMAN), league="Bundesliga"))
    forecast = model.predict("Gladbach", "Leipzig", adjust="Leipzig:attack=-5%")
    assert (forecast.home, forecast.away) == ("M'gladbach", "RB Leipzig")
    assert forecast.notes == ["Took Leipzig as RB Leipzig."]
    listed = footy.predict_fixtures([{"home": "Leipzig", "away": "Freiburg"}], model=model)
    assert listed.rows()[0]["home"] == "RB Leipzig" and forecast.notes[0] in listed.notes
    strangers = [{"home": "Leipzig", "away": "Red Lion"}, {"home": "Swan", "away": "Crown"}]
    with pytest.raises(footy.UnknownTeamError, match="no team 'Leipzig'"):
        footy.predict_fixtures(strangers, model=model)


@pytest.mark.parametrize(
    "name, teams",
    [
        ("Dundee", ["Dundee United"]),
        ("Ireland", ["Northern Ireland"]),
        ("Guinea", ["Equatorial Guinea"]),
        ("Manchester", ["Manchester City", "Man United"]),
        ("Rovers", ["Oakfield Rovers"]),
        ("Oakfield", ["Oakfield Rovers", "Oakfield Town"]),
        ("Oakfield", ["Oakfield Rovers II"]),
        ("Wales", ["Oakfield (Wales)"]),
    ],
)
def test_a_word_that_may_mean_another_team_finds_none(name, teams):
    assert TeamIndex(teams).get_typed(name) is None
