import pytest

from footy.storage.league_rules import league_rules


@pytest.mark.parametrize("code, first_year", [("D1", 1995), ("SP1", 1995), ("I1", 1994)])
def test_three_points_for_a_win_start_in_their_own_season(code, first_year):
    years = (first_year - 1, first_year, first_year + 1)
    assert [league_rules(None, code, year)[1].win_points for year in years] == [2, 3, 3]
