import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.support.pages import button, link, own_part, scrolls_sideways

RICH_TEXT = """## Heading

Some *text*, `code`, a [link](https://example.org/) and @bob.

> A quotation

```python
def tide(height=2):  # metres
    return "high, and far too long a line to fit on a phone, or on most other screens" * height
```

| Port | Range |
|---|---|
| Brest | 7 m |
"""
VISITORS_PAGES = ["/", "{post}", "/login", "/signup", "/tags", "/users/alice", "/nowhere"]
MEMBERS_PAGES = [
    "/",
    "{post}",
    "/comments",
    "/comments/{comment}",
    "/comments/{comment}/reply",
    "/comments/{comment}/delete",
    "/submit",
    "/timeline",
    "/saved",
    "/inbox",
    "/messages/new",
    "/settings/notifications",
    "/saved/comments",
    "/best/week",
    "/settings/pictures",
    "/dashboard",
    "/tags/science",
    "/users/alice",
    "/users/alice/followers",
    "/settings",
    "/settings/password",
    "/settings/mutes",
    "/settings/federation",
]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def serious_findings(page):
    """In both colour schemes. Only the rules about colour can differ between the two."""
    page.evaluate(AXE_SCRIPT)
    findings = []
    for scheme, rules in [("light", {}), ("dark", {"runOnly": COLOUR_RULES})]:
        page.emulate_media(color_scheme=scheme)
        violations = page.evaluate(
            "async options => (await axe.run(options)).violations",
            {"resultTypes": ["violations"], **rules},
        )
        findings += [
            f"{scheme}: {violation['id']} at {node['target'][0]}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
    return findings


@pytest.fixture
def discussion(alice, bob, carol):
    """Something of everything that pages show, as carol sees it."""
    post = alice.submit("Tides", url="https://example.org/", text=RICH_TEXT, tags=["science"])
    carol.vote(post)
    carol.api("PUT", "users/alice/follow/")
    carol.send("/settings/mutes", kind="word", value="crypto")
    comment = carol.comment(post, RICH_TEXT)
    carol.page(post["path"])
    deleted = bob.comment(post, parent=comment)
    alice.comment(post, "See [this](https://example.org/), @carol.", deleted)
    bob.api("DELETE", f"comments/{deleted['id']}/")
    return post, comment


@pytest.mark.parametrize(
    ("reader", "paths"), [("visitor", VISITORS_PAGES), ("carol", MEMBERS_PAGES)]
)
def test_each_page_fits_a_phone_with_no_serious_finding(browse, discussion, request, reader, paths):
    post, comment = discussion
    # One browser for all the pages, since starting one takes longer than checking a page.
    page, faults = browse("/", request.getfixturevalue(reader), phone=True), []

    for path in (path.format(post=post["path"], comment=comment["id"]) for path in paths):
        assert page.goto(path).status == (404 if path == "/nowhere" else 200), path
        assert page.url.endswith(path)
        faults += [f"{path}, {finding}" for finding in serious_findings(page)]
        if scrolls_sideways(page):
            faults.append(f"{path} scrolls sideways")

    assert faults == []


def test_what_opens_on_a_wide_page_has_no_serious_finding(browse, discussion, carol):
    post, comment = discussion
    page = browse(post["path"], carol)
    part = own_part(page, comment)

    page.keyboard.press("j")
    link(part, "reply").click()
    part.get_by_label("Your comment").fill(RICH_TEXT)
    button(part, "Preview").click()
    part.locator(".preview table").wait_for()
    page.locator(".menu summary", has_text="carol").click()

    assert serious_findings(page) == []


def test_a_refused_form_has_no_serious_finding(browse):
    page = browse("/signup")
    page.get_by_label("Username").fill("not a name")
    page.get_by_label("Password").fill("short")

    button(page, "Create account").click()
    page.get_by_role("alert").wait_for()

    assert serious_findings(page) == []
