import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import footy
from footy.probability.families import FAMILIES
from tests.conftest import ROOT
from tests.invented import league, results

VERSION_1 = ROOT / "tests" / "fixtures" / "model-version-1.json"


@pytest.mark.parametrize("family", FAMILIES)
def test_a_saved_model_is_the_same_model(family):
    model = footy.fit(league()[0], family=family, team_home_advantage=True)
    model.save("model.json")
    loaded = footy.load("model.json")
    assert loaded.rank().equals(model.rank()) and loaded.summary == model.summary
    for rival, options in (("T2", {}), ("New", {"newcomer": "New"})):
        after, before = (each.predict("T1", rival, **options) for each in (loaded, model))
        assert after.goal_difference == before.goal_difference
        assert after.intervals == before.intervals


def test_unrated_teams_survive_saving():
    footy.fit(results("A B 1 1", "B C 2 2", "C A 1 3", "A Blank 4 0"), plain=True).save(
        "model.json"
    )
    assert footy.rank("model.json").unrated == {"Blank": "never scored"}


def test_version_1_still_opens():
    model = footy.load(VERSION_1)
    goals = model.predict("Rovers", "City").expected_goals
    assert goals == pytest.approx({"home": 1.25 * 1.5 * 1.25 * 1.2, "away": 1.25 * 0.8 * 0.8 * 0.9})
    assert (model.family_parameters, model.matches, model.log_likelihood) == (
        {"rho": -0.05},
        12,
        -30.5,
    )
    assert list(model.rank(all=True).team) == ["Rovers", "Athletic", "City"]


@pytest.mark.parametrize(
    "old, new, message",
    [
        ('"format_version": 1', '"format_version": 3', "newer footy"),
        ('"attack": 1.5', '"attack": -1', r"teams\[1\].attack"),
        ('"attack": 1.5', '"attack": NaN', "finite"),
        ('"group": 0', '"group": 7', "group"),
        ('"shape": -0.05', '"shape": 40', "shape"),
        ('"City"', '"Rovers"', "twice"),
        ("]\n}", "", "damaged"),
        ("{", "[" * 100_000, "damaged"),
    ],
    ids=range(8),
)
def test_damage_is_named(write, old, new, message):
    with pytest.raises(footy.FootyError, match=message):
        footy.load(write(VERSION_1.read_text().replace(old, new, 1), "model.json"))


def test_only_a_model_is_overwritten(world, write):
    for text in ("Home,Away,Score\n", '{"format": "other"}'):
        path = write(text, "precious.json")
        with pytest.raises(footy.FootyError, match="left alone"):
            world.save(path)
        assert path.read_text() == text


@pytest.mark.parametrize(
    "failure",
    [
        OSError(28, "No space left on device"),
        PermissionError(13, "Permission denied"),
        KeyboardInterrupt(),
    ],
)
def test_a_failed_save_leaves_the_old_model(world, write, monkeypatch, failure):
    path = write(VERSION_1.read_text(), "model.json")

    def fail(_):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((footy.FootyError, KeyboardInterrupt)):
        world.save(path)
    assert path.read_text() == VERSION_1.read_text() and list(path.parent.iterdir()) == [path]


def test_rival_writers_always_leave_a_whole_model(world):
    def save_and_read(model):
        model.save("model.json")
        return len(json.loads(Path("model.json").read_bytes())["teams"])

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(save_and_read, [world, footy.load(VERSION_1)] * 20)) <= {
            3,
            len(world.teams),
        }


@pytest.mark.parametrize("family", FAMILIES)
def test_whatever_fits_can_be_loaded(family):
    fitted = 0
    for seed in range(12):
        try:
            model = footy.fit(league(seed, teams=5, matches=14)[0], plain=True, family=family)
        except footy.FootyError:
            continue
        model.save("model.json")
        assert footy.load("model.json").teams == model.teams
        fitted += 1
    assert fitted > 3


def test_a_file_of_countless_parts_is_refused_unread(write):
    with pytest.raises(footy.FootyError, match="too many parts"):
        footy.load(write('{"format":"footy-model","teams":[' + "{}," * 3_000_000, "model.json"))
