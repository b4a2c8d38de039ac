from urllib.request import ProxyHandler, build_opener

from hacker_news_client import HackerNewsClient, Job, Poll, PollOpt, Story

from tests.support.polls import accept, propose


def test_a_client_written_for_hacker_news_reads_the_site(live_server, alice, bob, mona):
    story = alice.submit("Ask HN: Tides?")
    bob.comment(story, "Reply", alice.comment(story, "First"))
    job = bob.submit("Show HN: Our jobs", url="https://example.org/", tags=["job"])
    poll = accept(mona, propose(alice))
    alice.api("PATCH", "me/", {"about": "Hello"})
    direct = build_opener(ProxyHandler({}))
    client = HackerNewsClient(base_url=f"{live_server.url}/v0", opener=direct, timeout=60)

    assert [type(item) for item in client.new_stories()] == [Poll, Job, Story]
    assert {*client.top_story_ids()} == {*client.best_story_ids()} == {1, job["id"], poll["id"]}
    assert [(item.by, item.descendants) for item in client.ask_stories()] == [("alice", 2)]
    assert client.show_story_ids() == client.job_story_ids() == [job["id"]]
    [first] = client.comment_tree(story["id"]).replies
    assert (first.text, first.replies[0].by) == ("<p>First</p>", "bob")
    options = client.items(list(client.item(poll["id"]).parts))
    assert [(type(item), item.text) for item in options] == [(PollOpt, "Tabs"), (PollOpt, "Spaces")]
    assert client.max_item() == options[-1].id
    assert client.user("bob").submitted == (job["id"], 3)
    assert client.updates().profiles == ("alice",)
    assert client.item(999) is client.user("nobody") is None
