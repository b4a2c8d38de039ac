import pytest

from federation.protocol.addresses import own_host
from tests.support import polls
from tests.support.articles import Draft
from tests.support.fediverse import PUBLIC, TYPE, fetch, id_of, ours


def finger(name):
    return fetch(f"/.well-known/webfinger?resource=acct:{name}@{own_host()}")


def test_members_sections_and_the_site_are_found_by_name(alice, sea):
    found = {
        name: fetch(finger(name).json()["links"][0]["href"])
        for name in ("Alice", "sea", "main", own_host().partition(":")[0])
    }

    assert {each["Content-Type"] for each in found.values()} == {TYPE}
    documents = [each.json() for each in found.values()]
    assert [each["type"] for each in documents] == ["Person", "Group", "Group", "Service"]
    assert [each["preferredUsername"] for each in documents[:3]] == ["alice", "sea", "main"]
    assert all("BEGIN PUBLIC KEY" in each["publicKey"]["publicKeyPem"] for each in documents)
    assert finger("nobody").status_code == 404
    assert fetch("/.well-known/webfinger?resource=acct:alice@elsewhere.example").status_code == 404


def test_nodeinfo_gives_the_programs_own_name():
    link = fetch("/.well-known/nodeinfo").json()["links"][0]

    assert fetch(link["href"]).json()["software"]["name"] == "yolonews"


@pytest.mark.parametrize("change", [{"federation": "off"}, {"access": "members"}])
def test_nothing_is_there_unless_the_site_federates(ada, alice, fay, far, followed, change):
    post = alice.submit(section="sea")
    ada.api("PATCH", "site/", change)

    addresses = (
        id_of(post),
        post["path"],
        followed,
        f"{followed}/outbox",
        ours("user", alice.id),
        "/.well-known/nodeinfo",
    )
    assert {fetch(address).status_code for address in addresses} == {404}
    assert (
        finger("alice").status_code == fay.post(fay.activity("Follow", followed)).status_code == 404
    )
    assert far.received() == []


def test_a_new_site_does_not_federate_and_asks_before_it_begins(ada, redis):
    redis.hdel("site.settings", "federation", "federation_group")
    assert ada.api("GET", "site/")["federation"] == "off"

    question = ada.send("/moderation/site/federation", federation="listed")

    assert "Copies can't be recalled" in question.text()
    assert ada.api("GET", "site/")["federation"] == "off"
    assert (
        "main@"
        in ada.send("/moderation/site/federation", federation="listed", confirmed="1").text()
    )


def test_a_site_on_plain_http_cannot_federate(ada, settings):
    settings.SITE_URL = "http://news.example.org"

    assert "HTTPS" in ada.api("PATCH", "site/", {"federation": "listed"}, status=400)["detail"]


def test_the_group_for_posts_without_a_section_shares_the_namespace(ada, alice):
    ada.api("PATCH", "site/", {"federation_group": "alice"}, status=409)
    ada.api("POST", "sections/", {"name": "main", "title": "Main"}, status=409)

    ada.api("PATCH", "site/", {"federation_group": "all"})

    assert finger("all").json()["links"][0]["href"] == ours("section", 0)


def test_a_pages_address_leads_a_peer_to_its_document_and_a_reader_to_the_page(alice, visitor, sea):
    post = alice.submit(section="sea")
    comment = alice.comment(post)
    wanted = {
        post["path"]: id_of(post),
        f"/comments/{comment['id']}": id_of(comment),
        "/in/sea": sea,
        "/users/alice": ours("user", alice.id),
    }

    for path, address in wanted.items():
        visitor.page(path)  # which caches it
        assert fetch(path)["Location"] == address
        assert visitor.browser.get(path)["Content-Type"].startswith("text/html")


def test_a_post_has_the_shape_that_lemmy_reads(alice, bob, sea, settings):
    post = alice.submit(
        "Tides",
        url="https://example.org/tides",
        text="For @bob: [rules](/rules)",
        tags=["c++"],
        section="sea",
    )

    page = fetch(id_of(post)).json()

    assert (page["type"], page["name"], page["audience"], page["to"]) == (
        "Page",
        "Tides",
        sea,
        [sea, PUBLIC],
    )
    assert page["attachment"] == [{"type": "Link", "href": "https://example.org/tides"}]
    assert page["source"]["content"] == f"For @bob@{own_host()}: [rules]({settings.SITE_URL}/rules)"
    assert f'href="{settings.SITE_URL}/rules"' in page["content"]
    assert [tag["name"] for tag in page["tag"]] == [f"@bob@{own_host()}", "#c++"]


def test_articles_and_polls_have_their_own_types(alice, ada, mona):
    article = Draft(alice, "Spring tide")
    article.publish(ada)
    poll = polls.propose(alice, "Tea?", ("Yes", "No"))
    assert fetch(id_of(poll)).status_code == 404
    polls.accept(mona, poll)

    assert fetch(ours("post", article.id)).json()["type"] == "Article"
    assert [each["name"] for each in fetch(id_of(poll)).json()["oneOf"]] == ["Yes", "No"]
    for_lemmy = fetch(id_of(poll), **{"User-Agent": "Lemmy/0.19"}).json()
    assert for_lemmy["type"] == "Page"
    assert "<li>Yes</li>" in for_lemmy["content"]


def test_a_groups_collections_have_its_posts_pins_and_moderators(alice, ada, bob, sea):
    alice.submit("Elsewhere")
    first, second = (alice.submit(title, section="sea") for title in ("Ebb", "Flow"))
    ada.api("PUT", f"moderation/posts/{first['id']}/pin/", {})
    ada.api("PUT", "sections/sea/moderators/bob/")
    group = fetch(sea).json()

    outbox, pins, moderators = (
        fetch(group[name]).json()["orderedItems"] for name in ("outbox", "featured", "attributedTo")
    )

    assert [each["object"]["object"]["id"] for each in outbox] == [id_of(second), id_of(first)]
    assert [each["id"] for each in pins] == [id_of(first)]
    assert moderators[1:] == [ours("user", bob.id)]
    assert fetch(f"{ours('section', 0)}/outbox").json()["totalItems"] == 1


@pytest.mark.parametrize(
    "change", [{"federated": False}, {"visibility": "members"}, {"visibility": "private"}]
)
def test_a_section_that_is_local_or_closed_is_not_there(ada, sea, change):
    post = ada.submit(section="sea")
    comment = ada.comment(post)

    ada.api("PATCH", "sections/sea/", change)

    assert {
        fetch(each).status_code
        for each in (sea, f"{sea}/outbox", id_of(post), id_of(comment), "/in/sea")
    } == {404}
    assert finger("sea").status_code == 404
    assert fetch(f"{ours('user', ada.id)}/outbox").json()["orderedItems"] == []


def test_what_was_deleted_is_gone(alice):
    post = alice.submit()
    alice.api("DELETE", f"posts/{post['id']}/")
    assert fetch(id_of(post)).status_code == 410

    alice.close()

    assert fetch(ours("user", alice.id)).status_code == 410
