"""Football forecasts, rankings and simulations from the results files you have."""

from importlib import import_module
from typing import TYPE_CHECKING

from footy.errors import ConvergenceError, FootyError, UnknownTeamError, UsageError

if TYPE_CHECKING:
    from footy import distributions
    from footy.api.backtest import backtest
    from footy.api.check import check
    from footy.api.competitions import competitions
    from footy.api.fetch import fetch
    from footy.api.fit import fit
    from footy.api.group_fixtures import group_fixtures
    from footy.api.history import history
    from footy.api.margins import margins
    from footy.api.markets import markets
    from footy.api.model import Model, load
    from footy.api.outlook import outlook
    from footy.api.pick import pick
    from footy.api.predict import predict, predict_fixtures
    from footy.api.rank import rank
    from footy.api.recover import recover
    from footy.api.season import season
    from footy.api.simulate import simulate
    from footy.render.plots import plot
    from footy.render.report import report

__all__ = [
    "ConvergenceError",
    "FootyError",
    "Model",
    "UnknownTeamError",
    "UsageError",
    "backtest",
    "check",
    "competitions",
    "distributions",
    "fetch",
    "fit",
    "group_fixtures",
    "history",
    "load",
    "margins",
    "markets",
    "outlook",
    "pick",
    "plot",
    "predict",
    "predict_fixtures",
    "rank",
    "recover",
    "report",
    "season",
    "simulate",
]

# Names are imported on first use, so that a forecast never waits for pandas or scipy.
_MODULES = {
    **dict.fromkeys(("Model", "load"), "api.model"),
    "predict_fixtures": "api.predict",
    "plot": "render.plots",
    "report": "render.report",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'footy' has no attribute '{name}'")
        if name == "distributions":
            return import_module("footy.distributions")
        module = import_module("footy." + _MODULES.get(name, f"api.{name}"))
        globals()[name] = getattr(module, name)
        return globals()[name]


def __dir__() -> list[str]:
    return __all__
