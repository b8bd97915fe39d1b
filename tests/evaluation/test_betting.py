"""Prices in a backtest."""

import numpy as np
import pandas as pd
import pytest

import footy
from footy.errors import FootyError, UsageError
from footy.evaluation.betting import betting_returns
from footy.probability.bookmakers import Quote, Quotes

START = "2024-03-04"


@pytest.fixture(scope="module")
def frame():
    rng = np.random.default_rng(2)
    pairs = [(home, away) for home in "ABCDEF" for away in "ABCDEF" if home != away] * 3
    frame = pd.DataFrame(pairs, columns=["HomeTeam", "AwayTeam"])
    frame["Date"] = pd.date_range("2024-01-01", periods=len(frame))
    frame[["FTHG", "FTAG"]] = rng.poisson([1.5, 1.2], (len(frame), 2))
    books = {"B365": (4, 4, 2), "WH": (1.5, 4, 9), "Avg": (4, 4, 2), "AvgC": (2, 4, 4)}
    for prefix, prices in books.items():
        frame[[prefix + result for result in "HDA"]] = prices
    frame.loc[80:, "B365H"] = np.nan
    return frame


def test_with_odds_uses_the_earlier_prices_and_never_the_closing(frame):
    report = footy.backtest(frame, START, with_odds=True, market_weight=1)
    assert report.with_odds["matches"] == report.matches
    for row in report.forecasts:
        assert (row["home_win"], row["away_win"]) == pytest.approx((0.25, 0.5), abs=1e-4)
    closing = frame.filter(regex="^(Home|Away|Date|FT|AvgC)")
    with pytest.raises(FootyError, match="before the close"):
        footy.backtest(closing, START, with_odds=True)
    with pytest.raises(FootyError, match="An average is not a price"):
        footy.backtest(closing, START, bets=True)


def test_a_winning_bet_earns_its_price_less_the_stake():
    # A home bet won at 2.5, an away bet lost, and a match with no edge.
    prices, book = np.array([[2.5, 3, 4], [1.8, 3, 6], [1.9, 3, 4]]).T, Quote("odds", "wh")
    chances, quotes = np.tile([[0.5], [0.3], [0.2]], 3), Quotes({book.measure: prices}, 3)
    found = betting_returns(chances, np.array([0, 0, 0]), quotes, book, 0.05)
    assert (found["bets"], found["profit"], found["yield"]) == (2, 0.5, 0.25)
    assert found["closing_line_value"] is None


def test_bets_stay_with_one_bookmaker(frame):
    bets = footy.backtest(frame, START, bets=True, book="bet365").bets
    offered = frame[frame["Date"] >= START].dropna()
    home_wins = (offered["FTHG"] > offered["FTAG"]).sum()
    assert (bets["book"], bets["matches"], bets["bets"]) == ("Bet365", len(offered), len(offered))
    assert bets["profit"] == 4 * home_wins - len(offered)
    assert bets["closing_line_value"] == pytest.approx(4 * 0.5 - 1)


def test_the_usual_bookmaker_prices_most_matches_and_is_named(frame, cli):
    frame.to_csv("results.csv", index=False)
    shown = " ".join(cli("backtest", "results.csv", "--from", START, "--bets").out.split())
    assert "with William Hill" in shown and "Closing-line value: +125.0%" in shown


@pytest.mark.parametrize("book, problem", [("Avg", "not one bookmaker"), ("PS", "no prices")])
def test_a_book_that_cannot_be_bet_with_is_refused(frame, book, problem):
    with pytest.raises(UsageError, match=f"{problem}.*Bet365, William Hill"):
        footy.backtest(frame, START, bets=True, book=book)
