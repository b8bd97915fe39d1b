from footy.api.markets import MarketsRequest, markets
from footy.cli.flags import Options, command
from footy.cli.output import Output, with_usual_model
from footy.render.views.markets import markets_view


@command(MarketsRequest, Output, arguments=["home", "away"])
def run(options: Options) -> None:
    """Give fair odds for every market, and weigh a bookmaker's.

    \b
    Examples:
      footy markets Brazil Argentina
      footy markets --rates 1.5 1.1 --odds 6/5 3.6 +280 --price total:over:2.25=1.95
    """
    output = Output(options)
    output.show(markets(**with_usual_model(options)), markets_view)
