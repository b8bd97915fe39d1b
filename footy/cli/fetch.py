from footy.api.fetch import FetchRequest, fetch
from footy.cli.flags import Options, command
from footy.cli.output import Output, fall_back_on, progress_bar
from footy.render.views.files import fetched_view


@command(FetchRequest, Output, arguments=["source"])
def run(options: Options) -> None:
    """Download club, international or league results, or the coming fixtures.

    `clubs` is OpenFootball's open results for Europe. Single leagues, and `fixtures` with their
    prices, come from football-data.co.uk. Its files are meant for private individuals, and not for
    commercial use or for training products by bots, scrapers or AI.

    \b
    Examples:
      footy fetch clubs
      footy fetch internationals
      footy fetch premier-league --seasons 2020-2025 --to england
      footy fetch bundesliga serie-a fixtures --seasons 2024-2025 --to weekend
    """
    output = Output(options)
    fall_back_on(options, "mirror", "FOOTY_MIRROR")
    with progress_bar("Downloading") as progress:
        result = fetch(**options, progress=progress)
    output.show(result, fetched_view)
