import pytest

from tests.support.people import Person
from yolonews.core import clock


@pytest.fixture
def post(alice):
    return alice.submit()


@pytest.fixture(params=["post", "comment"])
def item(request, alice, post):
    return post if request.param == "post" else alice.comment(post)


def test_a_vote_is_cast_repeated_changed_and_withdrawn(alice, carol, item):
    for value in (1, 1, -1, -1, 0, 0, -1, 1, 0):
        voted = carol.vote(item, value)

        assert (voted["my_vote"], voted["score"]) == (value, item["score"] + value)
        assert alice.api("GET", "me/")["pending_karma"] == value


@pytest.mark.parametrize(
    ("value", "counts", "up", "down"), [(1, (2, 0), [1], []), (-1, (1, 1), [], [1])]
)
def test_a_changed_vote_is_counted_and_listed_on_one_side(carol, post, value, counts, up, down):
    carol.vote(post, -value)

    voted = carol.vote(post, value)

    assert (voted["upvotes"], voted["downvotes"]) == counts
    assert (carol.ids("me/upvoted/"), carol.ids("me/downvoted/")) == (up, down)


def test_saved_posts_are_in_the_order_of_my_votes(alice, bob, post):
    later = alice.submit()

    bob.vote(later), bob.vote(post), bob.vote(later)

    assert bob.ids("me/upvoted/") == [post["id"], later["id"]]


@pytest.mark.parametrize(
    ("account", "status"),
    [
        ({"karma": 29}, 403),
        ({"karma": 30}, 200),
        ({"role": "editor"}, 403),
        ({"role": "moderator"}, 200),
        ({"role": "admin"}, 200),
    ],
    ids=str,
)
def test_voting_down_takes_thirty_karma_or_staff(post, item, account, status):
    voter = Person.join("voter", **account)

    assert bool(voter.page(post["path"]).css("button.down")) is (status == 200)
    voter.vote(item, -1, status=status)


def test_a_downvote_can_be_withdrawn_after_the_karma_for_it_is_lost(redis, carol, item):
    carol.vote(item, -1)
    redis.hset(f"user:{carol.id}", "karma", 1)

    assert carol.vote(item, 0)["score"] == item["score"]


def test_authors_and_visitors_cannot_vote(alice, visitor, item):
    for value in (1, 0, -1):
        assert alice.vote(item, value, status=403)["code"].startswith("own_")
    visitor.vote(item, status=401)


def test_an_old_vote_on_a_post_stands_and_is_never_counted_twice(redis, bob, post):
    bob.vote(post)
    redis.delete(f"nodes/{post['id']}/votes/{bob.id}")

    assert bob.vote(post, 0, status=403)["code"] == "vote_closed"
    assert bob.vote(post)["score"] == 2


def test_voting_on_a_comment_closes_after_ninety_days(alice, bob, post):
    comment = alice.comment(post)

    with clock.at(clock.now() + 90 * clock.DAY + 1):
        assert bob.vote(comment, status=403)["code"] == "vote_closed"


def test_the_button_votes_leads_back_and_shows_pressed_to_its_voter_only(bob, post, item):
    anchor = f"{'c' if 'post_id' in item else 'p'}{item['id']}"

    def button(person):
        return person.page(post["path"]).css_first(f"#{anchor} button.up").attributes

    form = {"value": button(bob)["value"], "next": "/latest"}
    answer = bob.browser.post(button(bob)["formaction"], form)

    assert answer["Location"] == f"/latest#{anchor}"
    assert (button(bob)["aria-pressed"], button(bob)["value"]) == ("true", "0")
    assert button(Person.join("dave"))["aria-pressed"] == "false"


def test_cached_lists_show_each_reader_their_own_vote(bob, visitor, post):
    dave = Person.join("dave")
    bob.page("/"), bob.vote(post)

    assert [len(p.page("/").css(".up[aria-pressed=true]")) for p in (bob, dave)] == [1, 0]
    assert [p.results("posts/")[0]["my_vote"] for p in (bob, dave, visitor)] == [1, 0, 0]


def test_a_form_with_a_senseless_value_is_refused(bob, post):
    bob.send(f"/posts/{post['id']}/-/vote", value="5", status=400)
