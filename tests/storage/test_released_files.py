"""Files saved by each release, beside the answers that it gave from them."""

import json

import pytest

import footy
from tests.conftest import ROOT

RELEASES = sorted((ROOT / "tests" / "fixtures").glob("release-*"))


def saved(kind, suffix):
    return [
        pytest.param(folder / f"{name}.{suffix}", gave, id=f"{folder.name}-{name}")
        for folder in RELEASES
        for name, gave in json.loads((folder / "answers.json").read_bytes())[kind].items()
    ]


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("path, gave", saved("models", "json"))
def test_a_model_gives_the_forecasts_that_it_gave(path, gave, saved_again):
    model = footy.load(path)
    if saved_again:
        model.save("again.json")
        model = footy.load("again.json")
    for old in gave["forecasts"]:
        new = model.predict(**old["question"])
        assert [new.home_win, new.draw, new.away_win] == pytest.approx(old["chances"], abs=1e-9)
        assert new.expected_goals == pytest.approx(old["expected_goals"], abs=1e-9)
    ranking = model.rank(all=True)
    assert list(ranking.team) == gave["ranking"]
    assert dict(ranking.iloc[0][list(gave["first"])]) == pytest.approx(gave["first"])


@pytest.mark.parametrize("path, gave", saved("winners", "toml"))
def test_a_competition_gives_the_chances_that_it_gave(path, gave):
    report = footy.simulate(path, RELEASES[0] / "internationals.json", 30_000)
    winners = {row["team"]: row["winner"] for row in report.teams}
    assert {team: winners[team] for team in gave} == pytest.approx(gave, abs=0.01)
