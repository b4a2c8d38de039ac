"""Nobody decides a report about themselves while other staff exist, or learns who made it."""

import pytest

from tests.support.boards import say
from tests.support.moderating import cases, remove, report


@pytest.fixture(params=["post", "comment", "message", "private", "user"])
def reported(request, mona, carol):
    """Its kind and id. It is mona's, and carol has reported it."""
    post = mona.submit()
    talk = mona.api("POST", "conversations/", {"to": "carol", "subject": "Hi", "text": "Rude"})
    item = {
        "post": post,
        "comment": mona.comment(post),
        "message": say(mona),
        "private": carol.results(f"conversations/{talk['id']}/messages/")[0],
        "user": {"id": mona.id},
    }[request.param]
    report(carol, request.param, item, "Unkind")
    return request.param, item["id"]


def test_other_staff_alone_see_and_decide_it(reported, mona, max):
    kind, item_id = reported

    for outcome in ("dismiss", "remove"):
        assert mona.request(
            "POST", f"moderation/reports/{kind}/{item_id}/", {"outcome": outcome}
        ).status_code in (400, 403)
    assert (
        mona.api(
            "POST", "moderation/queue/", {"items": [f"report-{kind}-{item_id}"], "action": "accept"}
        )["done"]
        == 0
    )
    if kind in ("post", "comment", "message"):
        remove(mona, kind, {"id": item_id}, status=403)
        assert "Unkind" not in mona.page(f"/moderation/{kind}s/{item_id}").text()

    assert cases(mona) == mona.results("moderation/queue/") == []
    for path in ("/moderation", "/moderation/reports", "/moderation/users/mona"):
        assert "Unkind" not in mona.page(path).text()
    assert cases(max) == [(kind, item_id, 1)]


def test_the_only_moderator_decides_it_without_learning_who_made_it(reported, mona):
    kind, item_id = reported

    (case,) = mona.results("moderation/reports/")
    assert case["reports"][0]["reporter"] is None
    assert "carol" not in mona.page("/moderation/reports").css_first("main").text()

    mona.api("POST", f"moderation/reports/{kind}/{item_id}/", {"outcome": "dismiss"})
    assert cases(mona) == []


def test_a_page_of_reports_is_full_though_some_are_left_out(mona, ada, alice, carol):
    posts = [author.submit() for author in (alice, mona, alice, mona, alice)]
    for post in posts:
        report(carol, "post", post)

    first = mona.api("GET", "moderation/reports/?limit=2")
    second = mona.api("GET", first["next"].partition("/api/")[2])

    assert [case["target"]["id"] for page in (first, second) for case in page["results"]] == [
        1,
        3,
        5,
    ]
    assert second["next"] is None
