import pytest

from tests.support.concurrency import at_once


@pytest.fixture
def diary(alice):
    return alice.submit("My tides", text="One.\n\nTwo.", tags=["sea"])


def convert(person, post, **options):
    return person.api("POST", f"posts/{post['id']}/convert/", **options)


@pytest.mark.parametrize("name", ["alice", "mona"])
def test_its_author_or_a_moderator_makes_a_draft_of_a_diary(request, redis, diary, name):
    draft = convert(request.getfixturevalue(name), diary)

    assert (draft["state"], draft["author"], draft["tags"]) == ("draft", "alice", ["sea"])
    assert [paragraph["text"] for paragraph in draft["paragraphs"]] == ["One.", "Two."]
    assert redis.get(f"convert/{draft['id']}") == str(diary["id"])


def test_nobody_else_does_and_a_link_is_no_diary(diary, alice, carol, erin):
    convert(carol, diary, status=403)
    convert(erin, diary, status=403)

    assert convert(alice, alice.submit(url="example.org"), status=409)["code"] == "not_a_diary"


def test_a_diary_is_converted_once(diary, alice):
    route = f"posts/{diary['id']}/convert/"

    statuses = at_once(4, lambda n: alice.request("POST", route).status_code)

    assert sorted(statuses) == [201, 409, 409, 409]


def test_each_points_to_the_other_once_published(diary, visitor, alice, ada):
    assert alice.send(f"/posts/{diary['id']}/-/convert").css(".workshop")
    (draft_id,) = alice.ids("news/")
    assert "became" not in visitor.page(diary["path"]).text()

    alice.api("POST", f"news/{draft_id}/submit/")
    article = ada.api("POST", f"moderation/news/{draft_id}/accept/")

    assert visitor.page(diary["path"]).css(f".notice a[href='{article['path']}']")
    assert visitor.page(article["path"]).css(f".credits a[href='/posts/{diary['id']}']")
