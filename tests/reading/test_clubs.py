"""One club, whatever its spelling."""

import pandas as pd
import pytest

import footy
from footy.clubs import club_table
from footy.reading.reader import read_matches
from footy.teams import TeamIndex, team_key
from tests.competition.helpers import clubs, round_robin, season_of

SHORT = ["Arsenal", "Man City", "Wolves", "Tottenham", "Chelsea", "Everton"]
LONG = [f"{name} FC" for name in ("Arsenal", "Manchester City", "Wolverhampton Wanderers")]
LONG += ["Tottenham Hotspur", "Chelsea FC", "Everton FC"]


def teams_in(*sources, **options):
    return set(footy.fit(list(sources), **options).teams)


def test_the_published_pairs_join_and_no_false_one_does(shared):
    pairs = pd.read_csv(shared / "reference" / "club-name-pairs.csv")
    joined = []
    for pair in pairs.itertuples():
        countries = (pair.country.split("/") * 2)[:2]
        rows = [
            {"country": country, "home": name, "away": rival, "score": "1-0"}
            for name, country, rival in zip((pair.first, pair.second), countries, "XY", strict=True)
        ]
        joined.append(len(read_matches(rows).matches.teams) == 3)
    shares = pd.Series(joined).groupby(pairs.same).mean()
    assert shares[False] == 0 and shares[True] >= 0.9


def test_the_tables_keys_are_as_footy_makes_them():
    assert all(team_key(club.name) in club.keys for own in club_table().values() for club in own)


def test_two_spellings_join_and_the_latest_is_shown():
    old, new = season_of(round_robin(LONG), "2023-08-05"), season_of(round_robin(SHORT) * 7)
    model = footy.fit([old, new])
    assert set(model.teams) == set(SHORT)
    assert any("Man City = Manchester City FC" in note for note in model.notes)
    assert model.predict("Manchester City", "Spurs").home == "Manchester City"
    with pytest.raises(footy.FootyError, match="cannot play itself"):
        model.predict("Man City", "Manchester City")


def test_a_saved_model_still_knows_other_spellings():
    footy.fit(season_of(round_robin(SHORT))).save("model.json")
    model = footy.load("model.json")
    assert (
        model.predict("Wolverhampton Wanderers", "Chelsea").draw
        == model.predict("Wolves", "Chelsea").draw
    )


@pytest.mark.parametrize("country", ["England", "ENG", "eng"])
def test_a_country_may_be_a_name_or_a_code(country):
    rows = [
        {"country": "England", "home": "Man City", "away": "Red Lion", "score": "1-0"},
        {"country": country, "home": "Manchester City", "away": "Red Lion", "score": "2-0"},
    ]
    assert len(teams_in(rows)) == 2


def test_an_amateur_arsenal_is_not_the_london_one():
    sunday = season_of(round_robin(["Arsenal", *clubs(5)]), "2024-08-06", days=28, league="Sunday")
    for names in (SHORT, LONG):
        model = footy.fit([season_of(round_robin(names), league="Top"), sunday])
        assert len(model.teams) == 12 and model.ratings.groups.max() == 1
    with pytest.raises(footy.UnknownTeamError):
        footy.fit(sunday).predict("Arsenal FC", clubs(1)[0])


def test_a_typed_result_joins_the_club_that_it_names():
    typed = [{"date": "2024-12-01", "home": "Man City", "away": "Red Lion", "score": "9-0"}]
    files = [season_of(round_robin(LONG), "2023-08-05"), season_of(round_robin(SHORT)), typed]
    assert len(teams_in(*files)) == 7


def test_a_clubs_women_stay_apart_under_any_spelling():
    women = season_of(round_robin(LONG), league="Women's Super League")
    assert len(teams_in(season_of(round_robin(SHORT), league="Top", seed=1), women)) == 12


def test_codes_beside_names_part_namesakes_and_are_not_shown(write):
    lines = "= Cup\nArsenal (ENG) v Liverpool (ENG) 1-0\nLiverpool (URU) v Arsenal FC (ENG) 0-2\n"
    teams = teams_in(write(lines, "cup.txt"))
    assert teams == {"Arsenal", "Liverpool (England)", "Liverpool (Uruguay)"}


def test_names_whose_matches_coincide_are_joined():
    own = season_of(round_robin(clubs(8)))
    other = own.replace({name: f"Real {name[::-1].title()}" for name in clubs(8)})
    report = footy.check([own, other])
    assert (report.played, report.teams) == (56, 8)
    assert any("by their matches" in note for note in report.notes)


@pytest.mark.parametrize("seed", range(5))
def test_leagues_that_only_play_on_the_same_days_are_not(seed):
    names = [[f"{name} {at}" for name in clubs(20)] for at in "ABCDEF"]
    files = [season_of(round_robin(own)[:8], seed=10 * seed + at) for at, own in enumerate(names)]
    assert footy.check(files).teams == 120


def test_real_sources_of_one_season_count_once(shared, leagues):
    files = [
        leagues / "la-liga" / "season-2223.csv",
        shared / "data" / "openfootball" / "espana" / "master" / "2022-23" / "1-liga.txt",
    ]
    report = footy.check(files)
    assert (report.played, report.teams) == (380, 20)


def test_a_file_of_aliases(write):
    rows = season_of(round_robin(clubs(4)))
    aliases = write("Old;New\nAldington;Harbour\nbrinington;Docks\n", "names.csv")
    assert teams_in(rows, aliases=aliases) == {"Harbour", "Docks", *clubs(4)[2:]}


@pytest.mark.parametrize(
    "text, message",
    [("a,b\nX,Y\n", "old and new"), ("old,new\nX,\n", "both"), ("old,new\nX,Y\nx,Z\n", "line 3")],
)
def test_a_wrong_file_of_aliases(write, text, message):
    with pytest.raises(footy.FootyError, match=message):
        footy.check(season_of(round_robin(clubs(4))), aliases=write(text, "names.csv"))


def test_a_club_that_vanishes_as_a_like_name_appears_is_pointed_out():
    before = season_of(round_robin(["Harbour Town", *clubs(9)]), "2023-12-01", days=12)
    after = season_of(round_robin(["Harbour Athletic", *clubs(9)]))
    report = footy.check([before, after])
    assert report.teams == 11
    assert any("Harbour Town stops as Harbour Athletic starts" in note for note in report.notes)
    unlike = footy.check([before, after.replace("Harbour Athletic", "Docks Town")])
    assert not any("stops as" in note for note in unlike.notes)


def test_hints_prefer_names_that_hold_the_one_asked_for(world):
    assert TeamIndex(["Northampton", "Southampton", "Wolves"]).suggestions("Wolverhampton") == [
        "Wolves"
    ]
    assert set(world.ratings.index.suggestions("Ireland")) == {
        "Northern Ireland",
        "Republic of Ireland",
    }
    assert world.ratings.index.suggestions("Brasil") == ["Brazil"]


def european_night(name):
    pairs = [(name, "Real Madrid"), ("Celtic", "Juventus"), ("Chelsea", "Bayern Munich")]
    return [{"home": home, "away": away, "score": "1-0"} for home, away in pairs]


def dutch_round(name):
    pairs = [(name, "Feyenoord"), ("PSV", "FC Twente"), ("FC Utrecht", "Heerenveen")]
    return [{"home": home, "away": away, "score": "2-0"} for home, away in pairs]


@pytest.mark.parametrize(
    ("source", "name", "country"),
    [
        (european_night, "Sparta", None),
        (european_night, "Hajduk", None),
        (european_night, "Ajax", "Netherlands"),
        (dutch_round, "Sparta", "Netherlands"),
    ],
)
def test_a_shared_word_names_a_club_only_in_its_country(source, name, country):
    assert read_matches(source(name)).matches.countries.get(name) == country


@pytest.mark.parametrize("at_home", ["Sparta", "Sparta Rotterdam"])
def test_a_shared_word_that_follows_another_file_gets_a_note(at_home):
    notes = read_matches([european_night("Sparta"), dutch_round(at_home)]).notes
    assert any("read as Sparta Rotterdam" in note and "Sparta Praha" in note for note in notes)


def test_a_shared_word_joins_neither_of_two_clubs_in_the_files():
    names = ("Sparta", "Sparta Prague", "Sparta Rotterdam")
    data = read_matches([european_night(name) for name in names])
    assert set(names) <= set(data.matches.teams)
    assert any("Sparta could be several clubs" in note for note in data.notes)
