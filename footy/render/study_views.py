"""Backtests, margin fits and the recovery study in the terminal."""

from footy.api.backtest import Backtest
from footy.api.margins import Margins
from footy.api.recover import Recovery
from footy.api.report import Row
from footy.render.market_views import CAUTION
from footy.render.terminal import figure, heading, percent, say, table
from footy.wording import counted

_RULES = {"rps": "RPS", "log_loss": "Log loss", "brier": "Brier"}
_NAMES = {
    "pd": "Poisson difference",
    "zpd": "zero-inflated difference",
    "nbp": "negative binomial minus Poisson",
    "apd": "absolute difference",
    "poisson": "plain Poisson",
}


def _scores(row: Row) -> list[str]:
    return [f"{row[rule]:.4f}" for rule in _RULES]


def _interval(found: Row) -> str:
    return f"{found['mean']:+.4f}" + (
        f" +/-{found['high'] - found['mean']:.4f}" if found["high"] is not None else ""
    )


def show_backtest(report: Backtest) -> None:
    heading(
        f"{counted(report.matches, 'match')}, {report.first_date} to {report.last_date}, "
        f"refitted every {report.every}"
    )
    say()
    named = {"Base rates": report.base_rates, "Market": report.market} | {
        row["name"]: row for row in report.comparisons
    }
    others = {name: row for name, row in named.items() if row}
    rows = [[f"footy ({report.family})", f"{report.matches:,}", *_scores(vars(report))]]
    for name, row in others.items():
        rows.append([name, f"{row['matches']:,}", *_scores(row)])
        if row["matches"] < report.matches:
            rows.append(["footy on those", f"{row['matches']:,}", *_scores(row["model"])])
    figures = [f">{name}" for name in _RULES.values()]
    table(["Lower is better", ">Matches", *figures], rows)
    say()
    table(
        ["footy minus (95%)", *figures],
        [[name, *map(_interval, row["difference"].values())] for name, row in others.items()],
    )
    say()
    say(
        f"Draws: {percent(report.draws['forecast'])} forecast, "
        f"{percent(report.draws['observed'])} seen. Matches with a newcomer: "
        f"{report.newcomer_matches:,}."
    )
    say()
    table(
        ["Forecast of", ">Count", ">Average", ">Came true"],
        [
            (
                f"{row['low']:.0%} to {row['high']:.0%}",
                f"{row['forecasts']:,}",
                percent(row["forecast"]),
                percent(row["observed"]),
            )
            for row in report.calibration
        ],
    )
    say()
    table(
        ["Season", ">Matches", *figures, *[">Market RPS"] * bool(report.market)],
        [
            [row["season"], f"{row['matches']:,}", *_scores(row), figure(row["market_rps"], ".4f")]
            for row in report.seasons
        ],
    )
    if bets := report.bets:
        say()
        say(
            f"Staking 1 where the edge was over {bets['least_edge']:.0%}: "
            f"{counted(bets['bets'], 'bet')}, profit {bets['profit']:+,.1f}, "
            f"yield {figure(bets['yield'], '+.1%')} (95%: {figure(bets['yield_low'], '+.1%')} to "
            f"{figure(bets['yield_high'], '+.1%')}). {CAUTION}"
        )


def show_margins(report: Margins) -> None:
    fits, names = report.fits.values(), [f">{name.upper()}" for name in report.fits]
    heading(
        f"{'Winning margins' if report.absolute else 'Home minus away goals'} in "
        f"{counted(report.matches, 'match')}"
    )
    say()
    rows = [
        [cell, f"{report.observed[at]:,.0f}", *(f"{fit['expected'][at]:,.1f}" for fit in fits)]
        for at, cell in enumerate(report.cells)
    ]
    tests = {
        "Log-likelihood": ("log_likelihood", ".2f"),
        "AIC": ("aic", ".2f"),
        "Chi-square": ("chi_square", ".2f"),
        "Degrees of freedom": ("degrees_of_freedom", "d"),
        "p-value": ("p_value", ".3f"),
    }
    rows.append([""] * len(rows[0]))
    rows += [
        [label, "", *(figure(fit[key], spec) for fit in fits)]
        for label, (key, spec) in tests.items()
    ]
    table(["Margin", ">Observed", *names], rows)
    say()
    for name, fit in report.fits.items():
        values = ", ".join(
            f"{key} {fit[key]:.5g} ({figure(error, '.2g')})"
            for key, error in fit["standard_errors"].items()
        )
        is_pd = name == "nbp" and fit["alpha"] > 1e6
        say(
            f"{name.upper()}, {_NAMES[name]}: {'no extra spread, so it is PD' if is_pd else values}"
        )
    say("Standard errors are in brackets; a parameter on its limit has none.", "dim")
    if scores := report.scores:
        say()
        table(
            ["Goals", ">Mean", ">Variance", ">Dispersion p-value"],
            [
                (
                    side.title(),
                    figure(scores[f"{side}_mean"]),
                    figure(scores[f"{side}_variance"]),
                    figure(scores[f"{side}_dispersion_p"], ".3f"),
                )
                for side in ("home", "away")
            ],
        )
        say(
            f"Covariance {scores['covariance']:.2f}. A small p-value means more spread than a "
            "Poisson has."
        )
    say()
    say(report.draws)


def show_recovery(report: Recovery) -> None:
    heading(
        f"Recovering log(attack / defence) for {report.teams} teams, "
        f"{'textbook' if report.plain else 'default'} fit"
    )
    say()
    table(
        [">Matches", ">Runs", ">Failed", ">Bias", ">Error", ">Coverage"],
        [
            (
                f"{row['matches']:,}",
                row["runs"],
                row["failed"],
                figure(row["bias"], "+.3f"),
                figure(row["error"], ".3f"),
                percent(row["coverage"]),
            )
            for row in report.sizes
        ],
    )
    say()
    say(
        "Bias is above 0 if teams are spread too wide. Error is the root mean square. Coverage is "
        "how often the 95% interval held the truth. A run fails if a team has no estimate.",
        "dim",
    )
