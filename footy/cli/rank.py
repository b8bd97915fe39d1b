from footy.api.rank import RankRequest, rank
from footy.cli.flags import Options, command
from footy.cli.output import PlottedOutput, with_usual_model
from footy.render.views.ranking import ranking_view


@command(RankRequest, PlottedOutput)
def run(options: Options) -> None:
    """Rank teams by attack / defence.

    \b
    Examples:
      footy rank --top 20
      footy rank --model clubs --league "Serie A"
      footy rank --model clubs --leagues --top 20
    """
    output = PlottedOutput(options)
    output.show(rank(**with_usual_model(options)), ranking_view)
