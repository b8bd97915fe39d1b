"""Each option is declared once, and serves Python and the command line."""

import inspect
import re

import pytest

import footy
from footy.cli.main import COMMANDS
from tests.invented import league

FUNCTIONS = [name for name in footy.__all__ if inspect.isfunction(getattr(footy, name))]


@pytest.mark.parametrize(
    "command, flag",
    [
        ("predict Brazil Argentina --before 2010-01-01", "--before"),
        ("predict Brazil Argentina --newcomer Atlantis", "--newcomer"),
        ("predict --rates 1.5 1.1 --neutral", "--neutral"),
        ("pick Brazil Argentina --where a=b", "--where"),
        ("recover --half-life 100", "--half-life"),
    ],
)
def test_an_option_with_no_effect_is_a_usage_error(cli, command, flag):
    ran = cli(*command.split())
    assert ran.code == 2 and flag in ran.err and not ran.out


def test_python_names_parameters_and_the_command_line_flags(cli, sample):
    with pytest.raises(footy.FootyError, match="half_life") as raised:
        footy.fit(sample, half_life=-1)
    assert "--" not in str(raised.value)
    assert "--half-life" in cli("fit", sample, "--half-life=-1").err


@pytest.mark.parametrize("name", COMMANDS)
def test_help_shows_no_python_types(cli, name):
    text = cli(name, "--help").out
    assert "--help" in text
    assert not re.findall(r"list\[|<(?:str|int|float|path)\b|Sequence|\| None", text, re.I)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_parameter_is_documented_and_typed(name):
    function = getattr(footy, name)
    signature = inspect.signature(function)
    assert [each for each in signature.parameters if each not in function.__doc__] == []
    assert "dict[str, Any]" not in str(signature).replace("typing.", "")


def test_integer_ids_are_teams():
    named, _ = league()
    numbered = named.assign(
        **{side: named[side].str[1:].astype(int) for side in ("home_team", "away_team")}
    )
    assert footy.fit(numbered).predict(0, 2).home_win == pytest.approx(
        footy.fit(named).predict("T0", "T2").home_win
    )
