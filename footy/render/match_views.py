"""Forecasts and picks in the terminal."""

import numpy as np

from footy.api.forecast import RESULTS, Forecast, Forecasts
from footy.api.picks import Picks
from footy.api.report import Row
from footy.arrays import Floats
from footy.render.terminal import bars, facts, heading, model_lines, percent, say, shade, table

_MOST_BARS = 13
_TAIL = 0.01


def title(home: str, away: str, neutral: bool, has_teams: bool = True) -> str:
    venue = "on neutral ground" if neutral else f"{home} at home"
    return f"{home} v {away}" + f", {venue}" * has_teams


def score_text(row: Row) -> str:
    return f"{row['home_goals']}-{row['away_goals']}"


def margin_bins(forecast: Forecast) -> tuple[list[tuple[int, int]], list[float]]:
    """Ranges of the goal difference and their chances. The first and last take in the tails."""
    margins, chances = (
        np.array(list(forecast.goal_difference)),
        np.array(list(forecast.goal_difference.values())),
    )
    low, high = margins[np.searchsorted(np.cumsum(chances), [_TAIL, 1 - _TAIL])]
    step = (high - low) // _MOST_BARS + 1
    starts = range(low // step * step, high + 1, step)
    bins = np.clip((margins - starts[0]) // step, 0, len(starts) - 1)
    return [(start, start + step - 1) for start in starts], np.bincount(
        bins, chances, len(starts)
    ).tolist()


def margin_labels(
    ranges: list[tuple[int, int]], less: str = " or less", more: str = " or more"
) -> list[str]:
    def signed(margin: int) -> str:
        return f"{margin:+}" if margin else "0"

    labels = [
        signed(low) if low == high else f"{signed(low)} to {signed(high)}" for low, high in ranges
    ]
    if len(ranges) > 1:
        labels[0], labels[-1] = signed(ranges[0][1]) + less, signed(ranges[-1][0]) + more
    return labels


def grid_window(forecast: Forecast, grid: Floats, size: int) -> tuple[range, range, Floats]:
    """The home goals, away goals and chances around the likeliest score."""
    top, left = (max(0, int(at) - size // 2) for at in np.unravel_index(grid.argmax(), grid.shape))
    cells = grid[top : top + size, left : left + size]
    if forecast.live:
        top, left = top + forecast.live["home_goals"], left + forecast.live["away_goals"]
    return range(top, top + len(cells)), range(left, left + cells.shape[1]), cells


def show_forecast(forecast: Forecast) -> None:
    home, away, goals = forecast.home, forecast.away, forecast.expected_goals
    heading(title(home, away, forecast.neutral, forecast.model is not None))
    if forecast.live:
        say(f"{score_text(forecast.live)} in minute {forecast.live['minute']:g}")
    say()
    bars(
        [f"{home} win", "Draw", f"{away} win"],
        [forecast.home_win, forecast.draw, forecast.away_win],
    )
    say()
    neutral, scores = forecast.on_neutral_ground, forecast.likeliest_scores
    facts(
        [
            (
                "On neutral ground",
                neutral
                and f"{home} {percent(neutral['home_win'])}, draw {percent(neutral['draw'])}, "
                f"{away} {percent(neutral['away_win'])}",
            ),
            (
                "Expected goals",
                scores and f"{home} {goals['home']:.2f}, {away} {goals['away']:.2f}",
            ),
            ("Expected margin", not scores and f"{goals['home'] - goals['away']:+.2f}"),
            (
                "Likeliest scores",
                ", ".join(f"{score_text(row)} {percent(row['probability'])}" for row in scores)
                if scores
                else "none: this family models only the margin",
            ),
            *_tie_facts(forecast),
        ]
    )
    if (
        scores
        and scores[0]["home_goals"] == scores[0]["away_goals"]
        and forecast.draw < max(forecast.home_win, forecast.away_win)
    ):
        say(
            f"{score_text(scores[0])} is the likeliest score, yet a win is likelier: it adds up "
            "many scores.",
            "dim",
        )
    say()
    heading(f"Goal difference, {home} minus {away}")
    ranges, chances = margin_bins(forecast)
    bars(margin_labels(ranges)[::-1], chances[::-1])
    if forecast.grid is not None:
        say()
        heading(f"Scores in %, {home} down and {away} across")
        rows, columns, cells = grid_window(forecast, forecast.grid, 6)
        shaded = [
            [f"{100 * cell:.1f} {shade(cell, cells.max()) * 2}" for cell in row] for row in cells
        ]
        table(
            [">", *(f">{goals}" for goals in columns)],
            [(goals, *row) for goals, row in zip(rows, shaded, strict=True)],
        )
    model_lines(forecast.model)


def _tie_facts(forecast: Forecast) -> list[tuple[str, object]]:
    tie, home, away = forecast.knockout, forecast.home, forecast.away
    if not tie:
        return []
    leg = tie["first_leg"]
    return [
        ("First leg", leg and f"{home} {leg[0]}, {away} {leg[1]}"),
        (
            "Goes through",
            f"{home} {percent(tie['home_advances'])}, {away} {percent(tie['away_advances'])}",
        ),
        (
            "Extra time",
            f"{percent(tie['extra_time'])}, and a shoot-out {percent(tie['shoot_out'])}",
        ),
    ]


def fixture_name(home: str, away: str, neutral: bool) -> str:
    return f"{home} v {away}" + " (n)" * neutral


def show_forecasts(report: Forecasts) -> None:
    rows = report.rows()
    last = ">Home\nthrough" if "home_advances" in rows[0] else ">Goals"
    table(
        ["Match", ">Home", ">Draw", ">Away", last, *[">Date"] * any(row["date"] for row in rows)],
        [
            [
                fixture_name(row["home"], row["away"], row["neutral"]),
                *(percent(row[key]) for key in RESULTS),
                percent(row["home_advances"])
                if "home_advances" in row
                else "{expected_goals_home:.1f}-{expected_goals_away:.1f}".format(**row),
                row["date"] or "-",
            ]
            for row in rows
        ],
    )
    if any(row["neutral"] for row in rows):
        say("(n) is on neutral ground.", "dim")
    model_lines(report.model)


def show_picks(report: Picks) -> None:
    first = report.picks[0]
    if "runners_up" in first:
        rows = [
            (
                fixture_name(pick["home"], pick["away"], pick["neutral"]),
                score_text(pick),
                f"{pick['expected_points']:.2f}",
                ", ".join(
                    f"{score_text(row)} ({row['expected_points']:.2f})"
                    for row in pick["runners_up"][:2]
                ),
            )
            for pick in report.picks
        ]
        table(["Match", ">Pick", ">Points", ">Runners-up"], rows)
    else:
        heading(
            title(first["home"], first["away"], first["neutral"], report.model is not None)
            + f": pick {score_text(first)}"
        )
        say()
        table(
            ["Score", ">Points", ">Chance of it"],
            [
                (score_text(pick), f"{pick['expected_points']:.2f}", percent(pick["probability"]))
                for pick in report.picks
            ],
        )
    say()
    say(
        "Points are averages, at {exact:g} for the score, {margin:g} for the margin, "
        "{result:g} for the result.".format(**report.points)
    )
    model_lines(report.model)
