"""Draw blocks as one web page. The templates escape every text, and only this script runs."""

import base64
import hashlib
from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from footy.render import line_chart
from footy.render.page_blocks import PageBlock, Section
from footy.render.phrases import one_line, percent
from footy.teams import plain_text

MARK = '<meta name="generator" content="footy report">'
_TEMPLATES = Path(__file__).parent / "templates"


def as_page(blocks: Iterable[PageBlock]) -> str:
    """The first block is the title. Those before the first section stand with it."""
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: plain_text(value) if type(value) is str else value,
    )
    environment.filters |= {"percent": percent, "one_line": one_line, "kind": _kind}
    environment.globals["line_chart"] = line_chart
    title, *others = blocks
    top: list[PageBlock] = []
    sections: dict[Section, list[PageBlock]] = {}
    current = top
    for block in others:
        if isinstance(block, Section):
            current = sections[block] = []
        else:
            current.append(block)
    style, script = ((_TEMPLATES / name).read_text("utf-8") for name in ("page.css", "page.js"))
    return environment.get_template("page.html").render(
        mark=Markup(MARK),
        title=title,
        top=top,
        sections=sections,
        style=Markup(style),
        script=Markup(script),
        script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )


def _kind(value: object) -> str:
    return type(value).__name__
