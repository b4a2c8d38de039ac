import pytest

from tests.support.articles import Draft
from tests.support.moderating import logged
from tests.support.origins import picture
from tests.support.reading import pages_of, refusal_on, texts
from yolonews.core.background import events
from yolonews.core.text.links import proxy_path


def block(moderator, url, verb="block", **options):
    body = {"url": url, "reason": "Gore."}
    return moderator.api("POST", f"moderation/images/{verb}/", body, **options)


@pytest.fixture
def url(origin, share):
    return share(origin.serve("/a.png", picture()))


def test_a_block_takes_effect_at_once_and_deletes_the_copy(mona, url, look, files, redis):
    known = look(url)["ETag"]

    assert block(mona, url)["blocked"]

    assert look(url, If_None_Match=known).status_code == 404
    assert files() == []
    assert redis.hget(f"img/{url}", "status") == "Blocked"
    assert redis.lrange("img/blocked", 0, -1) == [url]


def test_posting_it_again_neither_unblocks_nor_fetches_it(mona, url, share, look, origin):
    block(mona, url)

    share(f"{url}#again")

    assert look(url).status_code == 404
    assert len(origin.requests) == 1


def test_a_block_during_the_fetch_leaves_no_copy(mona, origin, share, look, files):
    def answer_once_blocked(request):
        block(mona, origin.url + request.path)
        request.answer(picture())

    url = share(origin.serve("/a.png", answer_once_blocked))

    assert (origin.requests[0].status, look(url).status_code, files()) == (200, 404, [])


def test_a_block_can_be_undone_and_each_is_logged_once(mona, visitor, url, look):
    block(mona, url), block(mona, url), block(mona, url, "unblock"), block(mona, url, "unblock")

    look(url), events.drain()

    assert look(url).content == picture()
    assert mona.results("moderation/images/?blocked=true") == []
    assert logged(visitor) == ["mona blocked an image: Gore.", "mona unblocked an image: Gore."]
    assert "a.png" not in visitor.page("/modlog").html


def test_the_address_that_a_browser_copies_will_do(mona, url):
    assert block(mona, f"http://testserver{proxy_path(url)}?1")["url"] == url


def test_only_staff_block_and_only_what_is_registered(mona, erin, url):
    assert block(erin, url, status=403)
    for unknown in (f"{url}x", "latest", "", proxy_path(f"{url}x")):
        assert block(mona, unknown, status=404)["detail"] == "There is no such image."


def test_the_desk_lists_blocks_and_unblocks(mona, url, origin, share):
    share(f"{origin.url}/missing.png")

    page = mona.page("/moderation/images")
    assert texts(page, ".gallery .frame") == ["It answered with status 404.Try again", ""]
    assert texts(page, ".gallery .byline a") == ["/posts/2", "/posts/1"]

    mona.send("/moderation/images", url=url)
    assert texts(mona.page("/moderation/images?blocked=1"), ".gallery .address") == [url]
    page = mona.send("/moderation/images?blocked=1", url=url, action="unblock")
    assert texts(page, ".empty h2") == ["No image is blocked"]


def test_an_unknown_address_keeps_the_form(mona, url):
    page = mona.send("/moderation/images", url=f"{url}x", reason="Gore.", status=400)

    assert refusal_on(page) == "No text here shows an image with that address."
    assert page.css_first("#field-url").attributes["value"] == f"{url}x"


def test_the_list_has_pages(alice, mona, origin):
    alice.submit(text="".join(f"![]({origin.url}/{n})" for n in range(4)))

    pages = pages_of(mona, "moderation/images/?limit=2")

    assert [[image["url"][-1] for image in page] for page in pages] == [["3", "2"], ["1", "0"]]


def set_blocked(moderator, url, verb="block"):
    moderator.api("POST", f"moderation/images/{verb}/", {"url": url})


def test_a_block_covers_the_same_bytes_at_any_address(mona, origin, share, look, files):
    first, earlier = (share(origin.serve(path, picture())) for path in ("/a.png", "/b.png"))

    set_blocked(mona, first)
    later, other = (
        share(origin.serve("/a.png?1", picture())),
        share(origin.serve("/a.png?2", picture("blue"))),
    )

    assert [look(url).status_code for url in (first, earlier, later, other)] == [404, 404, 404, 200]
    set_blocked(mona, earlier, "unblock")
    look(first)
    events.drain()
    assert [look(url).status_code for url in (first, earlier)] == [200, 200]


def test_an_image_that_was_blocked_unseen_does_not_return_with_a_query(
    alice, mona, origin, share, look
):
    alice.submit(text=f"![]({origin.url}/a.png)")
    set_blocked(mona, f"{origin.url}/a.png")

    assert look(share(origin.serve("/a.png?1", picture()))).status_code == 404
    assert origin.requests == []


def test_a_purge_blocks_the_images_that_only_the_spammer_used(
    alice, bob, mona, origin, share, look, files
):
    own, borrowed = (share(origin.serve(f"/{c}.png", picture(c))) for c in ("red", "blue"))
    bob.submit(text=f"![]({borrowed})")
    draft = Draft(bob)
    bob.api("PUT", f"{draft.route}invited/alice/")
    draft.edit(alice, f"![]({(planted := origin.serve('/planted.png', picture('green')))})")
    events.drain()

    mona.api("POST", "moderation/users/alice/purge/", {"reason": "Spam."})
    events.drain()

    assert [look(url).status_code for url in (own, planted, borrowed)] == [404, 404, 200]
    assert files() == [picture("blue")]
