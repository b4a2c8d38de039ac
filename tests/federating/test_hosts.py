import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from federation.hosts.models import Host
from tests.support.fediverse import id_of
from yolonews.core.background import events

from .conftest import latest, read, texts

MASTODONS = (
    "#domain,#severity,#reject_media,#reject_reports,#public_comment,#obfuscate\n"
    'spam.example,suspend,false,false,"Spam, and more",false\n'
    "loud.example,silence,false,false,,false\n"
    "hid**n.example,suspend,false,false,,true\n"
    "bücher.example,suspend,false,false,,false\n"
)


def rule(admin, host, policy):
    return admin.api("PUT", f"moderation/hosts/{host}/", {"policy": policy})


def test_with_a_list_only_its_hosts_get_through_or_are_asked(
    ada, alice, fay, far, mike, micro, sea
):
    ada.api("PATCH", "site/", {"federation": "listed"})
    rule(ada, far.host, "allow")
    post = alice.submit()

    assert mike.post(mike.activity("Follow", sea)).status_code == 403
    fay.create(fay.note(id_of(post)))
    fay.create(fay.note(mike.note(id_of(post))["id"]))

    assert (len(texts(alice, post)), micro.requests) == (1, [])


def test_a_rule_holds_for_subdomains_and_ports_unless_they_have_their_own(ada):
    ada.send("/moderation/hosts", host="https://Spam.Example/about", policy="block")
    rule(ada, "good.spam.example", "allow")

    hosts = ("spam.example", "a.spam.example:8443", "good.spam.example", "notspam.example")
    assert [Host.objects.allows(host) for host in hosts] == [False, False, True, True]
    ada.api("PUT", "moderation/hosts/no host/", {"policy": "block"}, status=400)


def test_a_block_purges_all_that_the_host_sent(
    ada, alice, mona, visitor, mike, micro, far, followed, redis
):
    ada.api("PATCH", "sections/sea/", {"remote_votes": True})
    post = alice.submit("Mine", section="sea")
    mike.send("Follow", followed)
    mike.create(mike.page(followed, "Zebra"))
    mike.create(mike.note(id_of(post), "Zebra"))
    mike.send("Like", id_of(post))
    mike.send("Flag", id_of(post), content="Zebra")
    far.received(), micro.received()

    assert (
        "can't be undone" in ada.send(f"/moderation/hosts?host={micro.host}", value="block").text()
    )
    assert len(latest(visitor)) == 2
    ada.send(f"/moderation/hosts?host={micro.host}", value="block", confirmed="1")

    assert far.summary() == ["Announce Delete"] * 2
    assert [(each["title"], each["score"], each["comment_count"]) for each in latest(visitor)] == [
        ("Mine", 1, 0)
    ]
    assert mona.results("moderation/reports/") == micro.received() == []
    assert [
        key for key in redis.scan_iter() if b"Zebra" in redis.dump(key) or micro.host in key
    ] == []
    assert mike.post(mike.activity("Like", id_of(post))).status_code == 403
    assert f"blocked the server {micro.host}" in visitor.page("/modlog").text()

    ada.api("DELETE", f"moderation/hosts/{micro.host}/")
    mike.create(mike.page(followed))
    assert latest(visitor)[0]["author"] == mike.handle


def test_a_block_ends_the_mirrors_of_its_communities(ada, mike, far, community):
    community.announce(mike.activity("Create", mike.page(community.id)))

    rule(ada, far.host, "block")
    events.drain()

    assert (ada.api("GET", "sections/tides/")["mirror_of"], latest(ada)) == ("", [])


@pytest.mark.parametrize(
    "saved",
    [
        MASTODONS,
        "\ufeff" + MASTODONS.replace("\n", "\r\n"),
        MASTODONS.replace(",", ";").replace("#", ""),
        MASTODONS.replace("\n", "\r"),
    ],
)
def test_mastodons_block_list_is_imported_however_it_was_saved(ada, saved):
    page = ada.send("/moderation/hosts/list", file=SimpleUploadedFile("blocks.csv", saved.encode()))

    assert "Servers blocked: 2. Lines skipped: 2." in page.text()
    assert Host.objects.policies() == {"spam.example": "block", "xn--bcher-kva.example": "block"}


def test_a_list_leaves_rules_alone_and_a_bad_one_changes_nothing(ada):
    rule(ada, "friend.example", "allow")

    assert (
        "not a host"
        in ada.api("POST", "moderation/hosts/", {"csv": "a.example\nnot one"}, status=400)["detail"]
    )
    assert (
        "UTF-8"
        in ada.send(
            "/moderation/hosts/list",
            status=400,
            file=SimpleUploadedFile("a", MASTODONS.encode("utf-16")),
        ).text()
    )
    assert ada.api("POST", "moderation/hosts/", {"csv": "friend.example\nb.example"}) == {
        "hosts": ["b.example"],
        "skipped": 1,
    }


def test_the_page_shows_how_things_stand_with_each_host(ada, alice, fay, far, followed):
    far.status = 503
    fay.create(fay.page(followed))

    card = ada.page("/moderation/hosts").css_first(".hosts li").text()

    assert all(
        words in card
        for words in (
            far.host,
            "piefed",
            "last contact",
            "1 account",
            "1 delivery waits",
            "status 503",
            "kB",
        )
    )


def test_a_host_that_has_used_its_room_can_only_delete(ada, alice, mike, fay, settings):
    settings.FEDERATION_MEMORY = 1
    post = alice.submit()
    notes = [mike.create(mike.note(id_of(post), f"{n} " + "word " * 3000)) for n in range(25)]
    kept = read(alice, post)["comment_count"]

    mike.send("Delete", notes[0]["id"])
    fay.create(fay.note(id_of(post)))

    host = ada.api("GET", f"moderation/hosts/{mike.server.host}/")
    assert (kept < 25, read(alice, post)["comment_count"], 0.25 <= host["share"] < 0.3) == (
        True,
        kept,
        True,
    )
    assert "used up its room" in host["error"]


def test_a_host_cannot_fill_the_queue(alice, mike, fay):
    post = alice.submit()
    note = mike.note(id_of(post), "x" * 1_000_000)

    answers = [mike.post(mike.activity("Create", note)).status_code for _each in range(12)]

    assert answers == [202] * 9 + [429] * 3
    assert fay.post(fay.activity("Like", id_of(post))).status_code == 202
