"""The entry point: load the command asked for, run it, and turn failures into a line or two."""

import gc
import io
import logging
import os
import sys
from importlib import import_module

from footy.errors import FootyError, UsageError
from footy.wording import command_line_wording

COMMANDS = (
    "predict", "rank", "fit", "check", "fetch", "simulate", "season", "report", "outlook",
    "pick", "markets", "backtest", "history", "margins", "recover",
)  # fmt: skip
_HELP = """Football forecasts, rankings and simulations.

\b
Example:
  footy predict Brazil Argentina
"""


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _tell("Note", record.getMessage())


def _tell(kind: str, message: str) -> None:
    from footy.teams import plain_text

    print(f"{kind}: {plain_text(message)}", file=sys.stderr)


def run(given: list[str] | None = None) -> None:
    import typer

    from footy.cli.flags import GroupedHelp

    arguments = sys.argv[1:] if given is None else given
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback(help=_HELP, invoke_without_command=True)
    def footy(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
        if version:
            print("footy", import_module("importlib.metadata").version("footy"))
            raise typer.Exit

    # Loading only the command that is asked for keeps a forecast's start-up short.
    for name in arguments[:1] if arguments[:1] and arguments[0] in COMMANDS else COMMANDS:
        app.command(name, cls=GroupedHelp)(import_module(f"footy.cli.{name}").run)
    if "" in arguments:  # usually an unset variable; as a path it would mean the whole folder
        _tell("Error", "One of the arguments is empty.")
        sys.exit(2)
    logger = logging.getLogger("footy")
    logger.handlers, logger.propagate = [_Notes()], False
    try:
        with command_line_wording():
            # Only when typer reads the arguments itself does it expand wildcards on Windows.
            app(given, prog_name="footy")
    except FootyError as error:
        _tell("Error", str(error))
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        _tell("Error", f"{error.filename or 'Input or output failed'}: {error.strerror or error}.")
        sys.exit(1)
    except MemoryError:
        _tell("Error", "There is not enough memory for this. Try fewer files, or --since.")
        sys.exit(1)


def main() -> None:
    # footy's matrices are small: more BLAS threads only cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects that last, and searching them for garbage is time lost.
    gc.set_threshold(200_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        run()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()
