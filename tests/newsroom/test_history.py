import random

from tests.support.articles import Draft
from tests.support.reading import pages_of, texts


def test_every_change_is_a_revision_with_its_author(draft, alice, carol):
    draft.edit(carol)
    draft.edit(alice)  # to the same words
    draft.add_link()

    pages = pages_of(alice, f"{draft.route}revisions/?limit=2")

    assert [(r["number"], r["author"], r["summary"]) for page in pages for r in page] == [
        (3, "alice", "added a link"),
        (2, "carol", "edited a paragraph"),
        (1, "alice", "started the draft"),
    ]


def test_differences_are_shown_word_by_word(alice):
    draft = Draft(alice, text="The moon pulls the sea.")
    draft.edit(alice, "The sun pulls the <sea>.")
    draft.edit(alice, "Something else.")

    page = alice.page(f"{draft.path}/history/2")

    assert (texts(page, "del"), texts(page, "ins")) == (["moon"], ["sun", "<", ">"])
    alice.page(f"{draft.path}/history/4", status=404)


def test_any_revision_can_be_restored_as_a_new_one(draft, alice):
    def content():
        article = draft.read()
        links = [(link["id"], link["url"]) for link in article["links"]]
        return article["title"], article["tags"], article["text"], links

    dice, words = random.Random(5), ["sea", "été", "🌊", '"quoted"', "back\\slash", "\n", "\n\n"]
    states = [content()]
    for n in range(12):
        if n % 4 == 0:
            draft.add_link(url=f"https://example.org/{n}")
        else:
            text = " ".join([str(n), *dice.choices(words, k=30)])
            alice.api("PATCH", draft.route, {"title": f"No. {n}", "tags": [f"t{n}"], "text": text})
        states.append(content())

    for number in dice.sample(range(len(states)), len(states)):
        alice.api("POST", f"{draft.route}revisions/{number + 1}/restore/")
        assert content() == states[number]


def test_the_page_restores_and_credits_whoever_did_it(draft, alice, bob, carol):
    draft.edit(alice)
    bob.send(f"{draft.path}/history/1/restore", status=403)

    page = carol.send(f"{draft.path}/history/1/restore")

    assert texts(page, ".part .prose") == ["First.", "Second."]
    newest = alice.results(f"{draft.route}revisions/")[0]
    assert (newest["author"], newest["summary"]) == ("carol", "restored revision 1")


def test_history_grows_with_the_edits_and_not_with_the_article(redis, alice):
    long = " ".join(f"word{n}" for n in range(1000))
    draft = Draft(alice, text=f"{long}\n\n{long}")

    for n in range(10):
        draft.edit(alice, long.replace(f"word{n}00 ", "changed "))

    assert max(map(len, redis.lrange(f"news/{draft.id}/revisions", 0, -1))) < 500
