from typing import Annotated, Any

from typer import Option

import footy
from footy.cli.shared import (
    Away,
    Fixtures,
    Format,
    Home,
    number,
    pairs,
    question_options,
    reading_options,
    show,
    takes,
)
from footy.render.match_views import show_picks


@takes(question_options, reading_options)
def command(
    home: Home = None,
    away: Away = None,
    fixtures: Fixtures = None,
    points: Annotated[
        str,
        Option(
            metavar="RULES", help="The pool's points. A pick earns the best that it qualifies for."
        ),
    ] = "exact=4,margin=3,result=2",
    format: Format = "table",
    **options: Any,
) -> None:
    """Pick the score that earns most in a prediction pool.

    \b
    Examples:
      footy pick Spain France --neutral
      footy pick --rates 1.5 1.1 --points exact=3,result=1
    """
    scheme = {
        name.lower(): number("--points", value, float)
        for name, value in pairs("--points", points.split(",")).items()
    }
    show(footy.pick(home, away, fixtures, scheme, **options), format, show_picks)
