from footy.api.pick import PickRequest, pick
from footy.cli.flags import Options, command
from footy.cli.output import Output, with_usual_model
from footy.render.views.picks import picks_view


@command(PickRequest, Output, arguments=["home", "away"])
def run(options: Options) -> None:
    """Pick the score that earns most in a prediction pool.

    \b
    Examples:
      footy pick Spain France --neutral
      footy pick Spain France --pool kicktipp
      footy pick Spain France --pool superbru --knockout --allow-draws
      footy pick --rates 1.5 1.1 --points exact=3,result=1
    """
    output = Output(options)
    output.show(pick(**with_usual_model(options)), picks_view)
