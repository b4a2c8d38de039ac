import re
from pathlib import Path

from playwright.sync_api import expect

from tests.languages.conftest import own_catalog  # noqa: F401
from tests.support.pages import button, link, scrolls_sideways
from tests.support.village import Village

from .test_every_form import pages_with_forms


def test_a_visitor_switches_in_the_footer_and_stays_on_the_page(browse, post):
    page = browse(post["path"], locale="fr-FR")

    link(page, "Deutsch").click()

    expect(page.locator("#comment-count")).to_have_text("Noch keine Kommentare")


def test_the_scripts_speak_the_language_with_its_plurals(browse, post, bob):
    page = browse(post["path"], bob, locale="fr")

    for count in ("1 commentaire", "2 commentaires"):
        page.get_by_label("Votre commentaire").fill(count)
        button(page, "Commenter").click()
        expect(page.locator("#comment-count")).to_have_text(count)


def test_german_fits_a_phone(browse):
    village, too_wide = Village(), []

    for name in ("alice", "ada"):
        page = browse("/", village.people[name], phone=True, locale="de")
        for path in ("/", "/stats", "/users/carol", *pages_with_forms(village, name)):
            page.goto(path)
            too_wide += [path] * scrolls_sideways(page)

    assert too_wide == []


def test_a_right_to_left_page_is_the_mirror_image(browse, post, alice, own_catalog):  # noqa: F811
    own_catalog("ar.po", b"")
    alice.comment(post, parent=alice.comment(post))
    edges = """(edge) => [...document.querySelectorAll(".brand, .votes, .comment, summary[aria-label]")]
      .map((element) => element.getBoundingClientRect()[edge] - document.body.getBoundingClientRect()[edge])
      .map((distance) => Math.round(Math.abs(distance)))"""

    mirrored = browse(post["path"], locale="ar").evaluate(edges, "right")

    assert mirrored == browse(post["path"]).evaluate(edges, "left")


def test_no_stylesheet_names_a_side():
    css = "".join(file.read_text() for file in Path("yolonews/static/css").iterdir())

    assert re.findall(r"[\w-]*(?:left|right)[\w-]* ?[:;]", css) == []
