"""The model file: versioned JSON, with one line for each team."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from footy.errors import FootyError
from footy.probability.families import FAMILIES
from footy.ratings import Ratings, Records, Summary
from footy.storage.saving import write_whole
from footy.storage.validation import first_problem, require_known_version

VERSION = 1
_MARK = "footy-model"
_MAX_BYTES = 100_000_000

Positive = Annotated[float, Field(gt=1e-50, lt=1e50)]
Bounded = Annotated[float, Field(gt=-1e15, lt=1e15)]
Variance = Annotated[Bounded, Field(ge=0)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class _Team(TypedDict):
    team: str
    attack: Positive | None
    defence: Positive | None
    home_factor: Positive
    group: Count
    division: Count
    matches: Count
    idle: Variance
    covariance: tuple[Variance, Variance, Bounded]


@with_config(ConfigDict(allow_inf_nan=False))
class _Content(TypedDict):
    format: Literal["footy-model"]
    format_version: Literal[1]
    family: str
    shape: float
    home_advantage: Positive
    away_factor: Positive
    base_rates: list[Positive]
    newcomers: list[tuple[Positive, Positive]]
    fit: Summary
    teams: Annotated[list[_Team], Field(min_length=2)]


def require_replaceable(path: Path) -> None:
    """Only a model may be overwritten. Its mark comes first, so a cut-off one still qualifies."""
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as file:
            head = file.read(200)
        if not head or b'"format":"footy-model"' in b"".join(head.split()):
            return
    raise FootyError(f"{path} is not a footy model, so it is left alone. Choose another --model.")


def save(path: Path, ratings: Ratings, records: Records, summary: Summary) -> None:
    require_replaceable(path)
    head = {
        "format": _MARK,
        "format_version": VERSION,
        "family": ratings.family.name,
        "shape": ratings.family.shape,
        "home_advantage": ratings.home_advantage,
        "away_factor": ratings.away_factor,
        "base_rates": ratings.base_rates.tolist(),
        "newcomers": ratings.newcomers.T.tolist(),
        "fit": asdict(summary),
    }
    columns = (
        ratings.teams,
        *np.where(ratings.is_rated, ratings.strengths, None).tolist(),  # type: ignore[call-overload]
        *(values.tolist() for values in (ratings.home_factors, ratings.groups, ratings.divisions)),
        records.matches.tolist(),
        records.idle.tolist(),
        records.covariance.T.tolist(),
    )
    dump = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    teams = [
        dict(zip(_Team.__annotations__, row, strict=True)) for row in zip(*columns, strict=True)
    ]
    lines = [f'  "{key}": {dump(value)},' for key, value in head.items()]
    rows = ",\n".join(f"    {dump(team)}" for team in teams)
    write_whole(
        path, "\n".join(["{", *lines, '  "teams": [', rows, "  ]", "}\n"]).encode(errors="replace")
    )


def load(path: Path) -> tuple[Ratings, Records, Summary]:
    if not path.is_file():
        raise FootyError(f"There is no model {path}. Make one with `footy fit`.")
    damaged = f"{path} is damaged, or is not a footy model"
    if path.stat().st_size > _MAX_BYTES:
        raise FootyError(f"{damaged}: it is past the limit of 100 MB.")
    try:
        raw = json.loads(path.read_bytes())
        if isinstance(raw, dict):
            require_known_version(path, raw.get("format_version"), VERSION)
        return _build(TypeAdapter(_Content).validate_python(raw))
    except ValidationError as error:
        cause = first_problem(error)
    except FootyError:
        raise
    except (ValueError, RecursionError) as error:
        cause = str(error)
    raise FootyError(f"{damaged} ({cause}). Fit it again.")


def _build(content: _Content) -> tuple[Ratings, Records, Summary]:
    def column(key: str, kind: type) -> Any:
        return np.array([team[key] for team in content["teams"]], kind)  # type: ignore[literal-required]

    family = FAMILIES.get(content["family"])
    if family is None or not family.shape_range[0] <= content["shape"] <= family.shape_range[1]:
        raise ValueError("unknown family or shape")
    strengths = np.stack([column("attack", float), column("defence", float)])
    ratings = Ratings(
        tuple(team["team"] for team in content["teams"]),
        np.where(np.isnan(strengths).any(axis=0), np.nan, strengths),
        column("group", np.intp),
        column("division", np.intp),
        np.array(content["newcomers"]).T,
        np.array(content["base_rates"]),
        column("home_factor", float),
        content["away_factor"],
        content["home_advantage"],
        family(content["shape"]),
    )
    if ratings.groups.max() >= len(ratings.base_rates) or ratings.divisions.max() >= len(
        content["newcomers"]
    ):
        raise ValueError("a team's group or division is missing")
    if not 0 <= content["fit"].strength_spread < 1e3:
        raise ValueError("the spread of strength is out of range")
    if len(set(ratings.teams)) < len(ratings.teams):
        raise ValueError("a team is listed twice")
    records = Records(
        column("matches", np.intp), column("idle", float), column("covariance", float).T
    )
    return ratings, records, content["fit"]
