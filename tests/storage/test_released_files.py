"""Files saved by release 0.1.0, beside the answers that it gave from them."""

import json

import pytest

import footy
from tests.conftest import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "release-0.1.0"
ANSWERS = json.loads((FOLDER / "answers.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", ANSWERS["models"])
def test_a_model_gives_the_forecasts_that_it_gave(name, saved_again):
    model, gave = footy.load(FOLDER / f"{name}.json"), ANSWERS["models"][name]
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


@pytest.mark.parametrize("name", ANSWERS["winners"])
def test_a_competition_gives_the_chances_that_it_gave(name):
    report = footy.simulate(FOLDER / f"{name}.toml", FOLDER / "internationals.json", 30_000)
    winners, gave = {row["team"]: row["winner"] for row in report.teams}, ANSWERS["winners"][name]
    assert {team: winners[team] for team in gave} == pytest.approx(gave, abs=0.01)
