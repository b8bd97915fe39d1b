from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import footy
from tests.reading.helpers import MATCHES, read, rows, written

PLAIN = ("Date,Home,Away,HG,AG", "{date},{h},{a},{hg},{ag}")


def test_the_order_of_files_changes_nothing(write):
    files = [
        write(written(*PLAIN).upper(), "a.csv"),
        write(written("Date,Home,Away,HG,AG,League,HS,AS", PLAIN[1] + ",Coast,9,{n}"), "b.csv"),
        write(
            written(
                "Date,Home,Away,HG,AG,Season,HS,AS,AvgH,AvgD,AvgA",
                "{date},{a},{h},{ag},{hg},2024,{n},8,5,4,1.7",
            ),
            "c.csv",
        ),
    ]
    found = [read(list(order)).matches for order in permutations(files)]
    for matches in found:
        assert len(matches) == 6 and matches.teams == found[0].teams
        assert matches.competition.where("Coast".__eq__).all() and matches.season.where(bool).all()
        np.testing.assert_equal(matches.measures, found[0].measures)
        np.testing.assert_equal(matches.sides, found[0].sides)


def test_a_turned_copy_gives_its_figures_to_the_right_sides(write):
    text = (
        "Date,Home,Away,HG,AG,Neutral,HS,AS,AvgH,AvgD,AvgA\n"
        "2024-08-17,A,B,2,1,yes,,,,,\n2024-08-17,B,A,1,2,yes,3,9,5,4,1.7"
    )
    measures = read(write(text)).matches.measures
    assert (measures["shots"].T.tolist(), measures["odds"].T.tolist()) == ([[9, 3]], [[1.7, 4, 5]])


def test_another_time_zone_is_not_another_match(write):
    late = [(str(np.datetime64(date) + np.timedelta64(1, "D")), *rest) for date, *rest in MATCHES]
    assert (
        rows([write(written(*PLAIN, matches=late), "late.csv"), write(written(*PLAIN))]) == MATCHES
    )


@pytest.mark.parametrize(
    "second",
    [
        "2024-08-18,10:00,1,A,B,1-0",
        "2024-08-17,15:00,1,A,B,1-0",
        "2024-08-17,10:00,2,A,B,1-0",
        "2024-08-17,10:00,1,B,A,0-1",
    ],
)
def test_real_rematches_stay(write, second):
    assert (
        footy.check(
            write(f"Date,Time,Round,Home,Away,Score\n2024-08-17,10:00,1,A,B,1-0\n{second}")
        ).played
        == 2
    )


@pytest.mark.parametrize(
    "row, unplayed",
    [
        ("2024-08-10,Aton,Cole,,", 0),
        (",Aton,Cole,P,P", 0),
        ("2024-08-10,Cole,Aton,,", 1),
        ("2024-09-10,Aton,Cole,,", 1),
    ],
)
def test_a_postponed_row_gives_way_to_its_replay(write, row, unplayed):
    assert footy.check(write(written(*PLAIN) + row)).unplayed == unplayed


def test_a_postponed_match_stays_where_teams_meet_more_often(write):
    text = written(*PLAIN).replace("4,0", ",") + written("", "2024-10-{d},{h},{a},{hg},{n}")
    assert footy.check(write(text)).unplayed == 1


def two_leagues(column, first, second, other_names=True):
    one = pd.DataFrame(MATCHES, columns=["date", "home", "away", "hg", "ag"])
    other = one.assign(hg=one.ag, ag=one.hg + 1)
    if other_names:
        other = other.replace({"Bury 04": "Belmar", "Cole": "Cazal", "Dax": "Duero"})
    return one.assign(**{column: first}), other.assign(**{column: second})


@pytest.mark.parametrize("column", ["country", "league"])
def test_namesakes_in_two_countries_are_kept_apart(column):
    one, other = two_leagues(column, "Norland", "Sudia")
    model = footy.fit(pd.concat([one, other]))
    assert model.predict("aton (norland)", "Dax").home_win == pytest.approx(
        footy.fit(one).predict("Aton", "Dax").home_win, abs=0.06
    )
    with pytest.raises(footy.UnknownTeamError, match=r'"Aton \(Norland\)" or "Aton \(Sudia\)"'):
        model.predict("Aton", "Dax")
    joined = footy.check([one, other], alias={"Aton (Sudia)": "Aton", "Aton (Norland)": "Aton"})
    assert joined.teams == 7


@pytest.mark.parametrize(
    "column, men, women",
    [
        ("league", "Liga", "Liga F"),
        ("gender", "male", "female"),
        ("league", "Bundesliga", "Frauen-Bundesliga"),
    ],
)
def test_men_and_women_are_different_teams(column, men, women):
    one, other = two_leagues(column, men, women, other_names=False)
    model = footy.fit([one, other])
    assert model.predict("Aton (men)", "Dax").home == "Aton"
    assert (
        model.predict("Aton Women", "Dax (women)").home_win
        < model.predict("Aton", "Dax").home_win - 0.05
    )
    assert footy.predict_fixtures(other, model=model).predictions[0].home == "Aton (women)"


def test_the_files_name_may_say_that_it_is_the_womens(write):
    files = [
        write(written(*PLAIN), name) for name in ("internationals.csv", "womens-internationals.csv")
    ]
    assert (footy.check(files).played, footy.check(files).teams) == (12, 8)


def test_a_venues_country_splits_nobody(internationals):
    frame = pd.read_csv(internationals)
    for rows_ in (frame, frame.query("tournament == 'FIFA World Cup' and date > '2018'")):
        assert footy.check(rows_).teams == len({*rows_.home_team, *rows_.away_team})


def test_a_club_cup_played_in_several_countries_splits_nobody():
    frame = pd.DataFrame(MATCHES, columns=["date", "home", "away", "hg", "ag"])
    assert footy.check(frame.assign(country=frame.home + "land")).teams == 4


def test_a_second_name_is_pointed_out_and_its_alias_mends_it(write):
    copies = [tuple("Harbour" if cell == "Aton" else cell for cell in row) for row in MATCHES]
    path = write(written(*PLAIN, matches=MATCHES + copies))
    assert "alias={'Harbour': 'Aton'}" in footy.check(path).notes[-1]
    assert rows(path, alias={"Harbour": "Aton"}) == MATCHES
