import pytest

import footy
from footy.storage import competition_file
from tests.conftest import ROOT

VERSION_1 = ROOT / "tests" / "fixtures" / "competition-version-1.toml"


def test_version_1_still_opens(world):
    cup = competition_file.load(str(VERSION_1))
    table, seconds, *rounds = cup.stages
    assert (table.rules.win_points, [each.legs for each in rounds]) == (2, [2, 1, 1])
    assert list(seconds.entrants) == [group.places[1] for group in table.groups]
    assert cup.teams[rounds[-1].hosts[0]] == "Spain"
    report = footy.simulate(VERSION_1, world, 1_000)
    assert dict(report.to_frame()[report.rounds].sum()) == pytest.approx(
        {"semi_final": 4, "final": 2, "winner": 1}
    )


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("format_version = 1", "format_version = 3", "newer footy"),
        ("legs = 2", "legs = 3", r"rounds\[1\].legs"),
        ("hosts", "host", "host: unknown entry"),
        ('"goals"]', '"gaols"]', "tie_breaks.*gaols"),
        ('"Ghana"', '"japan"', "Japan is listed twice"),
        ('["Spain", "Morocco"]', '["Spian"]', "Spian.*hosts"),
        ('"1A", "T1"', '"1C", "T1"', "match 1: '1C'"),
        ('"W1", "W2"', '"W1", "W9"', "match 4: 'W9'"),
        ('"W1", "W2"', '"W1", "W1"', "match 4: 'W1' already"),
        ('"W1", "W2"', '"W1", "3A"', "W2 must play on"),
        ("id = 2", "id = 1", "names two places"),
        ('["A", "B"]', '["A"]', "best_thirds.table"),
        ("count = 1", "count = 3", "best_thirds"),
        ("end = 2030", "end = 2029", "end"),
        ("[groups]", "[groups", "line 11"),
        ('"Brazil"', '"Brasil"', "Did you mean Brazil"),
    ],
)
def test_mistakes_name_the_entry(world, write, old, new, message):
    with pytest.raises(footy.FootyError, match=message):
        footy.simulate(write(VERSION_1.read_text().replace(old, new, 1), "cup.toml"), world, 10)


TABLE = (
    'name = "X"\n{}\n[[stages]]\nkind = "table"\ngroups.A = ["Spain", "Japan", "Ghana", "Peru"]\n'
)
ROUND = '[[stages]]\nkind = "round"\nname = "final"\n'


@pytest.mark.parametrize(
    "top, rest, message",
    [
        ("teams = 3", "", "teams: it is 3"),
        ("draw_points = 4", "", "draw_points"),
        ("eras = 3", "", "eras: each needs"),
        ('zones.title = ["1-2"]', "", "one place"),
        ('zones.down = ["5"]', "", "no place 5 among 4"),
        pytest.param(f"zones.all = {['1-4'] * 600}", "", "more than 2,048 places", id="places"),
        pytest.param("a." * 60 + "a = 1", "", "nested too deeply", id="dotted key"),
        pytest.param("a = " + "[" * 5_000, "", "nested too deeply", id="lists"),
        ("", "meetings = 0", "has no matches"),
        ("", "limits = [{ teams = ['Spain'] }]", "for a draw"),
        ("", '[[stages]]\nkind = "eligible"\nwithout = ["Spian"]', "Is it Spain"),
        ("", '[[stages]]\nkind = "split"\ngroups = [{name = "a", places = "1"}]', "range"),
        ("", '[[stages]]\nkind = "cup"', "stages"),
        ("", ROUND + 'seeded = ["1-3"]', "do not pair off"),
        ("", ROUND + 'seeded = ["1-2"]\npots = [["3-4"]]', "needs one of"),
        ("", ROUND + 'seeded = ["1-4"]', "must play on"),
        ("", ROUND + 'seeded = ["winners of semi"]', "winners of semi"),
    ],
)
def test_mistakes_in_format_2_name_the_entry(world, write, top, rest, message):
    with pytest.raises(footy.FootyError, match=message):
        footy.simulate(write(TABLE.format(top) + rest, "cup.toml"), world, 10)
