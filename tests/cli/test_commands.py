import csv
import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.conftest import ROOT

SAMPLE = ROOT / "data" / "football.csv"
ITALY = [SAMPLE, "--where", "division=Serie A"]
FOOTY = [sys.executable, "-m", "footy"]
PROMISED = {
    "check": (
        [SAMPLE],
        "played unplayed teams home_goals away_goals first_date last_date groups skipped",
    ),
    "fit": (ITALY, "matches teams log_likelihood iterations converged home_advantage"),
    "predict": (
        ["Peru", "Chile"],
        "home away neutral home_win draw away_win expected_goals goal_difference model",
    ),
    "rank": (["--top", 8], "teams model"),
    "backtest": ([*ITALY, "--from", "2017-03-01"], "matches rps log_loss brier market calibration"),
    "history": (["Roma", "Lazio", "--results", *ITALY], "history"),
    "margins": (ITALY, "fits"),
    "recover": (["--runs", 3], "sizes"),
    "simulate": (["world-cup-2026", "--runs", 200, "--groups"], "runs teams"),
    "season": ([*ITALY, "--runs", 200, "--before", "2017-01-01", "--positions"], "runs teams"),
    "outlook": ([*ITALY, "--before", "2017-01-01"], "teams model"),
    "markets": (["Peru", "Chile", "--odds", 2.2, "5/2", "+220"], "markets"),
    "pick": (["Peru", "Chile"], "picks"),
}
PLOTS = {
    "predict": "png",
    "rank": "svg",
    "history": "pdf",
    "backtest": "svg",
    "margins": "png",
    "simulate": "pdf",
    "season": "svg",
    "outlook": "png",
}


@pytest.mark.parametrize("command", PROMISED)
def test_every_format(cli, command, monkeypatch):
    arguments, keys = PROMISED[command]
    assert set(keys.split()) <= cli(command, *arguments, "--format", "json").json.keys()
    rows = list(csv.reader(io.StringIO(cli(command, *arguments, "--format", "csv").out)))
    assert len(rows) > 1 and len(set(map(len, rows))) == 1
    for width in (80, 40):
        monkeypatch.setenv("COLUMNS", str(width))
        table = cli(command, *arguments).out
        assert 0 < max(map(len, table.splitlines())) <= width
        assert "…" not in table and "\x1b" not in table


@pytest.mark.parametrize("command, kind", PLOTS.items())
def test_plots(cli, command, kind):
    assert cli(command, *PROMISED[command][0], "--plot", f"picture.{kind}").code == 0
    assert kind.encode() in Path(f"picture.{kind}").read_bytes()[:200].lower()


def test_which_model_is_used(cli, monkeypatch):
    def used(*options):
        return cli("rank", "--format", "json", *options).json["model"]["name"]

    assert used() == "bundled"
    cli("fit", *ITALY)
    assert (used(), used("--model", "bundled")) == ("footy-model.json", "bundled")
    monkeypatch.setenv("FOOTY_MODEL", "other.json")
    assert cli("rank").code == 1
    cli("fit", *ITALY)
    assert used() == "other.json"


def test_nothing_is_lost_to_a_failure_or_a_slip(cli, write):
    cli("fit", *ITALY)
    model, results = Path("footy-model.json").read_text(), write(SAMPLE.read_text(encoding="utf-8"))
    assert cli("fit", write("Home,Away,Score\nA,B,x-1", "bad.csv")).code == 1
    assert cli("fit", results, "--model", results).code == 1
    assert cli("backtest", results, "--from", "2017-05-01", "--forecasts", results).code == 1
    assert (
        Path("footy-model.json").read_text() == model
        and results.read_bytes() == SAMPLE.read_bytes()
    )


def test_forecasts_file(cli):
    for _ in range(2):
        assert cli("backtest", *ITALY, "--from", "2017-05-28", "--forecasts", "out.csv").code == 0
    header, first = Path("out.csv").read_text().splitlines()[:2]
    assert header == (
        "date,home,away,home_goals,away_goals,home_win,draw,away_win,"
        "competition,market_home_win,market_draw,market_away_win"
    )
    assert first.startswith("2017-05-28,") and first.endswith(",Serie A,,,")


def test_names_stay_text(cli, write):
    cli(
        "fit",
        write("Home,Away,Score\n[bold],=1+1,2-1\n=1+1,NA,1-1\nNA,\x1b[31m:smile: $\\x$,0-2\n"),
    )
    table = cli("rank", "--all", "--plot", "ranking.svg").out
    assert (
        all(name in table for name in ("[bold]", "=1+1", "NA", ":smile: $\\x$"))
        and "\x1b" not in table
    )
    assert ",'=1+1," in cli("rank", "--all", "--format", "csv").out


ABSURD = [
    "predict Peru",
    "predict --rates -1 2",
    "predict --rates nan 2",
    "predict --rates 1e9 2",
    "predict Peru Chile --score 1-0",
    "predict Peru Chile --minute 500",
    "predict Peru Chile --first-leg x",
    "predict Peru Chile --adjust Peru:attack=-100%",
    "predict Peru Chile --plot a.bmp",
    "rank --top 0",
    "pick Peru Chile --points exact=inf",
    "pick Peru Chile --points bonus=1",
    "markets Peru Chile --line 2.3",
    "markets Peru Chile --kelly 9",
    "markets Peru Chile --odds 1 2 3",
    "markets Peru Chile --price total=2",
    "simulate euro-2024 --runs 0",
    "simulate euro-2024 --runs 99999999999",
    "simulate euro-2024 --seed -1",
    "recover --teams 1",
    "margins --counts 1:-1",
    "margins",
    "fit FILE --half-life 0",
    "fit FILE --half-life nan",
    "fit FILE --family elo",
    "fit FILE --use luck",
    "fit FILE --prior -1",
    "fit FILE --since soon",
    "fit FILE --column goalie=x",
    "fit FILE --encoding none",
    "fit FILE --model bundled",
    "backtest FILE --from 2017-01-01 --every hour",
    "season FILE --deduct Roma=x",
    "season FILE --meetings 99",
]


@pytest.mark.parametrize("command", ABSURD)
def test_absurd_options_are_usage_errors(cli, command):
    ran = cli(*(SAMPLE if word == "FILE" else word for word in command.split()))
    assert (ran.code, ran.out) == (2, "") and ran.err.splitlines()[-1].startswith("Error: ")


@pytest.mark.parametrize(
    "command", ["predict Peru Chile", "rank --top 20", "markets Peru Chile", "pick Peru Chile"]
)
def test_quick_commands_skip_the_slow_imports(command):
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", *FOOTY[1:], *command.split()],
        capture_output=True,
        text=True,
        check=True,
    ).stderr
    assert "numpy" in imports and not any(
        f" {name}" in imports for name in ("pandas", "scipy", "matplotlib", "httpx")
    )


def test_ascii_terminal_and_standard_input():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run(
        [*FOOTY, "fit", "-"],
        input="Málaga,Betis,2,1\nBetis,Málaga,1,1".encode(),
        env=ascii_only,
        capture_output=True,
        check=True,
    )
    table = subprocess.check_output([*FOOTY, "predict", "malaga", "betis"], env=ascii_only)
    assert table.isascii() and b"####" in table


@pytest.mark.parametrize("form", ["table", "json"])
def test_a_closed_pipe_is_quiet(form):
    with subprocess.Popen(
        [*FOOTY, "rank", "--all", "--format", form], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_ctrl_c_is_quiet():
    with subprocess.Popen(
        [*FOOTY, "simulate", "world-cup-2026", "--runs", "100000000"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        time.sleep(2)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130 and b"Traceback" not in process.stderr.read()


def test_a_kill_while_saving_leaves_the_old_model(cli):
    cli("fit", *ITALY)
    with Path("footy-model.json").open("a") as file:
        file.write("\n")  # so that a finished save would differ
    before = Path("footy-model.json").read_bytes()
    program = "import footy, os; os.fsync = lambda _: os.kill(os.getpid(), 9); footy.load().save()"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == -9
    assert Path("footy-model.json").read_bytes() == before
