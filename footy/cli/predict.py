from typing import Annotated, Any

from typer import Option

import footy
from footy.cli.shared import (
    Away,
    Fixtures,
    Format,
    Home,
    Plot,
    option,
    question_options,
    reading_options,
    show,
    takes,
)
from footy.errors import UsageError
from footy.render.match_views import show_forecast, show_forecasts


@takes(question_options, reading_options)
def command(
    home: Home = None,
    away: Away = None,
    fixtures: Fixtures = None,
    score: Annotated[str | None, option("1-0", "The score so far, for live chances.")] = None,
    minute: Annotated[float | None, option("N", "The minute of play; 45 is half-time.")] = None,
    knockout: Annotated[
        bool, Option("--knockout", help="Add the chance of going through.")
    ] = False,
    first_leg: Annotated[
        str | None, option("2-1", "The first leg, with the goals of HOME (now at home) first.")
    ] = None,
    format: Format = "table",
    plot: Plot = None,
    **options: Any,
) -> None:
    """Forecast a match.

    \b
    Examples:
      footy predict Brazil Argentina
      footy predict Spain France --neutral --knockout
      footy predict England Germany --score 1-0 --minute 70
      footy predict --rates 1.5 1.1
    """
    options |= {"score": score, "minute": minute, "knockout": knockout, "first_leg": first_leg}
    if fixtures is None:
        show(footy.predict(home, away, **options), format, show_forecast, plot)
    elif home is None:
        show(footy.predict_fixtures(fixtures, **options), format, show_forecasts, plot)
    else:
        raise UsageError("Give two teams or --fixtures, not both.")
