"""Save and load a model: versioned JSON, with one line for each team."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from footy.arrays import Floats, Ints
from footy.drift import Drift, Form
from footy.errors import FootyError
from footy.probability.families import FAMILIES
from footy.ratings import SHARED_ERRORS, Certainty, Competitions, Covariate, Ratings, Summary
from footy.storage.saving import write_whole
from footy.wording import command

if TYPE_CHECKING:  # the schema is slow to build, and the bundled models do without it
    from footy.storage.formats import model_2

VERSION = 2
_MAX_BYTES = 200_000_000
_MOST_PARTS = 3_000_000  # objects and lists; the most teams that a fit takes give under half that


class Stored(NamedTuple):
    ratings: Ratings
    certainty: Certainty
    summary: Summary

    @property
    def appearances(self) -> Ints:
        return self.certainty.matches


def require_replaceable(path: Path) -> None:
    """Only a model may be overwritten. Its mark comes first, so a cut-off one still qualifies."""
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as file:
            head = file.read(200)
        if not head or b'"format":"footy-model"' in b"".join(head.split()):
            return
    raise FootyError(f"{path} is not a footy model, so it is left alone. Choose another name.")


def save(path: Path, stored: Stored) -> None:
    require_replaceable(path)
    dump = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    lines = []
    for key, value in _to_schema(stored).items():
        if isinstance(value, list) and value:
            rows = ",\n".join(f"    {dump(row)}" for row in value)
            lines.append(f'  "{key}": [\n{rows}\n  ]')
        else:
            lines.append(f'  "{key}": {dump(value)}')
    content = ("{\n" + ",\n".join(lines) + "\n}\n").encode(errors="replace")
    if len(content) > _MAX_BYTES:
        raise FootyError("The model would be past the limit of 200 MB. Fit fewer teams at a time.")
    write_whole(path, content)


def load_bundled(path: Path) -> Stored:
    """The tests check these files, so that no forecast has to."""
    return _from_schema(json.loads(path.read_bytes()))


def load(path: Path) -> Stored:
    from pydantic import ValidationError

    from footy.storage.validation import first_problem

    if not path.is_file():
        raise FootyError(f"There is no model {path}. Make one with {command('fit')}.")
    damaged = f"{path} is damaged, or is not a footy model"
    if path.stat().st_size > _MAX_BYTES:
        raise FootyError(f"{damaged}: it is past the limit of 200 MB.")
    content = path.read_bytes()
    if content.count(b"{") + content.count(b"[") > _MOST_PARTS:
        raise FootyError(f"{damaged}: it has too many parts.")
    try:
        return _from_schema(_in_newest_format(path, json.loads(content)))
    except ValidationError as error:
        cause = first_problem(error)
    except FootyError:
        raise
    except (ValueError, RecursionError) as error:
        cause = str(error)
    raise FootyError(f"{damaged} ({cause}). Fit it again.")


def _in_newest_format(path: Path, content: object) -> model_2.Model:
    from pydantic import TypeAdapter

    from footy.storage.formats import model_2
    from footy.storage.validation import require_known_version

    version = content.get("format_version") if isinstance(content, dict) else None
    require_known_version(path, version, VERSION)
    if version != 1:
        return TypeAdapter(model_2.Model).validate_python(content)
    from footy.storage.formats import model_1

    return model_1.migrate(TypeAdapter(model_1.Model).validate_python(content))


def _to_schema(stored: Stored) -> model_2.Model:
    from footy.storage.formats import model_2

    ratings, certainty, summary = stored
    table = ratings.competitions
    strengths = [
        [None if value != value else value for value in row] for row in ratings.strengths.tolist()
    ]
    team_columns = (
        ratings.leagues, ratings.own_venues.T, ratings.caution, certainty.matches, certainty.idle,
        certainty.covariance.T, certainty.league_variance,
    )  # fmt: skip
    teams = zip(ratings.teams, *strengths, *(each.tolist() for each in team_columns), strict=True)
    rows = [_row(model_2.Team, row) for row in teams]
    for key, values in (("country", ratings.countries), ("last_match", certainty.last_matches)):
        for row, value in zip(rows, values, strict=False):
            if value:
                row[key] = value
    table_columns = (
        table.groups,
        table.base_rates,
        table.venues.T,
        table.shapes,
        table.newcomers.T,
        table.newcomer_caution,
    )
    competitions = [
        _row(model_2.Competition, row)
        for row in zip(table.names, *(each.tolist() for each in table_columns), strict=True)
    ]
    for at in np.flatnonzero(certainty.shared_errors.any(axis=1)):
        competitions[at]["shared_errors"] = certainty.shared_errors[at].tolist()
    groups = [
        (*drift, variance)
        for drift, variance in zip(
            certainty.drifts, certainty.newcomer_variances.tolist(), strict=True
        )
    ]
    content = {
        "format": "footy-model",
        "format_version": VERSION,
        "family": ratings.family.name,
        "fit": {key: getattr(summary, key) for key in model_2.Fit.__annotations__},
        "covariates": [_row(model_2.Covariate, row) for row in ratings.covariates],
        "groups": [_row(model_2.Group, row) for row in groups],
        "competitions": competitions,
        "teams": rows,
    }
    return cast(model_2.Model, content)


def _row(schema: type, values: tuple[object, ...]) -> dict[str, object]:
    return dict(zip(schema.__annotations__, values, strict=False))


def _from_schema(content: model_2.Model) -> Stored:
    teams, rows, groups = content["teams"], content["competitions"], content["groups"]
    family = FAMILIES.get(content["family"])
    if family is None or not all(
        family.shape_range[0] <= row["shape"] <= family.shape_range[1] for row in rows
    ):
        raise ValueError("unknown family or shape")
    if any(team["league"] >= len(rows) for team in teams) or any(
        row["group"] >= len(groups) for row in rows
    ):
        raise ValueError("a team's league or group is missing")
    if len({team["team"] for team in teams}) < len(teams):
        raise ValueError("a team is listed twice")
    table = Competitions(
        tuple(row["name"] for row in rows),
        np.array([row["group"] for row in rows]),
        np.array([row["base_rate"] for row in rows]),
        np.array([row["venue"] for row in rows]).T,
        np.array([row["shape"] for row in rows]),
        np.array([row["newcomer"] for row in rows]).T,
        np.array([row["newcomer_caution"] for row in rows], float),
    )
    leagues = np.array([team["league"] for team in teams])
    if table.groups[leagues].min():
        raise ValueError("the first group has no team")
    strengths: Floats = np.array([(team["attack"], team["defence"]) for team in teams], float).T
    ratings = Ratings(
        tuple(team["team"] for team in teams),
        np.where(np.isnan(strengths).any(axis=0), np.nan, strengths),
        table.groups[leagues],
        leagues,
        np.array([team["venue"] for team in teams]).T,
        np.array([team["caution"] for team in teams], float),
        table,
        family,
        tuple(Covariate(**row) for row in content["covariates"]),
        tuple(team.get("country", "") for team in teams),
    )
    certainty = Certainty(
        np.array([team["matches"] for team in teams]),
        np.array([team["idle"] for team in teams]),
        np.array([team["covariance"] for team in teams]).T,
        np.array([team["league_variance"] for team in teams], float),
        np.array([row.get("shared_errors", [0.0] * SHARED_ERRORS) for row in rows]),
        tuple(
            Drift(
                row["yearly_drift"], row["break_drift"], tuple(Form(*form) for form in row["forms"])
            )
            for row in groups
        ),
        np.array([row["newcomer_variance"] for row in groups]),
        tuple(str(team["last_match"]) if "last_match" in team else None for team in teams),
    )
    return Stored(ratings, certainty, Summary(**content["fit"]))
