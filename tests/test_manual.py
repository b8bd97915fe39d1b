"""Run every example in the help, the manual and examples/. `fetch` is tested on its own server."""

import re
import runpy
import shlex
import shutil
import sys
from importlib import import_module
from pathlib import Path

import pytest

from footy.cli.main import COMMANDS
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCKS = [
    pytest.param(language, code, id=f"{page.stem}-{at}")
    for page in PAGES
    for at, (language, code) in enumerate(
        re.findall(r"```(sh|python|toml)\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
    )
]
TYPED_FILES = re.findall(
    r"```text (\S+)\n(.*?)```", (ROOT / "docs" / "how-to.md").read_text(encoding="utf-8"), re.S
)


@pytest.fixture
def shell(cli, request):
    for folder in ("data", "examples"):
        shutil.copytree(ROOT / folder, folder)  # so that no example writes into the checkout
    for name, text in TYPED_FILES:
        Path(name).write_text(text, encoding="utf-8")

    def stand_in_for_fetch(*words):
        data = request.getfixturevalue("shared") / "data"
        if words == ("internationals",):
            Path("internationals.csv").symlink_to(data / "internationals/results.csv")
        elif words == ("clubs",):
            Path("clubs").symlink_to(data / "openfootball/england/master/2024-25")
        elif words == ("fixtures",):
            Path("fixtures.csv").symlink_to(data / "layouts/football-data-fixtures/fixtures.csv")
        for league in set(words):
            for file in (data / "leagues").glob(f"{league}/season-2[45]*.csv"):
                Path(words[-1]).mkdir(exist_ok=True)
                Path(words[-1], f"{league}-{file.name}").symlink_to(file)

    def run(lines):
        for line in filter(str.strip, lines):
            command, _, target = line.partition(" > ")
            _, *words = shlex.split(command)
            if words[0] == "fetch":
                stand_in_for_fetch(*words[1:])
                continue
            if words[:2] == ["fit", "results.csv"]:
                Path("results.csv").symlink_to(request.getfixturevalue("internationals"))
            ran = cli(*words)
            assert ran.code == 0 and ran.out, f"{line}: {ran.err}"
            if target:
                Path(target).write_text(ran.out, encoding="utf-8")

    return run


@pytest.mark.parametrize("language, code", BLOCKS)
def test_manual(shell, write, capsys, language, code):
    if language == "python":
        exec(code, {})
        assert capsys.readouterr().out
    else:
        shell(
            code.splitlines()
            if language == "sh"
            else [f"footy simulate {write(code, 'cup.toml')} --runs 100"]
        )


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_a_working_example_and_the_manual_a_section(cli, shell, name):
    examples = re.findall(r"^\s+(footy .*)", import_module(f"footy.cli.{name}").run.__doc__, re.M)
    assert examples and examples[0] in cli(name, "--help").out
    assert f"## footy {name}\n" in (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    shell(examples)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def run_example(name, monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
    runpy.run_path(str(ROOT / "examples" / name))
    return capsys.readouterr().out


@pytest.mark.parametrize(
    "name, expected",
    [
        ("league_weekend.py", "Juventus"),
        ("statistics_class.py", "380 matches"),
        ("poisson_difference.py", "draw 25.8%"),
        ("karlis_ntzoufras.py", "5.993 (5.99)"),
    ],
)
def test_examples(monkeypatch, capsys, name, expected):
    assert expected in run_example(name, monkeypatch, capsys)


def test_the_2006_study(monkeypatch, capsys, internationals):
    printed = run_example("world_cup_2006.py", monkeypatch, capsys, internationals)
    chances = {
        team: float(chance)
        for team, chance in re.findall(r"\d (\w+) +([\d.]+)%   reached", printed)
    }
    assert [chances[team] for team in ("Brazil", "France", "Italy")] == pytest.approx(
        [12.6, 10.0, 2.9], abs=0.4
    )
