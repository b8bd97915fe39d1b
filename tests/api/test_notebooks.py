"""Results show as short tables, and a backtest gives its residuals."""

import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

import footy
from footy.api.markets import Markets
from footy.api.preview import Preview
from footy.probability.families.negative_binomial import NegativeBinomial
from footy.probability.grid import GoalRates

ITALY = {"where": {"division": "Serie A"}}
FIXTURES = [{"home": "Peru", "away": "Chile"}, {"home": "Spain", "away": "Italy"}]


def table(result):
    rows = ElementTree.fromstring(result._repr_html_()).iter("tr")
    return [[cell.text for cell in row] for row in rows]


def test_every_result_is_a_short_table(sample, world):
    for result in (
        world,
        world.predict("Peru", "Chile"),
        footy.predict(rates=(1.5, 1.1)),
        footy.predict_fixtures(FIXTURES, model=world),
        footy.markets("Peru", "Chile", model=world, odds=[2.4, 3.3, 3.1]),
        footy.pick(fixtures=FIXTURES, model=world),
        footy.rank("clubs", leagues=True),
        footy.check(sample),
        footy.margins(sample),
        footy.history("Roma", sample, end="2014-01-01", **ITALY),
        footy.backtest(sample, "2017-05-01", **ITALY),
        footy.simulate("world-cup-2026", world, 50),
        footy.outlook(sample, before="2014-01-01", **ITALY),
        footy.recover(runs=2),
        footy.competitions(),
        footy.group_fixtures("euro-2024"),
    ):
        text = repr(result)
        assert text.startswith(type(result).__name__) and len(text) < 2000, text
        assert 2 <= len(table(result)) <= 21


def test_a_season_shows_its_table_and_counts_the_rest(sample):
    season = footy.season(sample, 200, before="2017-03-01", **ITALY)
    lines = repr(season).splitlines()
    assert "Serie A, 2016-17" in lines[0] and lines[-1].startswith("... 10 more rows")
    header, *rows = table(season)
    first = dict(zip(header, rows[0], strict=True))
    assert len(rows) == 20 and lines[2].split() == rows[0]
    assert (first["team"], first["points"]) == ("Juventus", "66")
    assert first["title"] == f"{season.teams[0]['title']:.3f}"


def test_a_name_stays_text():
    name = "<script>a&b</script>"
    rows = [{"home": name, "away": "B", "home_goals": 2, "away_goals": 1, "league": name}] * 2
    model = footy.fit(rows)
    for result in (model.predict(name, "B"), replace(footy.rank(model, all=True), league=name)):
        assert "<script" not in result._repr_html_()
        assert any(name in row for row in table(result))


def test_only_the_certain_and_impossible_round_to_one_and_nought():
    rows = [{"chance": chance} for chance in (0.0, 1e-6, 0.12345, 0.99999, 1.0, None)]
    shown = Preview.of("", rows, 6).text().split()
    assert shown == ["chance", "0.000", "<0.001", "0.123", ">0.999", "1.000", "-"]


def test_many_markets_are_not_worked_out_to_show_a_few(world, monkeypatch):
    teams = world.teams[:101]
    fixtures = [{"home": one, "away": other} for one in teams for other in teams if one != other]
    markets, sizes, columns = footy.markets(fixtures=fixtures, model=world), [], Markets._columns

    def counting(self, fixtures, bets):
        sizes.append(len(fixtures))
        return columns(self, fixtures, bets)

    monkeypatch.setattr(Markets, "_columns", counting)
    assert f"{10_100 * len(markets.bets) - 10:,} more rows" in repr(markets)
    assert sum(sizes) <= 10


def test_showing_a_model_needs_no_pandas():
    code = "import footy, sys; footy.load()._repr_html_(); assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_residuals_are_what_happened_minus_a_forecast_made_beforehand(sample):
    options = {"family": "poisson", "plain": True, **ITALY}
    tested = footy.backtest(sample, "2017-05-01", every="month", **options)
    residuals, model = tested.residuals(), footy.fit(sample, before="2017-05-01", **options)
    assert len(residuals) == tested.matches and residuals.rps.mean() == pytest.approx(tested.rps)
    for row in residuals.itertuples():
        forecast, margin = model.predict(row.home, row.away), row.home_goals - row.away_goals
        errors = np.subtract(
            [margin > 0, margin == 0, margin < 0],
            [forecast.home_win, forecast.draw, forecast.away_win],
        )
        found = (row.home_win_residual, row.draw_residual, row.away_win_residual, row.rps)
        assert found == pytest.approx([*errors, (errors.cumsum() ** 2).sum() / 2], abs=1e-3)
        for side, mean in forecast.expected_goals.items():
            names = (f"expected_goals_{side}", f"{side}_goals_residual", f"{side}_goals_pearson")
            raw = getattr(row, f"{side}_goals") - mean
            found = [getattr(row, name) for name in names]
            assert found == pytest.approx([mean, raw, raw / mean**0.5], abs=5e-3)


def test_pearson_residuals_use_the_familys_own_variance():
    family, rates = NegativeBinomial(0.2), np.array([[2.0], [0.7]])
    goals = family.sample(np.tile(rates, 400_000), np.random.default_rng(0))
    variances = GoalRates.of(rates, family).goal_variances()[:, 0]
    assert variances == pytest.approx(goals.var(axis=1), rel=0.02) and variances[0] > 2.2


def test_a_family_of_margins_has_no_residuals_of_goals(sample):
    tested = footy.backtest(sample, "2017-05-20", family="skellam", **ITALY)
    assert tested.residuals().columns[-1] == "rps"
