"""Prices as evidence, and the stakes that come from the blend."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import footy
from footy.errors import FootyError, UsageError

HEADER = "Div,Date,HomeTeam,AwayTeam,B365H,B365D,B365A,WHH,WHD,WHA,AvgH,AvgD,AvgA,MaxH,MaxD,MaxA\n"
PRICES = "2.0,3.4,3.8,2.3,3.2,3.3,2.0,3.4,3.8,2.6,3.9,4.5\n"


def results(forecast):
    return [forecast.home_win, forecast.draw, forecast.away_win]


def row_of(report, market, selection, line=None):
    key = (market, selection, line)
    (row,) = [r for r in report.markets if (r["market"], r["selection"], r["line"]) == key]
    return row


def dixon_coles_grid(home, away, rho):
    grid = np.outer(stats.poisson.pmf(range(25), home), stats.poisson.pmf(range(25), away))
    grid[:2, :2] *= [[1 - home * away * rho, 1 + home * rho], [1 + away * rho, 1 - rho]]
    return grid


def fair_odds(grid):
    return [1 / np.tril(grid, -1).sum(), 1 / np.trace(grid), 1 / np.triu(grid, 1).sum()]


@pytest.fixture(scope="module")
def model():
    rng = np.random.default_rng(4)
    pairs = [(home, away) for home in "ABCDEF" for away in "ABCDEF" if home != away] * 4
    rows = [("2020-01-01", "Gone", team, 1, 1) for team in "ABCDEF"]
    for day, pair in zip(pd.date_range(end="2024-05-01", periods=120), pairs, strict=True):
        rows.append((str(day.date()), *pair, *rng.poisson([1.5, 1.2])))
    return footy.fit(pd.DataFrame(rows, columns=["date", "home", "away", "hg", "ag"]))


@settings(max_examples=25)
@given(st.floats(0.4, 3.2), st.floats(0.4, 2.5), st.floats(-0.15, 0.05))
def test_fair_prices_give_back_the_grid_that_made_them(home, away, rho):
    grid = dixon_coles_grid(home, away, rho)
    under = grid[np.add.outer(range(25), range(25)) <= 2].sum()
    totals = {"total:over:2.5": 1 / (1 - under), "total:under:2.5": 1 / under}
    forecast = footy.predict(odds=fair_odds(grid), price=totals)
    assert forecast.grid[:6, :6] == pytest.approx(grid[:6, :6], abs=1e-3)
    assert forecast.model is None and forecast.blend["model"] is None


def test_the_weight_runs_from_the_model_to_the_prices(model):
    def at(weight):
        return model.predict("A", "B", odds=[4, 4, 2], market_weight=weight)

    alone, usual = results(model.predict("A", "B")), at(None)
    assert results(at(0)) == pytest.approx(alone, abs=1e-12)
    assert results(at(1)) == pytest.approx([0.25, 0.25, 0.5], abs=1e-4)
    assert (usual.home_win - alone[0]) / (0.25 - alone[0]) == pytest.approx(0.9, abs=0.03)
    assert list(usual.blend["model"].values()) == pytest.approx(alone)
    assert list(usual.blend["market"].values()) == pytest.approx([0.25, 0.25, 0.5], abs=1e-4)
    assert usual.intervals is None


def test_the_three_commands_share_one_grid(model):
    match = {"home": "A", "away": "B", "model": model, "odds": ["3/1", 3.6, 1.9]}
    grid, best = footy.predict(**match).grid, footy.pick(**match).picks[0]
    assert best["probability"] == pytest.approx(grid[best["home_goals"], best["away_goals"]])
    assert best["away_goals"] > best["home_goals"]
    assert row_of(footy.markets(**match), "correct_score", "1-2")["win"] == pytest.approx(
        grid[1, 2]
    )


@pytest.mark.parametrize(
    "first, second",
    [("total:over:3.25", "total:under:3.25"), ("handicap:home:-1", "handicap:away:1")],
)
def test_a_total_or_a_handicap_is_evidence_by_itself(model, first, second):
    report = footy.markets("A", "B", model=model, price={first: 1.9, second: 1.9}, market_weight=1)
    market, selection, line = first.split(":")
    row = row_of(report, market, selection, float(line))
    assert row["probability"] == pytest.approx(0.5, abs=1e-3)
    assert row["model_probability"] < 0.45


def test_disagreement_with_one_bookmaker_is_not_value(model):
    def stake(**options):
        report = footy.markets("A", "B", model=model, odds=[3.4, 3.4, 2.1], **options)
        return row_of(report, "result", "home")["stake"]

    assert stake() == 0
    assert stake(market_weight=0) > 1
    assert stake(market_weight=0, min_edge=2) == 0


def test_prices_during_a_match_are_about_what_is_left(model):
    live = {"model": model, "score": "1-0", "minute": 60, "odds": [1 / 0.7, 4.5, 1 / 0.078]}
    forecast = footy.predict("A", "B", **live, market_weight=1)
    assert results(forecast) == pytest.approx([0.7, 0.222, 0.078], abs=0.02)
    report = footy.markets("A", "B", **live, market_weight=1)
    assert row_of(report, "result", "draw")["win"] == pytest.approx(forecast.draw)
    assert row_of(report, "clean_sheet", "away")["win"] == 0
    assert not any(row["market"].startswith("half") for row in report.markets)


@pytest.mark.parametrize(
    "score, minute, odds", [("2-0", 70, [1.02, 21, 201]), ("1-0", 80, [1.1, 9, 41])]
)
def test_live_result_prices_leave_the_leaders_goals_alone(model, score, minute, odds):
    alone = model.predict("A", "B", score=score, minute=minute).expected_goals["home"]
    blended = model.predict("A", "B", score=score, minute=minute, odds=odds).expected_goals["home"]
    assert blended == pytest.approx(alone, abs=0.06)


@pytest.mark.parametrize("score, minute", [("0-3", 85), ("1-0", 75)])
def test_prices_from_before_the_match_are_refused_during_it(model, score, minute):
    with pytest.raises(UsageError, match="at that minute"):
        model.predict("A", "B", score=score, minute=minute, odds=[2, 3.5, 4])


@pytest.mark.parametrize("family", ["poisson", "negative-binomial", "bivariate-poisson"])
def test_no_family_finds_an_edge_in_the_prices_alone(sample, family):
    model = footy.fit(sample, where={"division": "Serie A"}, family=family)
    totals = {"total:over:2.5": 1.9, "total:under:2.5": 1.9}
    report = footy.markets(
        "Roma", "Napoli", model=model, odds=[2, 3.5, 4], price=totals, market_weight=1
    )
    for row in (row for row in report.markets if row["price"]):
        assert row["probability"] == pytest.approx(row["market_probability"], abs=1e-3)


def test_a_coupon_may_say_evens(model, write):
    path = write("home,away,home_odds,draw_odds,away_odds\nA,B,EVS,3/1,3/1\n")
    (row,) = footy.pick(fixtures=path, model=model).rows()
    assert (row["market_weight"], row["market_home_win"]) == pytest.approx((0.9, 0.5), abs=1e-4)


def test_unknown_teams_come_from_the_prices_alone(model):
    forecast = model.predict("Nowhere", "B", odds=[2, 4, 4])
    assert results(forecast) == pytest.approx([0.5, 0.25, 0.25], abs=1e-4)
    assert "Nowhere" in forecast.notes[0]
    with pytest.raises(FootyError, match="no team 'Nowhere'"):
        model.predict("Nowhere", "B", odds=[2, 4, 4], market_weight=0)


def test_a_slip_in_a_price_does_not_steer_the_forecast(model):
    with pytest.raises(UsageError, match="chances of 61%"):
        model.predict("A", "B", odds=[20, 3.4, 3.8])
    with pytest.raises(UsageError, match="no effect"):
        model.predict("A", "B", market_weight=0.5)


def test_bets_are_at_the_best_price_of_a_named_bookmaker(model, write, cli):
    better = PRICES.replace("2.3,3.2,3.3", "1.8,3.2,5.5")
    path = write(f"{HEADER}X1,2024-05-04,A,B,{PRICES}X1,2024-05-05,C,D,{better}")
    path.write_text(path.read_text().replace("B365", "BW"))
    bets = footy.markets(fixtures=path, model=model).staked
    keys = ("home", "selection", "price", "bookmaker", "date", "league")
    assert [tuple(bet[key] for key in keys) for bet in bets] == [
        ("C", "away", 5.5, "William Hill", "2024-05-05", "X1"),
        ("A", "home", 2.3, "William Hill", "2024-05-04", "X1"),
    ]
    assert bets[0]["edge"] == pytest.approx(5.5 * bets[0]["win"] - 1)
    assert bets[0]["stake"] == pytest.approx(25 * bets[0]["edge"] / 4.5)
    model.save()
    shown = cli("markets", "--fixtures", path).out
    assert shown.index("C v D, 2024-05-05, X1") < shown.index("A v B, 2024") < shown.index("Fair")


@pytest.mark.parametrize(
    "fixture, reason",
    [
        ("2019-02-06,A,B", "before the model's last match"),
        ("2024-05-04,Gone,B", "idle"),
        ("2026-05-04,A,B", "stop long before"),
    ],
)
def test_no_stake_where_the_edge_cannot_be_believed(model, write, fixture, reason):
    path = write(f"{HEADER}X1,{fixture},{PRICES.replace('2.3,3.2,3.3', '3.9,2.6,2.5')}")
    report = footy.markets(fixtures=path, model=model)
    row = row_of(report, "result", "home")
    assert row["edge"] > 0 and row["stake"] == 0
    assert reason in row["no_stake"] and reason in report.notes[-1]


def test_an_average_is_evidence_but_no_price(model, write):
    path = write("Date,HomeTeam,AwayTeam,AvgH,AvgD,AvgA\n2024-05-04,A,B,4,4,2\n")
    row = row_of(footy.markets(fixtures=path, model=model), "result", "away")
    assert (row["price"], row["stake"], row["market_probability"]) == (None, None, 0.5)


def test_a_files_handicap_is_the_home_sides(model, write):
    path = write(
        "Date,HomeTeam,AwayTeam,B365H,B365D,B365A,AHh,B365AHH,B365AHA\n"
        "2024-05-04,A,B,1.6,4,5.5,-0.75,1.8,2.1\n"
    )
    report = footy.markets(fixtures=path, model=model)
    assert row_of(report, "handicap", "home", -0.75)["price"] == 1.8
    assert row_of(report, "handicap", "away", 0.75)["price"] == 2.1


def test_every_unknown_team_is_named_and_the_rest_can_be_forecast(model, write):
    strangers = [f"Club {letter * 3}" for letter in "klmnopqrstuvwxyz"]
    rows = "".join(f"2024-05-{day},{name},A\n" for day, name in enumerate(strangers, 10))
    path = write(f"date,home,away\n{rows}2024-05-30,C,D\n")
    with pytest.raises(FootyError, match="skip_bad_rows") as error:
        footy.predict_fixtures(path, model=model)
    rest = footy.predict_fixtures(path, model=model, skip_bad_rows=True)
    assert all(name in str(error.value) and name in rest.notes[-1] for name in strangers)
    (row,) = rest.rows()
    assert (row["date"], row["home_win"]) == ("2024-05-30", model.predict("C", "D").home_win)


def test_each_fixture_of_a_mixed_file_is_as_it_would_be_alone(model, write):
    path = write(
        "date,home,away,home_odds,draw_odds,away_odds\n2024-05-04,A,B,4,4,2\n"
        "2024-05-04,Nowhere,Elsewhere,2,4,4\n2024-05-04,C,D,,,\n"
    )
    blended, priced, plain = footy.predict_fixtures(path, model=model).predictions
    assert results(blended) == pytest.approx(results(model.predict("A", "B", odds=[4, 4, 2])))
    assert results(priced) == pytest.approx([0.5, 0.25, 0.25], abs=1e-4)
    assert plain.blend is None
    assert plain.intervals["draw"] == pytest.approx(model.predict("C", "D").intervals["draw"])


def test_a_long_csv_has_one_header_and_every_row(model, write, cli):
    days = pd.date_range("2024-06-01", periods=260).date
    path = write("date,home,away\n" + "".join(f"{day},A,B\n" for day in days))
    model.save()
    lines = cli("markets", "--fixtures", path, "--format", "csv").out.splitlines()
    assert len(lines) == 1 + 260 * len(footy.markets("A", "B").markets)
    assert lines[-1].endswith(f"{days[-1]},")


def test_terminal_shows_model_market_and_blend_under_their_labels(model, cli):
    model.save()
    blend = footy.predict("A", "B", odds=[4, 4, 2]).blend
    wanted = [f"{blend[source]['away_win']:.1%}" for source in ("model", "market", "blend")]
    for command in ("predict", "pick"):
        lines = [line.split() for line in cli(command, "A", "B", "--odds", 4, 4, 2).out.split("\n")]
        assert ["Result", "Model", "Market", "Blend"] in lines
        assert ["B", "win", *wanted] in lines
