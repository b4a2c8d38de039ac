import pytest

from tests.support import origins
from tests.support.articles import Draft
from tests.support.boards import say
from tests.support.fediverse import Remote, Server, ours
from tests.support.moderating import report, sanction
from tests.support.pages import scrolls_sideways
from tests.support.polls import propose
from yolonews.core.background import events
from yolonews.core.background.jobs import all_jobs

from .test_accessibility import serious_findings

origin = origins.origin

LONG_WORD = "w" * 100
PAGES = [
    "/moderation",
    "/moderation/users",
    "/moderation/users/alice",
    "/moderation/posts/1",
    "/moderation/images",
    "/moderation/domains",
    "/moderation/site",
    "/moderation/site/federation",
    "/moderation/hosts",
    "/moderation/hosts/list",
    "/in/sea/federation",
    "/in/sea",
    "/modlog",
    "/stats",
    "/about",
    "/",
]


@pytest.fixture
def busy_desk(ada, alice, origin):
    image = origin.serve(f"/{LONG_WORD}.png", origins.picture(size=(900, 300)))
    text = f"![Tide]({image}) ![Gone]({origin.url}/gone) {LONG_WORD}"
    post = alice.submit(LONG_WORD, url=f"https://example.org/{LONG_WORD}", text=text)
    Draft(alice).submit(), propose(alice)
    sanction(ada, alice, "plonk", reason=LONG_WORD)
    targets = {"post": post, "comment": alice.comment(post, text), "message": say(ada)}
    for kind, item in {**targets, "user": {"id": alice.id}}.items():
        report(ada, kind, item, LONG_WORD)
    ada.api("PUT", "moderation/domains/example.net/", {"reason": LONG_WORD})
    ada.api("PUT", "moderation/posts/1/headline/")
    ada.api("POST", "site/banners/", {"text": f"See [the rules](/about). {LONG_WORD}"})
    ada.api("PATCH", "site/", {"federation": "open"})
    ada.api("POST", "sections/", {"name": "sea", "title": "The sea"})
    for policy in ("allow", "block"):
        ada.api("PUT", f"moderation/hosts/{LONG_WORD[:60]}.{policy}.example/", {"policy": policy})
    with Server() as far:
        stranger = Remote(far, LONG_WORD[:50])
        stranger.create(stranger.page(ours("section", 1)))
    events.drain(), all_jobs()["stats"].run()


def test_each_page_fits_a_phone_with_no_serious_finding(browse, ada, busy_desk):
    page, faults = browse("/healthz", ada, phone=True), []

    for path in PAGES:
        assert page.goto(path).status == 200, path
        page.evaluate(
            "document.querySelector('.chart:last-child details')?.setAttribute('open', '')"
        )
        faults += [f"{path}, {finding}" for finding in serious_findings(page)]
        if scrolls_sideways(page):
            faults.append(f"{path} scrolls sideways")

    assert faults == []
