"""Make a command from the dataclasses that declare its options."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from typer import Argument, Option
from typer.core import TyperCommand

from footy.api.public import Declared, declared
from footy.cli import texts
from footy.wording import flag_for

Options = dict[str, Any]
Parser = Callable[[str, Any], object]

# By the option's metavar, which says how it is typed. Other pairs and lists stay texts.
_PARSERS: dict[str, Parser] = {
    "COLUMN=VALUE": texts.allowed_values,
    "TEAM=8": texts.deductions,
    "NAME=HOME,AWAY": texts.side_values,
    "RULES": texts.pool_points,
    "0:19,1:27": texts.margin_counts,
    "100,400": texts.whole_numbers,
    "LOW HIGH": texts.whole_numbers,
    "HOME AWAY": texts.real_numbers,
    "2.25": texts.real_numbers,
    "RIVAL": texts.rivals,
}
# These may all be given in one text, so their help need not say that they can be repeated.
_COMMA_LISTS = ("RULES", "0:19,1:27", "100,400", "goals,shots,xg,odds")
_OUTPUT_GROUP = "Output"


class _Flag(NamedTuple):
    """`kind` is the type that typer reads, and `parse` turns that into the library's value."""

    option: Declared
    kind: Any
    parse: Parser | None
    is_repeatable: bool = False


def _alternatives(kind: Any) -> list[Any]:
    if get_origin(kind) in (Union, UnionType):
        return [each for member in get_args(kind) for each in _alternatives(member)]
    return [] if kind is NoneType else [kind]


def _flag_of(option: Declared) -> _Flag:
    kinds, metavar = _alternatives(option.kind), option.about.metavar
    origins, parse = {get_origin(kind) for kind in kinds}, _PARSERS.get(metavar)
    if kinds in ([bool], [int], [float]) or origins == {Literal}:
        return _Flag(option, kinds[0], None)
    if " " in metavar:
        return _Flag(option, tuple[(str,) * len(metavar.split())], parse)  # type: ignore[misc]
    if Mapping in origins:
        return _Flag(option, list[str], parse or texts.pairs, metavar not in _COMMA_LISTS)
    if Sequence in origins:
        return _Flag(option, list[str], parse, metavar not in _COMMA_LISTS)
    return _Flag(option, str, None)


def _parameter(flag: _Flag, is_argument: bool) -> inspect.Parameter:
    option, (help, metavar) = flag.option, flag.option.about
    is_required = option.default is inspect.Parameter.empty
    if is_argument:
        info = Argument(metavar=metavar, help=help)
    else:
        name = flag_for(option.name)
        if flag.kind is bool and option.default is not False:
            name += f"/--no-{name[2:]}"
        if flag.is_repeatable:
            help += " Repeatable."
        if not is_required and option.default is not None and flag.kind is not bool:
            help += f" [{option.default}]"
        info = Option(name, metavar=metavar or None, help=help, rich_help_panel=option.group)
    kind = flag.kind if is_required else flag.kind | None
    default = inspect.Parameter.empty if is_required else None
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=default,
        annotation=Annotated[kind, info],
    )


def command(
    *requests: type, arguments: Sequence[str] = ()
) -> Callable[[Callable[[Options], None]], Callable[..., None]]:
    """The command gets the options that were given, under their Python names.

    `arguments` are given by position. A later request may declare an option again, to replace it.
    """
    options = {
        each.name: each
        for request in requests
        for each in declared(request)
        if each.name != "progress"
    }
    flags = {name: _flag_of(option) for name, option in options.items()}

    def decorate(run: Callable[[Options], None]) -> Callable[..., None]:
        def typed_command(**typed: Any) -> None:
            given = {}
            for name, value in typed.items():
                if value is not None and value != []:
                    parse = flags[name].parse
                    given[name] = parse(flag_for(name), value) if parse else value
            run(given)

        parameters = [
            _parameter(flags[name], name in arguments)
            for name in dict.fromkeys([*arguments, *flags])
        ]
        typed_command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        typed_command.__annotations__ = {each.name: each.annotation for each in parameters}
        typed_command.__doc__ = run.__doc__
        return typed_command

    return decorate


class GroupedHelp(TyperCommand):
    """Lists each group of options under its own heading."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = (each for each in self.get_params(ctx) if each.param_type_name == "argument")
        return [
            *(str(each.metavar) if each.required else f"[{each.metavar}]" for each in arguments),
            "[OPTIONS]",
        ]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        groups: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            group = getattr(parameter, "rich_help_panel", None) or "Options"
            if parameter.param_type_name == "argument":
                group = "Arguments"
            elif parameter.name == "help":
                group = _OUTPUT_GROUP
            groups.setdefault(group, []).append(_help_line(parameter))
        for group, lines in groups.items():
            if lines:
                with formatter.section(group):
                    formatter.write_dl(lines, col_max=26)


def _help_line(parameter: Any) -> tuple[str, str]:
    if parameter.param_type_name == "argument":
        return parameter.metavar, parameter.help
    names = ", ".join([*parameter.opts, *parameter.secondary_opts])
    required = " Required." if parameter.required else ""
    return f"{names} {parameter.metavar or ''}".strip(), parameter.help + required
