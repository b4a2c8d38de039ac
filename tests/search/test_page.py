import pytest

from yolonews.core.background import events


def test_the_page_lists_results_and_keeps_what_was_asked(alice, visitor):
    alice.submit("Tides & <b>waves</b>")
    events.drain()

    page = visitor.page("/search?q=<b>waves&sort=date")

    assert "Tides & <b>waves</b>" in page.css_first("ol.posts").text()
    assert page.css_first("main [name=q]").attributes["value"] == "<b>waves"
    assert page.css_first("main option[selected]").text() == "Newest"


def test_an_empty_page_says_what_to_do(visitor):
    assert "tag:rust" in visitor.page("/search").css_first(".empty").text()
    assert "Nothing matches" in visitor.page("/search?q=tides").text()


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        (f"q={'x' * 401}", "at most 400"),
        ("q=a&sort=best", "relevance, date"),
        ("q=a&cursor=x", "cursor"),
        ("q=domain:nothing", "like example.org"),
    ],
    ids=["length", "order", "cursor", "domain"],
)
def test_a_refusal_says_why(visitor, query, reason):
    page = visitor.page(f"/search?{query}", status=400)

    assert reason in page.css_first("[role=alert]").text()
    assert "Nothing matches" not in page.text()
    visitor.api("GET", f"search/?{query}", status=400)
