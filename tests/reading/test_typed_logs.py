"""Walkovers in cups, and headers that look like others."""

import footy


def test_a_walkover_with_no_score_is_a_win_in_a_cup(world, write):
    def chances(score):
        played = write(f"Date,Home,Away,Score\n2024-06-14,Germany,Scotland,{score}\n")
        return footy.simulate("euro-2024", world, 500, results=played).to_frame()

    assert chances("H-W").equals(chances("3-0"))
    assert chances("A-W").equals(chances("0-3"))
    assert not chances("H-W").equals(chances("0-0"))


def test_away_yellow_cards_are_not_a_month(cli, write):
    path = write("Date,HomeTeam,AwayTeam,FTHG,FTAG,HY,AY\n2024-08-17,A,B,2,1,1,3\n")
    assert "month" not in cli("check", path).out
