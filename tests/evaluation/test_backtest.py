import numpy as np
import pandas as pd
import pytest

import footy
from footy.evaluation.walk import period_starts
from footy.probability.families import FAMILIES
from tests.invented import league, with_measures

CHANCES = ["home_win", "draw", "away_win"]
TOP_FIVE = ("premier-league", "la-liga", "serie-a", "bundesliga", "ligue-1")


def forecasts(*arguments, **options):
    return pd.DataFrame(footy.backtest(*arguments, **options).forecasts)


@pytest.mark.parametrize("options", [{}, {"plain": True}, {"family": "bivariate-poisson"}])
def test_nothing_from_a_period_or_later_reaches_its_forecasts(options):
    frame = with_measures(league(matches=500)[0])
    changed, later = frame.copy(), frame.date >= "2021-06-01"
    other = with_measures(frame, seed=9).assign(
        home_score=frame.away_score + 3, away_score=frame.home_score
    )
    changed[later] = other[later]
    changed.loc[frame.date >= "2021-07-01", "home_team"] = "Stranger"
    one, two = (
        forecasts(rows, "2021-04-01", every="month", **options) for rows in (frame, changed)
    )
    known = (one.date < "2021-07-01").sum()
    assert one[CHANCES][:known].equals(two[CHANCES][:known])
    assert not np.allclose(one[CHANCES][known:][:5], two[CHANCES][known:][:5])


@pytest.mark.parametrize("family", FAMILIES)
def test_backtest_gives_what_fit_and_predict_give(family):
    frame = with_measures(league(matches=600, days=1500)[0])
    last = forecasts(frame, "2023-11-01", "2024-01-31", "month", family=family).iloc[-1]
    fresh = footy.fit(frame, before="2024-01-01", family=family).predict(last.home, last.away)
    assert list(last[CHANCES]) == pytest.approx(
        [fresh.home_win, fresh.draw, fresh.away_win], abs=2e-4
    )


def test_scores_follow_from_the_forecasts():
    frame = with_measures(league()[0])
    frame.loc[frame.index[-20:], "AvgH"] = np.nan
    frame.loc[frame.index[-1], "away_team"] = "Stranger"
    report = footy.backtest(frame, "2021-01-01", compare=[{"use": "goals"}])
    rows = pd.DataFrame(report.forecasts)
    chances, happened = (
        rows[CHANCES].to_numpy(),
        np.eye(3)[1 - np.sign(rows.home_goals - rows.away_goals)],
    )
    assert (report.matches, report.newcomer_matches) == ((frame.date >= "2021-01-01").sum(), 1)
    assert report.rps == pytest.approx(
        (np.cumsum(chances - happened, axis=1) ** 2).sum(axis=1).mean() / 2
    )
    assert report.log_loss == pytest.approx(-np.log(chances[happened > 0]).mean())
    assert report.brier == pytest.approx(((chances - happened) ** 2).sum(axis=1).mean())
    assert report.market["matches"] == report.matches - 20
    assert sum(row["forecasts"] for row in report.calibration) == 3 * report.matches
    assert report.comparisons[0]["rps"] == pytest.approx(
        footy.backtest(frame, "2021-01-01", use="goals").rps
    )


@pytest.mark.parametrize(
    "every, start",
    [
        ("day", "2024-05-19"),
        ("week", "2024-05-13"),
        ("month", "2024-05-01"),
        ("quarter", "2024-04-01"),
    ],
)
def test_periods(every, start):
    assert str(period_starts(np.array(["2024-05-19"], "M8[D]"), every)[0]) == start


@pytest.mark.parametrize(
    "use, required", [(None, 0.1975), ("goals,shots", 0.1993), ("goals", 0.2005)]
)
def test_five_leagues(leagues, use, required):
    reports = [
        footy.backtest(leagues / name, "2019-07-01", "2025-06-30", use=use) for name in TOP_FIVE
    ]
    rps, market, forecast, seen = np.average(
        [(report.rps, report.market["rps"], *report.draws.values()) for report in reports],
        axis=0,
        weights=[report.matches for report in reports],
    )
    assert sum(report.matches for report in reports) == 10_707
    assert market == pytest.approx(0.1952, abs=5e-5)
    assert market < rps <= required and abs(forecast - seen) < 0.01
    assert [row["season"] for row in reports[2].seasons] == [
        f"{year}-{year - 1999}" for year in range(2019, 2025)
    ]


def test_internationals(internationals):
    report = footy.backtest(internationals, "2018-01-01", every="quarter")
    assert report.matches == 8_220 and report.rps <= 0.1654


def test_when_odds_stop_forecasts_are_as_good_as_from_goals(leagues):
    gains = []
    for name in TOP_FIVE:  # one league's two seasons are too few to tell
        files = [leagues / name / f"season-{year}{year + 1}.csv" for year in range(12, 17)]
        frames = [pd.read_csv(file, encoding="latin-1") for file in files]
        frames[3:] = [frame.iloc[:, :6] for frame in frames[3:]]
        report = footy.backtest(frames, "2015-07-01", compare=[{"use": "goals"}])
        gains.append(report.comparisons[0]["rps"] - report.rps)
    assert np.mean(gains) > -0.0007  # two standard errors


def test_tuning_finds_a_short_memory_where_teams_keep_changing():
    eras = [league(seed, matches=150, level=4, days=40)[0] for seed in range(8)]
    frame = pd.concat(
        era.assign(date=era.date + pd.Timedelta(days=40 * at)) for at, era in enumerate(eras)
    )
    assert (
        footy.fit(frame, tune=True).to_dict()["half_life"]
        < footy.fit(frame).to_dict()["half_life"] / 1.9
    )


def test_history_is_what_was_known_on_each_date():
    frame, _ = league()
    row = footy.history("t3", frame, every="quarter").history[3]
    known = footy.fit(frame, before=row["date"]).rank(all=True).set_index("team").loc["T3"]
    assert (row["ratio"], row["matches"]) == pytest.approx((known.ratio, known.matches), rel=5e-4)


@pytest.mark.parametrize("plain", [True, False])
def test_recovery_is_consistent_and_intervals_cover(plain):
    small, large = footy.recover(sizes=[200, 3_200], runs=60, plain=plain).sizes
    assert large["error"] < small["error"] / 3 and abs(large["bias"]) < 0.01
    assert [small["coverage"], large["coverage"]] == pytest.approx([0.95, 0.95], abs=0.02)


def test_tuning_narrows_the_prior_where_all_teams_are_alike():
    frame, _ = league(teams=30, matches=900, days=140)
    frame["home_score"], frame["away_score"] = np.random.default_rng(0).poisson(
        1.4, (2, len(frame))
    )
    tuned, usual = (footy.fit(frame, tune=tune).to_dict()["prior"] for tune in (True, False))
    assert tuned > 2 * usual
