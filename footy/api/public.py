"""Make a public function from a dataclass of its options, so that each is declared only once."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import MISSING, dataclass, fields
from typing import Annotated, Any, NamedTuple, ParamSpec, TypeVar, cast, get_args

from footy.arrays import Progress
from footy.errors import UsageError
from footy.options import About
from footy.wording import option

Parameters = ParamSpec("Parameters")
Request = TypeVar("Request")
Returned = TypeVar("Returned")


class Declared(NamedTuple):
    """One option. Its `group` is the docstring of the class that declares it, if that has one."""

    name: str
    kind: Any
    default: Any
    about: About
    is_keyword_only: bool
    group: str


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class LongJob:
    progress: Annotated[
        Progress | None, About("A function that is called with the work done, and the whole.")
    ] = None


def declared(request: Any) -> Iterator[Declared]:
    """A class's own options first, and then those of each class that it extends."""
    by_name = {each.name: each for each in fields(request)}
    for owner in request.__mro__:
        is_group = owner is not request and not (owner.__doc__ or "").startswith(
            owner.__name__ + "("
        )
        for name in vars(owner).get("__annotations__", {}):
            if name in by_name:
                each = by_name.pop(name)
                kind, about = get_args(each.type)
                default = inspect.Parameter.empty if each.default is MISSING else each.default
                yield Declared(
                    name,
                    kind,
                    default,
                    about,
                    bool(each.kw_only),
                    owner.__doc__ if is_group else "",
                )


def public(
    request: Callable[Parameters, Request],
) -> Callable[[Callable[[Request], Returned]], Callable[Parameters, Returned]]:
    """The function takes the request's fields as its parameters, and documents each."""
    options = list(declared(request))
    names = {each.name for each in options}

    def decorate(answer: Callable[[Request], Returned]) -> Callable[Parameters, Returned]:
        def function(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Returned:
            if unknown := sorted(kwargs.keys() - names):
                known = ", ".join(each.name for each in options)
                raise UsageError(
                    f"{answer.__name__} has no option '{unknown[0]}'. It takes {known}."
                )
            return answer(request(*args, **kwargs))

        function.__name__, function.__qualname__ = answer.__name__, answer.__qualname__
        function.__module__ = answer.__module__
        lines = "\n".join(f"{each.name}\n    {each.about.help}" for each in options)
        function.__doc__ = f"{inspect.getdoc(answer)}\n\nParameters\n----------\n{lines}"
        returned = answer.__annotations__["return"]
        cast(Any, function).__signature__ = inspect.Signature(
            list(map(_parameter, options)), return_annotation=returned
        )
        return function

    return decorate


def _parameter(each: Declared) -> inspect.Parameter:
    kind = (
        inspect.Parameter.KEYWORD_ONLY
        if each.is_keyword_only
        else inspect.Parameter.POSITIONAL_OR_KEYWORD
    )
    return inspect.Parameter(each.name, kind, default=each.default)


def names_in(*groups: Any) -> list[str]:
    return [each.name for group in groups for each in fields(group)]


def forbid(request: object, names: Iterable[str], when: str) -> None:
    """An option that would have no effect is an error, so that nobody believes that it had one."""
    for name in names:
        value = getattr(request, name)
        is_empty = isinstance(value, list | tuple | dict) and not value
        if (
            not is_empty
            and value is not None
            and _differs(value, getattr(type(request), name, None))
        ):
            shown = option(name, False) if value is False else option(name)
            raise UsageError(f"{shown} has no effect {when}.")


def _differs(value: object, default: object) -> bool:
    return default is None or bool(value != default)
