from dataclasses import dataclass

from footy.api.fixture_file import FixtureFile
from footy.api.fixtures import FixturesOption
from footy.api.predict import PredictRequest, predict, predict_fixtures
from footy.api.public import names_in
from footy.cli.flags import Options, command
from footy.cli.output import PlottedOutput, with_usual_model
from footy.errors import UsageError
from footy.reading.options import Reading
from footy.render.views.forecasts import forecast_view, forecasts_view
from footy.wording import option


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class _Own(FixtureFile):
    fixtures: FixturesOption = None


@command(PredictRequest, _Own, PlottedOutput, arguments=["home", "away"])
def run(options: Options) -> None:
    """Forecast a match.

    \b
    Examples:
      footy predict Brazil Argentina
      footy predict Spain France --neutral --knockout
      footy predict England Germany --score 1-0 --minute 70
      footy predict Spain France --knockout --score 2-1 --minute 110
      footy predict --rates 1.5 1.1
    """
    output, options = PlottedOutput(options), with_usual_model(options)
    if "fixtures" in options and "home" in options:
        raise UsageError("Give two teams or --fixtures, not both.")
    if "fixtures" in options:
        output.show(predict_fixtures(**options), forecasts_view)
    elif reading := [name for name in names_in(Reading) if name in options]:
        raise UsageError(
            f"{option(reading[0])} has no effect without --fixtures. To forecast from other "
            "matches, give it to `footy fit`."
        )
    elif "withdrawn" in options:
        raise UsageError("--withdrawn has no effect without --fixtures.")
    else:
        output.show(predict(**options), forecast_view)
