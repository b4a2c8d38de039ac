from tests.support.people import Person
from tests.support.reading import all_ids, texts
from yolonews.core import clock


def standing(reader, name):
    profile = reader.api("GET", f"users/{name}/")
    return profile["follower_count"], profile["following_count"], profile["followed_by_me"]


def test_following_twice_counts_once_on_both_sides(alice, bob):
    bob.api("PUT", "users/ALICE/follow/"), bob.api("PUT", "users/alice/follow/")

    assert (standing(bob, "alice"), standing(alice, "bob")) == ((1, 0, True), (0, 1, False))
    assert bob.ids("users/alice/followers/") == [bob.id]
    assert bob.ids("users/bob/following/") == [alice.id]


def test_unfollowing_undoes_it_and_can_be_repeated(alice, bob):
    for method in ("PUT", "DELETE", "DELETE"):
        bob.api(method, "users/alice/follow/")

    assert standing(bob, "alice") == standing(bob, "bob") == (0, 0, False)


def test_the_profiles_button_follows_and_unfollows(alice, bob):
    button = "[formaction='/users/alice/follow']"

    assert texts(bob.send("/users/alice/follow", value=1), button) == ["Unfollow"]
    assert texts(bob.page("/users/alice/followers"), ".people .author") == ["bob"]
    assert texts(bob.send("/users/alice/follow", value=0), button) == ["Follow"]


def test_only_a_member_can_follow_and_only_someone_else(alice, visitor):
    assert alice.api("PUT", "users/alice/follow/", status=403)["code"] == "self_follow"
    alice.api("PUT", "users/nobody/follow/", status=404)
    visitor.api("PUT", "users/alice/follow/", status=401)


def test_one_follow_too_many_is_told_the_limit(settings, alice, bob, carol):
    settings.MAX_FOLLOWING = 1
    alice.api("PUT", "users/bob/follow/")

    assert "at most 1" in alice.api("PUT", "users/carol/follow/", status=409)["detail"]
    alice.api("PUT", "users/bob/follow/")


def test_followers_of_the_same_instant_are_paged_once_each(alice):
    fans = [Person.join(f"fan{n}") for n in range(12)]
    with clock.at(clock.now()):
        for fan in fans:
            fan.api("PUT", "users/alice/follow/")

    assert sorted(all_ids(alice, "users/alice/followers/?limit=5")) == [fan.id for fan in fans]
