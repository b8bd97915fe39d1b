"""Options that several commands take, each declared once, and the way that results are shown."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from typer import Argument, Option

from footy.api.report import Report
from footy.arrays import Progress
from footy.errors import UsageError
from footy.probability.families import FAMILIES
from footy.reading.options import ReadOptions
from footy.render import formats

if TYPE_CHECKING:
    from footy.api.fit import FitOptions

Shown = TypeVar("Shown", bound=Report)
Command = Callable[..., None]


def option(metavar: str, help: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=help, show_default=False)


Files = Annotated[
    list[Path], Argument(metavar="FILE...", help="Match files, folders, or - for standard input.")
]
Format = Annotated[Literal["table", "json", "csv"], Option(help="How to print the result.")]
ModelPath = Annotated[
    str | None,
    Option(
        metavar="PATH",
        envvar="FOOTY_MODEL",
        help="A model file, or 'bundled'. By default footy-model.json if it is here, else the "
        "bundled international ratings.",
    ),
]
Plot = Annotated[Path | None, option("FILE", "Also draw the result to a .png, .svg or .pdf file.")]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same result.")]
Runs = Annotated[int, Option(metavar="N", help="How many times to simulate.")]
Adjust = Annotated[
    list[str] | None,
    option(
        "TEAM:attack=-15%",
        "What if a team's attack or defence changed? A minus weakens it. Repeatable.",
    ),
]
Newcomer = Annotated[
    list[str] | None,
    option("TEAM", "Rate a team with no results as a typical newcomer. Repeatable."),
]
Order = Annotated[
    list[str] | None,
    option(
        "A,B", "The real order of teams that scores cannot split, in place of lots. Repeatable."
    ),
]
Uncertainty = Annotated[
    bool, Option(help="Draw the ratings afresh in each run, allowing for doubt and drift.")
]
End = Annotated[str | None, option("DATE", "The last day, inclusive.", "--to")]
Home = Annotated[
    str | None, Argument(metavar="HOME", help="The first team, at home unless --neutral.")
]
Away = Annotated[str | None, Argument(metavar="AWAY", help="The second team.")]
Fixtures = Annotated[
    Path | None, option("FILE", "Do every fixture in a file, in place of two teams.")
]


def split_pair(name: str, text: str, separator: str = "=") -> tuple[str, str]:
    left, found, right = text.rpartition(separator)
    if not (left.strip() and found):
        raise UsageError(f"{name} takes NAME{separator}VALUE, not '{text}'.")
    return left.strip(), right.strip()


def pairs(name: str, texts: list[str] | None) -> dict[str, str]:
    return dict(split_pair(name, text) for text in texts or ())


Number = TypeVar("Number", int, float)


def number(name: str, text: str, kind: type[Number]) -> Number:
    try:
        return kind(text)
    except ValueError:
        raise UsageError(
            f"{name} needs a {'whole ' * (kind is int)}number, not '{text}'."
        ) from None


def reading_options(
    since: Annotated[str | None, option("DATE", "Only matches from this day on.")] = None,
    before: Annotated[str | None, option("DATE", "Only matches before this day.")] = None,
    where: Annotated[
        list[str] | None,
        option("COLUMN=VALUE", "Only rows with this value. Repeat a column to allow several."),
    ] = None,
    column: Annotated[
        list[str] | None,
        option(
            "ROLE=NAME", "Name a column's role, such as home=Hosts. An empty name ignores the role."
        ),
    ] = None,
    alias: Annotated[
        list[str] | None, option("OLD=NEW", "Read one team name as another. Repeatable.")
    ] = None,
    encoding: Annotated[
        str | None, option("NAME", "For text that is not UTF-8, UTF-16 or cp1252.")
    ] = None,
    date_order: Annotated[
        str | None, option("dmy|mdy", "For dates that could be read both ways.")
    ] = None,
    score_order: Annotated[str | None, option("ORDER", "home-first or away-first.")] = None,
    keep_zeros: Annotated[
        bool, Option("--keep-zeros", help="Take closing 0-0s as results.")
    ] = False,
    skip_bad_rows: Annotated[
        bool,
        Option("--skip-bad-rows", help="Leave out and list unreadable results, rather than stop."),
    ] = False,
) -> ReadOptions:
    wanted: dict[str, list[str]] = {}
    for name, value in (split_pair("--where", text) for text in where or ()):
        wanted.setdefault(name, []).append(value)
    return ReadOptions(
        since=since,
        before=before,
        where=wanted,
        column=pairs("--column", column),
        alias=pairs("--alias", alias),
        encoding=encoding,
        date_order=date_order,
        score_order=score_order,
        keep_zeros=keep_zeros,
        skip_bad_rows=skip_bad_rows,
    )


def fitting_options(
    plain: Annotated[
        bool,
        Option(
            "--plain",
            help="The textbook estimate: Poisson, goals only, equal weights, no prior, no home "
            "advantage. Other options override it.",
        ),
    ] = False,
    family: Annotated[
        str | None, option("NAME", f"One of {', '.join(FAMILIES)}. The first is the default.")
    ] = None,
    half_life: Annotated[
        str | None,
        option(
            "DAYS|none", "The age at which a match counts half. Chosen from the data by default."
        ),
    ] = None,
    prior: Annotated[
        float | None,
        option("GOALS", "What the prior is worth; 0 for none. Chosen from the data by default."),
    ] = None,
    home_advantage: Annotated[
        bool | None, Option(help="Fit a home advantage.", show_default=False)
    ] = None,
    team_home_advantage: Annotated[
        bool | None,
        Option(help="Give each team its own, shrunk to the common one.", show_default=False),
    ] = None,
    use: Annotated[
        str | None,
        option("goals,shots,xg,odds", "The evidence to use. By default, all that the files have."),
    ] = None,
) -> "FitOptions":
    return {
        "plain": plain,
        "family": family,
        "half_life": half_life,
        "prior": prior,
        "home_advantage": home_advantage,
        "team_home_advantage": team_home_advantage,
        "use": use,
    }


def question_options(
    neutral: Annotated[bool, Option("--neutral", help="Neither team is at home.")] = False,
    rates: Annotated[
        tuple[float, float] | None, option("HOME AWAY", "Use two Poisson goal rates, and no model.")
    ] = None,
    model: ModelPath = None,
    newcomer: Newcomer = None,
    adjust: Adjust = None,
) -> dict[str, Any]:
    return {
        "neutral": neutral,
        "rates": rates,
        "model": model,
        "newcomer": newcomer,
        "adjust": adjust,
    }


def takes(*groups: Callable[..., Any]) -> Callable[[Command], Command]:
    """Add the groups' options to a command, which gets what they return as `**options`."""
    shared = [(group, inspect.signature(group).parameters) for group in groups]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_options(**values: Any) -> None:
            for group, names in shared:
                values |= group(**{name: values.pop(name) for name in names})
            command(**values)

        *own, _ = inspect.signature(command).parameters.values()
        parameters = [*own, *(each for _, found in shared for each in found.values())]
        with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_options.__annotations__ = {each.name: each.annotation for each in parameters}
        return with_options

    return decorate


def show(
    report: Shown, format: str, view: Callable[[Shown], None], plot: Path | None = None
) -> None:
    if plot:
        from footy.render.plots import plot as draw  # matplotlib is slow to import

        draw(report, plot)
    if format == "table":
        view(report)
    else:  # always UTF-8, so that no name is lost to the terminal's encoding
        text = formats.as_json(report) if format == "json" else formats.as_csv(report.rows())
        sys.stdout.buffer.write(text.encode(errors="replace"))
        sys.stdout.flush()


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """On standard error, and only if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)
