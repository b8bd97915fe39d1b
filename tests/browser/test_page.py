"""The web page in Chromium. `make browser` runs these."""

import shutil
from datetime import date, timedelta
from itertools import permutations

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

import footy
from tests.competition.helpers import clubs, round_robin, season_of

MARKUP = ["<script>alert(1)</script>", '"><img src=x onerror=alert(1)>', "{{ 7 * 7 }} & Co"]
TEAMS = [*MARKUP, "The Old Grammarians Second Eleven", "Alderby", "Corvale"]


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("pages"), np.random.default_rng(1)
    matches = [
        {
            "date": str(date(2026, 9, 1) + timedelta(3 * at)),
            "home": home,
            "away": away,
            "score": "{}-{}".format(*rng.poisson(1.5, 2)) if at < 20 else "",
        }
        for at, (home, away) in enumerate(rng.permutation(list(permutations(TEAMS, 2))).tolist())
    ]
    footy.report(matches, folder / "league.html", runs=2000, title=MARKUP[0], credit=MARKUP[1])
    footy.report("champions-league-2026-27", folder / "cup.html", runs=2000)
    second_tier = season_of(round_robin(["Middlesbrough", *clubs(23)])[:6], "2023-08-05")
    footy.report(second_tier, folder / "promotion.html", rules="championship", runs=200)
    return folder


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "These tests need chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )


@pytest.fixture
def visit(browser, pages):
    """Any dialog, error or request for another file fails the test."""
    events = []

    def open_page(name, width=1280, **options):
        page = browser.new_page(viewport={"width": width, "height": 800}, **options)
        address = (pages / f"{name}.html").as_uri()
        for event in ("dialog", "pageerror", "console"):
            page.on(event, lambda what: events.append(what))
        page.on("request", lambda request: request.url == address or events.append(request.url))
        page.goto(address)
        return page

    yield open_page
    assert not events


def column(page, title):
    table = page.locator("table").first
    at = table.locator("thead th").all_text_contents().index(title)
    return table.locator(f"tbody tr > :nth-child({at + 1})").all_text_contents()


def test_names_stay_text(visit):
    page = visit("league")
    assert sorted(column(page, "Team")) == sorted(TEAMS)
    assert page.title() == MARKUP[0]
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)


@pytest.mark.parametrize("name", ["league", "cup"])
@pytest.mark.parametrize("width", [320, 390, 1280])
def test_the_page_fits_the_screen(visit, pages, name, width):
    assert visit(name, width).evaluate("document.documentElement.scrollWidth") == width
    assert (pages / f"{name}.html").stat().st_size < 2e6


@pytest.mark.parametrize(
    "name, width, wanted",
    [
        ("promotion", 390, {"P", "Pts", "Promotion", "Play-off", "Relegation"}),
        ("promotion", 1280, {"W", "D", "L", "GF", "GA", "Title", "Relegation"}),
        ("cup", 390, {"Top 24", "Top eight", "Winner"}),
    ],
)
def test_the_columns_that_matter_need_no_swipe(visit, name, width, wanted):
    table = visit(name, width).locator(".scroll").first
    assert wanted <= set(table.locator("thead th:visible").all_text_contents())
    assert table.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_the_page_fits_on_paper(visit):
    page = visit("cup", width=718)
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") == 718


def test_columns_sort_from_the_keyboard(visit):
    page = visit("cup")
    page.get_by_role("button", name="Rating").focus()
    for is_down in (True, False):
        page.keyboard.press("Enter")
        ratings = list(map(float, column(page, "Rating")))
        assert ratings == sorted(ratings, reverse=is_down)
    page.get_by_role("button", name="Team").first.click()
    assert column(page, "Team")[:2] == ["AEK Athens", "Arsenal"]


def test_one_team_opens_at_a_time_without_javascript(visit):
    page = visit("league", java_script_enabled=False)
    panels = page.locator("details")
    panels.nth(2).locator("summary").focus()
    page.keyboard.press("Enter")
    assert panels.nth(2).locator("table").is_visible()
    assert not panels.first.locator("table").is_visible()
    assert len(column(page, "Team")) == len(TEAMS)


def test_dark_screens_get_a_dark_page_and_paper_a_light_one(visit):
    page, colour = visit("league", color_scheme="dark"), "getComputedStyle(document.body).color"
    on_screen = page.evaluate(colour)
    page.emulate_media(media="print")
    assert page.evaluate(colour) == visit("league").evaluate(colour) != on_screen
    assert not page.locator("nav").is_visible()
