import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from footy.api.competitions import competitions
from footy.api.cup.situation import ABOUT_COMPETITION
from footy.api.group_fixtures import GroupFixturesRequest, group_fixtures
from footy.api.public import names_in
from footy.api.simulate import SimulateRequest, simulate
from footy.cli.flags import Options, command
from footy.cli.output import PlottedOutput, progress_bar, with_usual_model
from footy.errors import UsageError
from footy.options import About
from footy.render.views.cups import bundled_view, cup_fixtures_view, cup_view
from footy.storage.competition_file import locate
from footy.wording import option


@dataclass(kw_only=True, repr=False, eq=False)
class _Own:
    competition: Annotated[str | None, ABOUT_COMPETITION] = None
    list: Annotated[bool, About("List the bundled competitions.")] = False
    template: Annotated[bool, About("Print the competition's file, to copy and edit.")] = False
    fixtures: Annotated[bool, About("List the group matches still to play.")] = False
    groups: Annotated[bool, About("Also show group positions.")] = False


def _allow_only(options: Options, mode: str, allowed: Iterable[str]) -> None:
    if extra := sorted(options.keys() - {mode, *allowed}):
        what = "A competition" if extra[0] == "competition" else option(extra[0])
        raise UsageError(f"{what} has no effect with {option(mode)}.")


@command(SimulateRequest, _Own, PlottedOutput, arguments=["competition"])
def run(options: Options) -> None:
    """Simulate a cup: who will reach each round, and win?

    \b
    Examples:
      footy simulate --list
      footy simulate world-cup-2026 --groups
    """
    if "list" in options:
        _allow_only(options, "list", ["format"])
        PlottedOutput(options).show(competitions(), bundled_view)
    elif "competition" not in options:
        raise UsageError("Name a competition. `footy simulate --list` shows the bundled ones.")
    elif "template" in options:
        _allow_only(options, "template", ["competition"])
        sys.stdout.buffer.write(locate(options["competition"]).read_bytes())
    elif options.pop("fixtures", False):
        _allow_only(options, "fixtures", ["format", *names_in(GroupFixturesRequest)])
        output = PlottedOutput(options)
        output.show(group_fixtures(**options), cup_fixtures_view)
    else:
        output, with_groups = PlottedOutput(options), options.pop("groups", False)
        with progress_bar("Simulating") as progress:
            result = simulate(**with_usual_model(options), progress=progress)
        output.show(result, partial(cup_view, with_groups=with_groups))
