"""What to do next, where a file of fixtures does not suit the model or the options."""

from typing import TYPE_CHECKING

from footy.api.model import BUNDLED_MODELS, Model, teams_known
from footy.errors import UnknownTeamError
from footy.matches import Matches
from footy.options import PathLike
from footy.teams import fold
from footy.wording import command, listed, option

if TYPE_CHECKING:
    from footy.reading.reader import MatchData

_HARDLY_ANY = 1 / 3  # of a file's teams; some amateurs share a famous name


def advice_to_fit(
    model: Model, names: list[str], results: str, named: Model | PathLike | None
) -> UnknownTeamError | None:
    """If the bundled ratings know hardly any of the teams, look-alikes would only mislead."""
    if named is not None or model.name not in BUNDLED_MODELS or len(names) <= 2:
        return None
    if teams_known(model, names) > _HARDLY_ANY * len(names):
        return None
    unknown = [name for name in names if not teams_known(model, [name])]
    return UnknownTeamError(
        f"There is no model here, and the bundled ratings lack {len(unknown)} of these "
        f"{len(names)} teams: {listed(unknown, 4)}. Run {command('fit')} on {results} first."
    )


def advice_to_filter(matches: Matches, data: "MatchData", competition: str | None) -> str:
    """`competition` is easily taken for a filter, which it is in `season`."""
    labels, column = matches.competition.commonest(), data.files[0].columns.get("competition")
    meant = [label for label in labels if fold(label) == fold(competition or "")]
    if not (meant and labels[1:] and column):
        return ""
    return (
        f"{option('competition')} treats every fixture as one of {meant[0]}. For its fixtures "
        f"alone, give {option('where', {column: meant[0]})} instead."
    )
