"""Each printed figure stands beside the label that the command's JSON gives it."""

import re

import pytest

from footy.render.blocks import Column, Table, figures
from footy.render.terminal import show
from tests.invented import league, with_measures

SCORES = ("rps", "log_loss", "brier")


@pytest.fixture
def both(cli, monkeypatch):
    """A command's lines, with single spaces and without bars, and its JSON."""
    monkeypatch.setenv("COLUMNS", "200")

    def call(*arguments):
        text = re.sub("[\u2580-\u259f]", "", cli(*arguments).out)
        lines = [" ".join(row.split()) for row in text.splitlines()]
        return lines, cli(*arguments, "--format", "json").json

    return call


@pytest.fixture
def played(write):
    frame = with_measures(league(teams=6, matches=150, days=300)[0])
    return write(frame.drop_duplicates(["date", "home_team", "away_team"]).to_csv(index=False))


def line(*cells):
    return " ".join(map(str, cells))


def percents(*chances):
    ends = {"0.0%": "<0.1%", "100.0%": ">99.9%"}
    return " ".join(
        f"{chance:.0%}" if chance in (0, 1) else ends.get(f"{chance:.1%}", f"{chance:.1%}")
        for chance in chances
    )


def under(heading, lines):
    """The lines from a heading to the next blank line."""
    rest = [*lines[lines.index(heading) + 1 :], ""]
    return rest[: rest.index("")]


def test_predict_gives_each_side_its_own_figures(both):
    lines, data = both("predict", "Brazil", "Chile", "--knockout")
    goals, tie = data["expected_goals"], data["knockout"]
    spans = [f"{100 * low:.0f}-{high:.0%}" for low, high in data["intervals"].values()]
    scores = [
        "{home_goals}-{away_goals} {probability:.1%}".format(**row)
        for row in data["likeliest_scores"]
    ]
    assert not {
        f"Brazil win {data['home_win']:.1%}",
        f"Draw {data['draw']:.1%}",
        f"Chile win {data['away_win']:.1%}",
        "80% intervals Brazil {}, draw {}, Chile {}".format(*spans),
        f"Expected goals Brazil {goals['home']:.2f}, Chile {goals['away']:.2f}",
        f"Likeliest scores {', '.join(scores)}",
        f"Goes through Brazil {tie['home_advances']:.1%}, Chile {tie['away_advances']:.1%}",
        f"Extra time {tie['extra_time']:.1%}, and a shoot-out {tie['shoot_out']:.1%}",
    } - set(lines)


def test_predict_draws_bars_as_long_as_their_chances(cli):
    data = cli("predict", "Brazil", "Chile", "--format", "json").json
    rows = cli("predict", "Brazil", "Chile").out.splitlines()
    lengths = [
        next(row for row in rows if row.startswith(label)).count("█")
        for label in ("Brazil win", "Draw", "Chile win")
    ]
    chances = [data["home_win"], data["draw"], data["away_win"]]
    assert lengths == pytest.approx([max(lengths) * p / max(chances) for p in chances], abs=1)


def test_predict_labels_its_margins_and_scores(both):
    lines, data = both("predict", "Brazil", "Chile")
    margins = {int(margin): chance for margin, chance in data["goal_difference"].items()}
    most, *middle, least = map(str.split, under("Goal difference, Brazil minus Chile", lines))
    assert len(middle) > 4
    assert [text for _, text in middle] == [percents(margins[int(at)]) for at, _ in middle]
    above = sum(chance for at, chance in margins.items() if at >= int(most[0]))
    below = sum(chance for at, chance in margins.items() if at <= int(least[0]))
    assert most[1:] == ["or", "more", percents(above)]
    assert least[1:] == ["or", "less", percents(below)]
    across, *rows = map(str.split, under("Scores in %, Brazil down and Chile across", lines))
    grid = {row[0]: dict(zip(across, row[1:], strict=True)) for row in rows}
    for score in data["likeliest_scores"]:
        shown = grid[str(score["home_goals"])][str(score["away_goals"])]
        assert shown == f"{100 * score['probability']:.1f}"


def test_rank(both):
    lines, data = both("rank", "--top", 5)
    assert under("# Team Attack Defence Ratio 95% interval Matches", lines) == [
        "{rank} {team} {attack:.2f} {defence:.2f} {ratio:.2f} {low:.2f}-{high:.2f} "
        "{matches:,}".format(**team)
        for team in data["teams"]
        if team["group"] == 1
    ]


def test_season(both, sample):
    lines, data = both(
        *("season", sample, "--where", "division=Serie A", "--before", "2014-01-01"),
        *("--runs", 300, "--top", 5, "--relegated", 2, "--positions"),
    )
    assert lines[0] == "Serie A {season}: {played} played, {remaining} to play, 300 runs".format(
        **data
    )
    assert under("# Team P W D L Goals GD Pts Deserved", lines) == [
        "{position} {team} {played} {won} {drawn} {lost} {goals_for}-{goals_against} "
        "{goal_difference:+} {points} {deserved_points:.1f}".format(**team)
        for team in data["teams"]
    ]
    assert under("# Team pts range Title Top 5 Relegation", lines) == [
        "{position} {team} {expected_points:.1f} {low}-{high} ".format(**team)
        + percents(team["title"], team["top"], team["relegation"])
        for team in data["teams"]
    ]
    assert set(under(line("Position, in %", *range(1, 21)), lines)) == {
        line(team["team"], *(f"{100 * p:.0f}" if p >= 0.005 else "." for p in team["positions"]))
        for team in data["teams"]
    }


def test_simulate(both):
    lines, data = both("simulate", "world-cup-2022", "--runs", 400, "--groups")
    rounds = ("round_of_16", "quarter_final", "semi_final", "final", "winner")
    assert "Round of Quarter Semi" in lines
    assert under("Team 16 final final Final Winner +/-", lines) == [
        line(team["team"], percents(*map(team.get, rounds)), f"{100 * team['error']:.2f}")
        for team in data["teams"]
    ]
    for team in data["teams"]:
        group = under(f"Group {team['group']} 1 2 3 4", lines)
        assert line(team["team"], percents(*team["positions"])) in group
    assert "Simulation error: one standard error is at most 2.5 percentage points." in lines


def test_markets(both):
    lines, data = both("markets", "Peru", "Chile", "--odds", 2.9, 3.2, 2.6)
    rows = {(row["market"], row["selection"], row["line"]): row for row in data["markets"]}

    def cells(*bet):
        return "{probability:.1%} {fair_odds:.3f}".format(**rows[bet])

    table = "\n".join(under("Market Bet Chance Odds Bet Chance Odds", lines))
    for expected in (
        f"Result home {cells('result', 'home', None)} draw {cells('result', 'draw', None)}",
        f"over 2.5 {cells('total', 'over', 2.5)} under 2.5 {cells('total', 'under', 2.5)}",
        f"home -0.25 {cells('handicap', 'home', -0.25)} "
        f"away +0.25 {cells('handicap', 'away', 0.25)}",
        f"Both to score yes {cells('both_to_score', 'yes', None)}",
    ):
        assert expected in table
    assert under("Bet Price Model Market Blend Edge Stake", lines) == [
        "Result: {selection} {price:.2f} {model_probability:.1%} {market_probability:.1%} "
        "{probability:.1%} {edge:+.1%} {stake:.2f}".format(**rows["result", side, None])
        for side in ("home", "draw", "away")
    ]


def test_pick(both):
    lines, data = both("pick", "Brazil", "Chile")
    assert lines[0].endswith("pick {home_goals}-{away_goals}".format(**data["picks"][0]))
    assert under("Score Points Chance of it", lines) == [
        "{home_goals}-{away_goals} {expected_points:.2f} {probability:.1%}".format(**pick)
        for pick in data["picks"]
    ]
    assert f"Points are averages. Rule: {data['rule']}" in " ".join(lines)


def test_backtest(both, played):
    lines, data = both("backtest", played, "--from", "2020-08-01", "--every", "month")
    rivals = {"Base rates": data["base_rates"], "Market": data["market"]}
    assert set(under("Lower is better Matches RPS Log loss Brier", lines)) == {
        line(name, scores["matches"], *(f"{scores[rule]:.4f}" for rule in SCORES))
        for name, scores in {f"footy ({data['family']})": data, **rivals}.items()
    }
    for name, rival in rivals.items():
        gaps = (rival["difference"][rule] for rule in SCORES)
        cells = (f"{gap['mean']:+.4f} +/-{(gap['high'] - gap['low']) / 2:.4f}" for gap in gaps)
        assert line(name, *cells) in under("footy minus (95%) RPS Log loss Brier", lines)
    assert under("Forecast of Count Average Came true", lines) == [
        "{low:.0%} to {high:.0%} {forecasts} ".format(**row)
        + percents(row["forecast"], row["observed"])
        for row in data["calibration"]
    ]
    assert under("Season Matches RPS Log loss Brier Market RPS", lines) == [
        "{season} {matches} {rps:.4f} {log_loss:.4f} {brier:.4f} {market_rps:.4f}".format(**row)
        for row in data["seasons"]
    ]
    draws = "Draws: {forecast:.1%} forecast, {observed:.1%} seen.".format(**data["draws"])
    assert draws in " ".join(lines)


def test_fit(both, played):
    lines, data = both("fit", played)
    text = "\n".join(lines)
    assert (
        "Read {matches} matches among 6 teams, {first_date} to {last_date}".format(**data) in text
    )
    assert f"Home advantage {data['home_advantage']:.3f} times the goals" in text
    assert "Log-likelihood {log_likelihood:.3f}, converged in {iterations} ".format(**data) in text


def test_check(both, write):
    rows = ("2020-01-04,A,B,3,1", "2020-01-11,B,C,2,2", "2020-01-18,C,A,4,0", "2020-01-25,A,D,,")
    lines, data = both("check", write("\n".join(["date,home,away,hg,ag", *rows])))
    assert (data["played"], data["home_goals"], data["away_goals"]) == (3, 9, 3)
    assert lines[:4] == [
        "Played 3 matches among 3 teams",
        "Unplayed 1 fixture, with 1 more team",
        "Dates 2020-01-04 to 2020-01-18",
        "Goals 9 home, 3 away",
    ]


def test_margins(both, played):
    lines, data = both("margins", played)
    fits = data["fits"].values()
    assert under(line("Margin Observed", *map(str.upper, data["fits"])), lines) == [
        line(cell, f"{data['observed'][at]:.0f}", *(f"{fit['expected'][at]:.1f}" for fit in fits))
        for at, cell in enumerate(data["cells"])
    ]
    for label, key, spec in (
        ("Log-likelihood", "log_likelihood", ".2f"),
        ("AIC", "aic", ".2f"),
        ("Chi-square", "chi_square", ".2f"),
        ("Degrees of freedom", "degrees_of_freedom", "d"),
        ("p-value", "p_value", ".3f"),
    ):
        assert line(label, *(format(fit[key], spec) for fit in fits)) in lines
    assert under("Goals Mean Variance Dispersion p-value", lines) == [
        "Home {home_mean:.2f} {home_variance:.2f} {home_dispersion_p:.3f}".format(**data["scores"]),
        "Away {away_mean:.2f} {away_variance:.2f} {away_dispersion_p:.3f}".format(**data["scores"]),
    ]


def test_predict_for_a_file_of_fixtures(both, write):
    lines, data = both("predict", "--fixtures", write("home,away\nBrazil,Chile\nPeru,Spain"))
    assert under("Match Home Draw Away Goals", lines) == [
        "{home} v {away} {home_win:.1%} {draw:.1%} {away_win:.1%} "
        "{expected_goals[home]:.1f}-{expected_goals[away]:.1f}".format(**row)
        for row in data["predictions"]
    ]


def test_columns_line_up_past_wide_and_wrapped_names(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "22")
    rows = [(1, "浦和", 5), (10, "Borussia Monchengladbach", 100)]
    show([Table([*figures("#"), Column("Team"), *figures("N")], rows, keys=3)])
    assert capsys.readouterr().out.splitlines() == [
        " #  Team             N",
        " 1  浦和             5",
        "10  Borussia       100",
        "    Monchengladba",
        "    ch",
    ]
