import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats

import footy
from tests.invented import league

RATES = (1.5, 1.1)
HOME, AWAY = np.indices((30, 30))
GRID = stats.poisson.pmf(HOME, 1.5) * stats.poisson.pmf(AWAY, 1.1)


def find(report, market, selection, line=None):
    return next(
        row
        for row in report.markets
        if (row["market"], row["selection"], row["line"]) == (market, selection, line)
    )


def test_rates_alone():
    forecast = footy.predict(rates=RATES)
    assert (forecast.home_win, forecast.draw) == pytest.approx((0.464, 0.258), abs=5e-4)
    assert forecast.likeliest_scores[0] == {
        "home_goals": 1,
        "away_goals": 1,
        "probability": pytest.approx(0.123, abs=5e-4),
    }
    assert footy.predict(rates=(2.644, 0.681)).home_win == pytest.approx(
        stats.skellam.sf(0, 2.644, 0.681)
    )


@pytest.mark.parametrize("teams", [("Spain", "American Samoa"), ("Algeria", "Fiji")])
def test_a_mismatch_has_the_mean_that_is_shown(world, teams):
    forecast = world.predict(*teams)
    margins, chances = np.array(list(forecast.goal_difference.items())).T
    assert chances.sum() == pytest.approx(1, abs=1e-12) and forecast.home_win > 0.85
    assert margins @ chances == pytest.approx(
        forecast.expected_goals["home"] - forecast.expected_goals["away"]
    )


def test_names(world):
    assert [world.predict(name, "Spain").home for name in ("brazil", "USA", "Curacao")] == [
        "Brazil",
        "United States",
        "Curaçao",
    ]
    for home, message in (
        ("Brasil", "Did you mean Brazil"),
        ("Maule Sur", "no chain"),
        ("BRAZIL", "itself"),
    ):
        with pytest.raises(footy.FootyError, match=message):
            world.predict(home, "Brazil")


def test_a_side_that_stopped_playing_is_labelled(world):
    assert world.predict("Yugoslavia", "Brazil").model["idle"] == ["Yugoslavia"]


def test_neutral_ground_mirrors(world):
    one, other = (
        world.predict("Spain", "Japan", neutral=True),
        world.predict("Japan", "Spain", neutral=True),
    )
    assert one.grid == pytest.approx(other.grid.T)
    assert world.predict("Spain", "Japan").on_neutral_ground["home_win"] == pytest.approx(
        one.home_win
    )


def test_fixtures_keep_their_order_and_venue(world):
    fixtures = pd.DataFrame(
        {
            "home": ["Peru", "Spain", "Japan"],
            "away": ["Chile", "Guam", "Peru"],
            "score": ["", "", "1-0"],
            "neutral": [True, False, False],
        }
    )
    report = footy.predict_fixtures(fixtures, model=world)
    expected = [
        world.predict("Peru", "Chile", neutral=True).draw,
        world.predict("Spain", "Guam").draw,
    ]
    assert [each.draw for each in report.predictions] == pytest.approx(expected)
    assert list(report.to_frame().draw) == pytest.approx(expected)


def test_live_chances(world):
    def live(score, minute):
        return world.predict("Spain", "France", score=score, minute=minute)

    assert live("0-0", 0).goal_difference == world.predict("Spain", "France").goal_difference
    leads = [live("1-0", minute).home_win for minute in (10, 45, 70, 90, 100)]
    assert leads == sorted(leads) and 0.85 < leads[3] < 0.97 and leads[4] > 0.98
    half = footy.predict(rates=RATES, score=(2, 2), minute=45)
    assert half.draw == pytest.approx(stats.skellam.pmf(0, 1.5 * 0.563, 1.1 * 0.563))
    assert half.likeliest_scores[0]["home_goals"] == 2


@pytest.mark.parametrize("first_leg, lead", [(None, 0), ("2-1", 1), ("0-2", -2)])
def test_knockout(first_leg, lead):
    normal, extra = stats.skellam(*RATES), stats.skellam(*np.multiply(RATES, 0.88 / 3))
    exact = normal.sf(-lead) + normal.pmf(-lead) * (extra.sf(0) + extra.pmf(0) / 2)
    tie = footy.predict(rates=RATES, knockout=True, first_leg=first_leg).knockout
    assert (tie["home_advances"], tie["away_advances"]) == pytest.approx(
        (exact, 1 - exact), abs=1e-6
    )


def test_what_if(world):
    usual = world.predict("Brazil", "Spain").expected_goals
    changed = world.predict("Brazil", "Spain", adjust="brazil:attack=-15%,defence=-10%")
    assert changed.expected_goals == pytest.approx(
        {"home": 0.85 * usual["home"], "away": 1.1 * usual["away"]}
    )
    assert changed.model["adjustments"] == ["Brazil scores 15% less", "Brazil concedes 10% more"]


def test_markets_agree_with_sums_over_scores():
    report = footy.markets(rates=RATES)
    wins = {
        ("result", "away"): HOME < AWAY,
        ("double_chance", "home_or_draw"): HOME >= AWAY,
        ("both_to_score", "yes"): HOME * AWAY > 0,
        ("clean_sheet", "home"): AWAY == 0,
        ("correct_score", "2-1"): (HOME == 2) & (AWAY == 1),
        ("winning_margin", "away_by_2"): AWAY - HOME == 2,
        ("winning_margin", "home_by_4+"): HOME - AWAY >= 4,
        ("away_total", "under", 1.5): AWAY < 1.5,
    }
    for bet, scores in wins.items():
        assert find(report, *bet)["probability"] == pytest.approx(GRID[scores].sum())
    assert find(report, "total", "over", 2.25)["fair_odds"] == pytest.approx(1.816, abs=5e-4)
    assert (
        find(report, "draw_no_bet", "home")["fair_odds"]
        == find(report, "handicap", "home", 0)["fair_odds"]
    )


def profit(lead, line, price):
    """By splitting the stake, as a bookmaker does."""
    halves = (line - 0.25, line + 0.25) if line % 0.5 else (line, line)
    return (
        sum(np.select([lead + half > 0, lead + half < 0], [price - 1, -1]) for half in halves) / 2
    )


def test_every_line_breaks_even_at_its_fair_odds():
    leads = {"home": HOME - AWAY, "away": AWAY - HOME, "over": HOME + AWAY, "under": -HOME - AWAY}
    rows = [
        row for row in footy.markets(rates=RATES).markets if row["market"] in ("total", "handicap")
    ]
    assert len(rows) == 100
    for row in rows:
        line = -row["line"] if row["selection"] == "over" else row["line"]
        assert (
            GRID * profit(leads[row["selection"]], line, row["fair_odds"])
        ).sum() == pytest.approx(0, abs=1e-9)


def test_edge_and_stake_count_half_losses():
    report = footy.markets(
        rates=RATES,
        price={"total:over:2.25": "19/20", "total:under:2.25": "-110"},
        kelly=0.5,
        bank=200,
        market_weight=0,
    )
    returns = profit(HOME + AWAY, -2.25, 1.95)
    kelly = optimize.minimize_scalar(
        lambda share: -(GRID * np.log1p(share * returns)).sum(), bounds=(0, 0.9)
    ).x
    over, under = (find(report, "total", side, 2.25) for side in ("over", "under"))
    assert (over["edge"], over["stake"]) == pytest.approx(
        ((GRID * returns).sum(), 100 * kelly), rel=1e-3
    )
    assert under["stake"] == 0 and over["market_probability"] + under[
        "market_probability"
    ] == pytest.approx(1)


def test_prices_in_a_fixtures_file(world, write):
    path = write("Home,Away,Home odds,Draw odds,Away odds\nSpain,Peru,1.5,4,7\nPeru,Chile,,,")
    rows = (
        footy.markets(fixtures=path, model=world, market_weight=0)
        .to_frame()
        .query("market == 'result' and selection == 'home'")
    )
    assert rows.edge.iloc[0] == pytest.approx(1.5 * world.predict("Spain", "Peru").home_win - 1)
    assert np.isnan(rows.edge.iloc[1])


@pytest.mark.parametrize("points", [None, {"exact": 3, "result": 1}, {"exact": 1}])
def test_picks_agree_with_brute_force(points):
    exact, margin, result = (
        (points or {"exact": 4, "margin": 3, "result": 2}).get(key, 0)
        for key in ("exact", "margin", "result")
    )
    earned = {
        (x, y): (
            GRID
            * np.maximum.reduce(
                [
                    exact * ((x == HOME) & (y == AWAY)),
                    margin * (x - y == HOME - AWAY),
                    result * (np.sign(HOME - AWAY) == np.sign(x - y)),
                ]
            )
        ).sum()
        for x, y in np.ndindex(8, 8)
    }
    picks = footy.pick(rates=RATES, points=points).picks
    assert [pick["expected_points"] for pick in picks] == pytest.approx(
        sorted(earned.values())[::-1][:5]
    )
    assert (picks[0]["home_goals"], picks[0]["away_goals"]) == max(earned, key=earned.get)


def test_the_best_pick_is_not_the_likeliest_score():
    best = footy.pick(rates=RATES).picks[0]
    assert (best["home_goals"], best["away_goals"], round(best["expected_points"], 2)) == (
        1,
        0,
        1.27,
    )


def test_a_margin_family_says_what_it_cannot_give():
    model = footy.fit(league()[0], family="skellam")
    report = footy.markets("T1", "T2", model=model)
    assert "total" in report.unavailable and not {row["market"] for row in report.markets} & set(
        report.unavailable
    )
    assert model.predict("T1", "T2").likeliest_scores is None
    with pytest.raises(footy.FootyError, match="only the margin"):
        footy.pick("T1", "T2", model=model)


def test_a_misspelt_option_is_refused(world):
    with pytest.raises(footy.UsageError, match="netural"):
        world.predict("Spain", "Peru", netural=True)
