"""Measure the forecasts on real results: python benchmarks/accuracy.py [SECTION...]

It prints the tables in docs/accuracy.md with their targets, and fails if a required one is missed.
"""

import logging
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from peers import frame_of, peer_backtest
from timing import DATA, FIVETHIRTYEIGHT, INTERNATIONALS, LEAGUES, TOP_FIVE

import footy
from footy.estimators.elo import Elo
from footy.estimators.moving.estimator import MovingEstimator
from footy.estimators.settings import Settings
from footy.evaluation.walk import period_starts
from footy.probability.families import FAMILIES
from footy.reading.reader import read_matches
from tests.invented import cover, linked_leagues

TEST = ("2019-07-01", "2025-06-30")
FIVETHIRTYEIGHT_COLUMNS = [
    "date",
    "league",
    *(f"{name}{side}" for name in ("team", "score", "xg", "nsxg") for side in (1, 2)),
]
misses = []


def line(*cells, is_met=True):
    if not is_met:
        misses.append(cells[0])
    print(
        "| "
        + " | ".join(f"{cell:.4f}" if isinstance(cell, float) else str(cell) for cell in cells)
        + " |"
        + " MISSED" * (not is_met),
        flush=True,
    )


def header(*cells):
    print("\n| " + " | ".join(cells) + " |\n" + "|---" * len(cells) + "|")


def pooled(reports, figure=lambda report: report.rps):
    return float(
        np.average(
            [figure(report) for report in reports], weights=[report.matches for report in reports]
        )
    )


def draw_gap(reports):
    return pooled(reports, lambda report: report.draws["forecast"] - report.draws["observed"])


def five_leagues(**options):
    return [footy.backtest(LEAGUES / league, *TEST, **options) for league in TOP_FIVE]


def season_file(league, year):
    return LEAGUES / league / f"season-{year % 100:02}{(year + 1) % 100:02}.csv"


def raw(path):
    frame = pd.read_csv(path, encoding="latin-1", usecols=lambda name: True).dropna(subset="FTHG")
    return frame.assign(
        Date=pd.to_datetime(frame["Date"], dayfirst=True, format="mixed")
    ).sort_values("Date")


def headline():
    header("Test", "Matches", "RPS", "Required", "Aim", "Draws, forecast minus seen")
    for label, reports, required, aim in (
        ("Five leagues, defaults", defaults := five_leagues(), 0.1975, 0.1970),
        ("Five leagues, `--with-odds`", five_leagues(with_odds=True), 0.1961, ""),
        ("Five leagues, `--use goals,shots`", five_leagues(use="goals,shots"), 0.1993, 0.1988),
        ("Five leagues, `--use goals`", five_leagues(use="goals"), 0.2005, 0.2000),
        (
            "Internationals since 2018",
            [footy.backtest(INTERNATIONALS, "2018-01-01", every="quarter")],
            0.1654,
            0.1645,
        ),
    ):
        rps, gap, count = (
            pooled(reports),
            draw_gap(reports),
            sum(report.matches for report in reports),
        )
        line(
            label,
            f"{count:,}",
            rps,
            required,
            aim,
            f"{100 * gap:+.1f} points",
            is_met=rps <= required and abs(gap) < 0.01,
        )
    line(
        "Five leagues, closing odds",
        "",
        pooled(defaults, lambda report: report.market["rps"]),
        "",
        "",
        "",
    )

    peer = np.vstack([peer_backtest(frame_of(LEAGUES / league), *TEST) for league in TOP_FIVE])
    line(
        "Five leagues, penaltyblog",
        f"{len(peer):,}",
        float(rps_of(peer, peer[:, 3]).mean()),
        "",
        "",
        "",
    )


def fivethirtyeight():
    frame = pd.read_csv(FIVETHIRTYEIGHT).query("probtie > 0").dropna(subset="score1")
    report = footy.backtest(frame[FIVETHIRTYEIGHT_COLUMNS], TEST[0], compare="elo")
    tested = frame[frame["date"] >= TEST[0]].sort_values("date", kind="stable")
    rows = tested.reset_index().join(pd.DataFrame(report.forecasts).drop(columns="date"))
    assert (rows["score1"] == rows["home_goals"]).all(), "the rows are out of step"
    header("FiveThirtyEight's matches", "Matches", "footy", "FiveThirtyEight", "Difference")
    top_five = "Barclays Premier League|Spanish Primera Division|Italy Serie A|German Bundesliga"
    for label, leagues in (
        ("All", ".*"),
        ("The five top leagues", f"{top_five}|French Ligue 1"),
        ("UEFA cups", "UEFA.*"),
    ):
        part = rows[rows["league"].str.fullmatch(leagues)]
        margins = (part["score1"] - part["score2"]).to_numpy()
        ours = rps_of(part[["home_win", "draw", "away_win"]], margins)
        theirs = rps_of(part[["prob1", "probtie", "prob2"]], margins)
        gap, error = np.mean(ours - theirs), np.std(ours - theirs) / len(part) ** 0.5
        line(
            label,
            f"{len(part):,}",
            ours.mean(),
            theirs.mean(),
            f"{gap:+.4f} ± {1.96 * error:.4f}",
            is_met=label != "All" or gap < 0,
        )
    line("All, by Elo", f"{report.matches:,}", report.comparisons[0]["rps"], "", "")


def families():
    header("Family, on goals alone", "RPS", "Log loss", "Draws, forecast minus seen")
    variants = {f"`{name}`": {"family": name} for name in FAMILIES} | {
        "Default, with `--team-home-advantage`": {"team_home_advantage": True}
    }
    for label, options in variants.items():
        reports = five_leagues(use="goals", **options)
        line(
            label,
            pooled(reports),
            pooled(reports, lambda report: report.log_loss),
            f"{100 * draw_gap(reports):+.1f} points",
        )


def other_leagues():
    header(
        "Other leagues",
        "From",
        "Base rates",
        "Goals alone",
        "Defaults",
        "Market",
    )
    new = DATA / "layouts" / "football-data-new"
    for label, source, start in (
        ("Championship", LEAGUES / "championship", TEST[0]),
        ("Brazil", new / "BRA.csv", "2015-01-01"),
        ("Argentina", new / "ARG.csv", "2015-01-01"),
        ("MLS", new / "USA.csv", "2015-01-01"),
    ):
        report = footy.backtest(source, start, compare=[{"use": "goals"}])
        line(
            label,
            start[:4],
            report.base_rates["rps"],
            report.comparisons[0]["rps"],
            report.rps,
            report.market["rps"],
        )


def gaps():
    header("Odds and shots are known for", "Defaults", "Goals alone")
    frames = [
        pd.concat(raw(season_file(league, year)) for year in range(2015, 2025))
        for league in TOP_FIVE
    ]
    rng = np.random.default_rng(0)
    for label, is_known in {
        "A tenth of matches, at random": lambda frame: rng.random(len(frame)) < 0.1,
        "Half of matches, at random": lambda frame: rng.random(len(frame)) < 0.5,
        "Every other season": lambda frame: (
            (frame["Date"] - pd.DateOffset(months=7)).dt.year % 2 == 0
        ),
        "Seasons to 2019-20": lambda frame: frame["Date"] < "2020-08-10",
        "Seasons from 2023-24": lambda frame: frame["Date"] > "2023-07-01",
    }.items():
        reports = []
        for frame in frames:
            core, known = (
                frame[["Date", "HomeTeam", "AwayTeam", "FTHG", "FTAG"]],
                np.asarray(is_known(frame)),
            )
            reports.append(
                footy.backtest(
                    pd.concat([frame[known], core[~known]]), *TEST, compare=[{"use": "goals"}]
                )
            )
        ours, alone = pooled(reports), pooled(reports, lambda report: report.comparisons[0]["rps"])
        line(label, ours, alone, is_met=ours <= alone)


def rps_of(chances, margins):
    errors = np.asarray(chances)[:, [0, 2]] - np.column_stack([margins > 0, margins < 0])
    return (errors**2).mean(axis=1)


def round_four():
    header("Round four from one season's file", "Matches", "RPS", "Base rates")
    for use in (None, "goals"):
        ours, base = [], []
        for league in TOP_FIVE:
            for year in range(2015, 2025):
                frame = raw(season_file(league, year))
                known = 3 * frame["HomeTeam"].nunique() // 2
                past, coming = frame[:known], frame[known : known + 10]
                model = footy.fit(past, use=use)
                chances = footy.predict_fixtures(coming, model=model, market_weight=0).to_frame()
                margins = (coming["FTHG"] - coming["FTAG"]).to_numpy()
                ours.extend(rps_of(chances[["home_win", "draw", "away_win"]], margins))
                last_season = raw(season_file(league, year - 1))["FTR"].value_counts(normalize=True)
                base.extend(rps_of([last_season[["H", "D", "A"]]], margins))
        line(
            "Goals alone" if use else "Defaults",
            len(ours),
            float(np.mean(ours)),
            float(np.mean(base)),
            is_met=np.mean(ours) < np.mean(base),
        )


def seasons(years=range(2019, 2025)):
    header(
        "Final points, forecast from", "Evidence", "Totals", "Inside the 80% range", "Mean error"
    )
    for label, share in (("The start", 0), ("Half-way", 0.5)):
        for use in (None, "goals"):
            inside, errors = [], []
            for league in TOP_FIVE:
                # Ligue 1 stopped early in 2019-20, so that season has no final points.
                for year in (year for year in years if (league, year) != ("ligue-1", 2019)):
                    files = [season_file(league, each) for each in range(year - 4, year + 1)]
                    dates = raw(files[-1])["Date"]
                    real = {
                        team["team"]: team["points"]
                        for team in footy.season(files[-1], 1, use="goals").teams
                    }
                    for team in footy.season(
                        files, 2_000, before=dates.iloc[int(share * len(dates))].date(), use=use
                    ).teams:
                        inside.append(team["low"] <= real[team["team"]] <= team["high"])
                        errors.append(abs(team["expected_points"] - real[team["team"]]))
            held = np.mean(inside)
            line(
                label,
                "Goals alone" if use else "Defaults",
                len(inside),
                f"{held:.1%}",
                f"{np.mean(errors):.2f}",
                is_met=0.77 <= held <= 0.83,
            )


def half_time_forecasts(first_year):
    """Three seasons of the five leagues: the lead, the three chances, and which came about."""
    rows = []
    for league in TOP_FIVE:
        years = range(first_year - 4, first_year + 3)
        seasons = [raw(season_file(league, year)).dropna(subset="HTHG") for year in years]
        history, tested = pd.concat(seasons), pd.concat(seasons[-3:])
        for month, matches in tested.groupby(tested["Date"].dt.to_period("M").to_numpy()):
            model = footy.fit(history, before=month.start_time.date())
            for match in matches[["HomeTeam", "AwayTeam", "HTHG", "HTAG", "FTR"]].itertuples():
                if {match.HomeTeam, match.AwayTeam} <= set(model.teams):
                    score = int(match.HTHG), int(match.HTAG)
                    live = model.predict(match.HomeTeam, match.AwayTeam, score=score, minute=45)
                    chances = live.home_win, live.draw, live.away_win
                    seen = np.array(list("HDA")) == match.FTR
                    rows.append((np.clip(score[0] - score[1], -2, 2), *chances, *seen))
    table = np.array(rows)
    return table[:, 0], table[:, 1:4], table[:, 4:]


def half_time():
    eras = {year: half_time_forecasts(year) for year in (2013, 2016, 2019, 2022)}
    leads, chances, seen = eras[2022]
    header("Home lead at half-time", "Matches", "Home win, forecast / seen", "Draw", "Away win")
    for lead, label in enumerate(["-2 or less", "-1", "0", "+1", "+2 or more"], -2):
        has_it = leads == lead
        means = chances[has_it].mean(axis=0), seen[has_it].mean(axis=0)
        line(label, f"{has_it.sum():,}", *map("{:.1%} / {:.1%}".format, *means))
    header("Seasons", "One-goal leads", "Leader wins, forecast", "Seen", "Standard error")
    for year, (leads, chances, seen) in eras.items():
        is_leader = leads[:, None] == [1, np.nan, -1]
        expected, count = chances[is_leader], is_leader.sum()
        line(
            f"{year}-{(year + 1) % 100} to {year + 2}-{(year + 3) % 100}",
            f"{count:,}",
            f"{expected.mean():.1%}",
            f"{seen[is_leader].mean():.1%}",
            f"{100 * np.sqrt(expected @ (1 - expected)) / count:.1f} points",
        )


def half_time_markets():
    """Each month of three seasons in the five leagues, from the results before it."""
    parts = []
    for league in TOP_FIVE:
        seasons = [
            raw(season_file(league, year)).dropna(subset="HTR") for year in range(2018, 2025)
        ]
        history, tested = pd.concat(seasons), pd.concat(seasons[-3:])
        for month, matches in tested.groupby(tested["Date"].dt.to_period("M").to_numpy()):
            model = footy.fit(history, before=month.start_time.date())
            matches = matches.rename(columns={"HomeTeam": "home", "AwayTeam": "away"})
            matches = matches[["home", "away", "HTR", "FTR"]]
            report = footy.markets(
                fixtures=matches[["home", "away"]], model=model, skip_bad_rows=True
            )
            rows = report.to_frame().query("market.str.startswith('half_time')")
            parts.append(rows.merge(matches, on=["home", "away"]))
    rows, words = pd.concat(parts), {"H": "home", "D": "draw", "A": "away"}
    first, last = rows["HTR"].map(words), rows["FTR"].map(words)
    rows["won"] = (rows["selection"] == first) | (rows["selection"] == first + "_" + last)
    means = rows.groupby("selection")[["win", "won"]].mean()
    header("At half-time", "Forecast / seen", "Then a home win", "A draw", "An away win")
    for early in words.values():
        bets = [early, *(f"{early}_{late}" for late in words.values())]
        line(early.capitalize(), *("{:.1%} / {:.1%}".format(*means.loc[bet]) for bet in bets))
    header("Half-time bets forecast at", "Forecasts", "Mean", "Came true")
    for low, own in rows.groupby(np.minimum(rows["win"] // 0.15, 4).to_numpy() * 15):
        label = f"{low:.0f}-{low + 15:.0f}%" if low < 60 else "60% or more"
        line(label, f"{len(own):,}", f"{own['win'].mean():.1%}", f"{own['won'].mean():.1%}")


def uefa():
    """Every week of two seasons, from all of OpenFootball's earlier results."""
    sys.path.append(str(Path(__file__).parents[1] / "scripts"))
    from refit_clubs import open_results

    results = read_matches(open_results(DATA / "openfootball")).matches.results()
    is_uefa = results.competition.where(lambda name: name.startswith("UEFA"))
    is_tested = is_uefa & (results.dates >= np.datetime64("2023-07-01"))
    is_tested &= results.dates < np.datetime64("2025-07-01")
    mondays = period_starts(results.dates, "week")
    estimators = MovingEstimator(results, Settings()), Elo(results)
    chances = []
    for monday in np.unique(mondays[is_tested]):
        count, fixtures = (
            int(results.dates.searchsorted(monday)),
            results[is_tested & (mondays == monday)],
        )
        base = np.bincount(results[:count].outcomes[is_uefa[:count]]) / is_uefa[:count].sum()
        own = [each.forecast(count, monday, fixtures).results for each in estimators]
        chances.append([*own, np.tile(base[:, None], len(fixtures))])
    chances, tested = np.concatenate(chances, axis=2), results[is_tested]
    happened = np.eye(3)[:, tested.outcomes]
    scores = (np.cumsum(chances - happened, axis=1)[:, :2] ** 2).mean(axis=1)
    header("UEFA cups, 2023-25", "Matches", "footy", "Elo", "Base rates", "footy minus Elo")
    is_qualifier = tested.competition.where(lambda name: "Quali" in name)
    for name, rows in (("All", is_qualifier | True), ("Without qualifiers", ~is_qualifier)):
        ours, *others = scores[:, rows]
        gaps = ours - others[0]
        gap = f"{gaps.mean():.4f} ± {1.96 * gaps.std() / len(gaps) ** 0.5:.4f}"
        means = [float(each.mean()) for each in (ours, *others)]
        line(name, f"{rows.sum():,}", *means, gap, is_met=means[0] < min(means[1:]))
    header("Forecast chance", "Forecasts", "Mean", "Came true")
    bins = np.minimum(chances[0] * 5, 4).astype(int)
    for at in range(5):
        own = bins == at
        line(
            f"{20 * at}-{20 * at + 20}%",
            f"{own.sum():,}",
            *(f"{each[own].mean():.1%}" for each in (chances[0], happened)),
        )


def intervals(worlds=10):
    """Invented leagues of 20 whose levels differ, linked only by a cup."""
    header("Teams", "Cup matches a league", "Defaults", "With no competition column", "`--plain`")
    for leagues, links in ((30, 4), (80, 4), (80, 30), (300, 4)):
        covers = []
        for seed in range(worlds):
            moving, truth = linked_leagues(leagues, links, seed)
            still, still_truth = linked_leagues(leagues, links, seed, drifts=False)
            covers.append(
                [
                    cover(footy.fit(moving), truth),
                    cover(footy.fit(moving.drop(columns="competition")), truth),
                    cover(footy.fit(still, plain=True, home_advantage=True), still_truth),
                ]
            )
        shares = np.mean(covers, axis=0)
        cells = (f"{share:.1%}" for share in shares)
        line(f"{20 * leagues:,}", 2 * links, *cells, is_met=np.abs(shares - 0.95).max() < 0.025)


if __name__ == "__main__":
    logging.getLogger("footy").setLevel(logging.ERROR)
    sections = (headline, fivethirtyeight, other_leagues, families, gaps, round_four, seasons)
    for section in (*sections, half_time, half_time_markets, uefa, intervals):
        if section.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            section()
    sys.exit(bool(misses))
