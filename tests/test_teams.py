import pytest

from footy.reading.lookalikes import lookalikes
from footy.teams import plain_text, team_key


@pytest.mark.parametrize(
    "one, other",
    [
        ("Curaçao", " CURACAO"),
        ("Nott'm Forest", "Nott’m\u00a0forest."),
        ("USA", "United States"),
        ("Türkiye", "Turkey"),
        ("Bodø/Glimt", "Bodo/Glimt"),
        ("Saint-Étienne", "Saint Etienne"),
        ("Preußen", "Preussen"),
    ],
)
def test_spellings_of_one_team(one, other):
    assert team_key(one) == team_key(other)


@pytest.mark.parametrize(
    "one, other",
    [("Reggiana", "Reggina"), ("Dundee", "Dundee United"), ("A+", "A-"), ("=1+1", "11")],
)
def test_different_teams(one, other):
    assert team_key(one) != team_key(other)


def test_terminal_codes_are_removed():
    assert plain_text("\x1b[31mRed\x1b[0m\nStar\x1b]0;title\x07\x9b") == "Red Star"


def test_lookalikes_are_slips_and_short_forms_only():
    names = [
        "Uruguay",
        "Uruguray",
        "Raith Rvs",
        "Raith",
        "Team A",
        "Team B",
        "Club 11",
        "Club 12",
        "Real Madrid",
        "Real Betis",
    ]
    assert lookalikes(names, [20, 1] * 5) == [(1, 0), (3, 2)]


def test_half_a_character_is_shown_as_unknown():
    assert plain_text("Rov\ud800ers") == "Rov\ufffders"
