"""A guest from another server, and rules for hosts. Federation itself stays off."""

from dataclasses import replace

from accounts.models import Role, User
from federation.hosts.models import Host
from posts.arrival import Arrival
from posts.comments.models import Comment
from posts.models import Post

from .community import Community

FRIENDS = "friends.example"


def meet_other_servers(community: Community) -> None:
    admin = replace(User.objects.named("made_up_host"), role=Role.ADMIN)
    Host.objects.set_policy(admin, FRIENDS, "allow")
    Host.objects.set_policy(admin, "spam.example", "block", "It sends nothing but adverts.")
    account = {
        "username": f"made_up_guest@{FRIENDS}",
        "password": "!",
        "email": "",
        "role": Role.MEMBER,
    }
    [guest] = User.objects.load([account | {"status": "imported"}])
    assert isinstance(guest, User)
    post = next(
        post for post in Post.objects.top() if post.takes_comments and not post.slow_seconds
    )
    arrival = Arrival({"federatedId": f"https://{FRIENDS}/comment/1"}, frozenset())
    Comment.objects.add(
        guest, post.id, "Greetings from a made-up server. We read this too.", arrival=arrival
    )
