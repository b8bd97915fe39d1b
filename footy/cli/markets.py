from typing import Annotated, Any

from typer import Option

import footy
from footy.cli.shared import (
    Away,
    Fixtures,
    Format,
    Home,
    option,
    pairs,
    question_options,
    reading_options,
    show,
    takes,
)
from footy.render.market_views import show_markets


@takes(question_options, reading_options)
def command(
    home: Home = None,
    away: Away = None,
    fixtures: Fixtures = None,
    line: Annotated[
        list[float] | None, option("2.25", "Add a total, or a home handicap. Repeatable.")
    ] = None,
    odds: Annotated[
        tuple[str, str, str] | None,
        option("HOME DRAW AWAY", "A bookmaker's prices: 2.5, 3/2 or +150."),
    ] = None,
    price: Annotated[
        list[str] | None,
        option("BET=PRICE", "Any other price, such as total:over:2.25=1.95. Repeatable."),
    ] = None,
    margin_method: Annotated[
        str, Option(metavar="NAME", help="power, proportional or shin.")
    ] = "power",
    kelly: Annotated[float, Option(metavar="SHARE", help="The share of the Kelly stake.")] = 0.25,
    bank: Annotated[float, Option(metavar="AMOUNT", help="The bank that stakes come from.")] = 100,
    format: Format = "table",
    **options: Any,
) -> None:
    """Give fair odds for every market, and weigh a bookmaker's.

    \b
    Examples:
      footy markets Brazil Argentina
      footy markets --rates 1.5 1.1 --odds 6/5 3.6 +280 --price total:over:2.25=1.95
    """
    options |= {
        "line": line,
        "odds": odds,
        "price": pairs("--price", price),
        "margin_method": margin_method,
    }
    show(
        footy.markets(home, away, fixtures, kelly=kelly, bank=bank, **options), format, show_markets
    )
