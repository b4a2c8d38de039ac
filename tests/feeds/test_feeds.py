from xml.etree import ElementTree

from tests.support.feeds import read_feed, titles_in


def test_each_list_has_its_feed(alice, bob, syntax):
    bob.vote(alice.submit("Old", url="https://one.example/", tags=["c#"]))
    bob.submit("New", url="https://two.example/")
    bob.api("DELETE", f"posts/{bob.submit('Deleted')['id']}/")

    assert read_feed(f"/{syntax}").version == {"rss": "rss20", "atom": "atom10"}[syntax]
    assert titles_in(f"/{syntax}") == ["Old", "New"]
    assert titles_in(f"/latest/{syntax}") == ["New", "Old"]
    assert titles_in(f"/tags/c%23/{syntax}") == titles_in(f"/users/alice/{syntax}") == ["Old"]
    assert titles_in(f"/domains/two.example/{syntax}") == ["New"]
    assert titles_in(f"/tags/unused/{syntax}") == []


def test_a_link_leads_out_and_a_text_post_to_its_thread(alice, settings, syntax):
    alice.submit("Link", url="https://one.example/?a=1&b=2", tags=["sea"])
    post = alice.submit("Text", text="*Hello*, @alice")

    text, link = read_feed(f"/latest/{syntax}").entries

    assert (link.link, link.author) == ("https://one.example/?a=1&b=2", "alice")
    assert [tag.term for tag in link.tags] == ["sea"]
    assert text.link == settings.SITE_URL + post["path"]
    assert text.published_parsed
    assert "<em>Hello</em>" in text.summary
    assert f'href="{settings.SITE_URL}/users/alice"' in text.summary


def test_an_entry_keeps_its_id_when_its_title_changes(alice, syntax):
    post = alice.submit("Before")
    [before] = read_feed(f"/{syntax}").entries

    alice.api("PATCH", f"posts/{post['id']}/", {"title": "After"})

    assert [(e.id, e.title) for e in read_feed(f"/{syntax}").entries] == [(before.id, "After")]


def test_titles_are_escaped_once(alice, visitor, syntax):
    title = alice.submit('Q&A: is 1 < 2 in "Vec<T>" &amp; ]]>?')["title"]

    document = ElementTree.fromstring(visitor.browser.get(f"/{syntax}").content)

    assert document.findall(".//{*}title")[-1].text == title


def test_pasted_control_characters_leave_it_valid(alice, syntax):
    pasted = "a\x01\x08\x0b\x0c\x1b\ufffe\uffff&#1;&#xFFFF;z"
    post = alice.submit(pasted, text=f"{pasted}\n\n    {pasted}")
    alice.comment(post, pasted)

    assert len(titles_in(f"/{syntax}")) == len(titles_in(f"/posts/1/-/{syntax}")) == 1
    assert titles_in(f"/tags/%01/{syntax}") == []


def test_a_threads_feed_has_its_living_comments_newest_first(alice, bob, syntax):
    post = alice.submit("Tides")
    bob.comment(post, "Reply", alice.comment(post, "First"))
    bob.api("DELETE", f"comments/{bob.comment(post, 'Regret')['id']}/")

    feed = read_feed(f"/posts/{post['id']}/-/{syntax}")

    assert feed.feed.title.endswith("comments on Tides")
    assert [(entry.author, entry.summary) for entry in feed.entries] == [
        ("bob", "<p>Reply</p>"),
        ("alice", "<p>First</p>"),
    ]


def test_a_removed_posts_title_is_not_in_its_threads_feed(alice, mona, visitor):
    post = alice.submit("Slander")
    mona.api("POST", f"moderation/posts/{post['id']}/remove/", {"reason": "Untrue"})

    assert b"slander" not in visitor.browser.get(f"/posts/{post['id']}/-/rss").content.lower()


def test_a_feed_is_sent_again_only_when_it_has_changed(alice, visitor, syntax):
    def status_with(etag):
        return visitor.browser.get(f"/{syntax}", headers={"If-None-Match": etag}).status_code

    for _ in range(2):
        etag = visitor.browser.get(f"/{syntax}")["ETag"]
        assert status_with(etag) == 304
        alice.submit()
        assert status_with(etag) == 200


def test_pages_announce_their_feeds_and_feeds_their_own_address(alice, visitor, settings):
    post = alice.submit(url="https://one.example/", tags=["c#"])
    alice.comment(post)

    for path in (
        "/",
        "/latest",
        "/tags/c%23",
        "/domains/one.example",
        "/users/alice",
        post["path"],
    ):
        links = visitor.page(path).css("head link[rel=alternate]")
        types = [link.attributes["type"] for link in links]
        assert types == ["application/rss+xml", "application/atom+xml"], path
        for address in (link.attributes["href"] for link in links):
            feed = read_feed(address)
            assert len(feed.entries) == 1
            assert {link.rel: link.href for link in feed.feed.links} == {
                "alternate": settings.SITE_URL + path,
                "self": settings.SITE_URL + address,
            }


def test_an_unknown_user_or_post_has_no_feed(visitor):
    visitor.page("/users/nobody/rss", status=404)
    visitor.page("/posts/9/-/atom", status=404)
