"""Tags, rules, a merge, a pin, a bot, and something for the moderators' queue."""

from dataclasses import replace

from accounts.models import Role, User
from accounts.trust.models import Filters, Probation
from moderation.curation.models import Curation
from moderation.site.models import SiteSettings
from moderation.suggestions.models import Suggestion
from posts.comments.models import Comment
from posts.models import Post
from posts.tags.models import Tag

from .community import Community

RULES = """\
- Be kind. Argue with what was said, not with who said it.
- Stay on topic. This site is about computing.
- No advertising. Share your own work now and then, and say that it is yours.
"""


def curate(community: Community) -> None:
    member, moderator = community.users[0], community.users[1]
    Tag.objects.describe(
        moderator,
        "databases",
        description="Storing data, and finding it again.",
        category="Software",
        synonyms=["db"],
    )
    Tag.objects.describe(
        moderator,
        "announce",
        description="From those who run the site.",
        category="This site",
        staff_only=True,
    )
    Tag.objects.set_followed(member, "databases", True)

    host = User.objects.create("made_up_host", community.password, role=Role.MODERATOR)
    # A stored admin would keep `serve` from offering its link to create the first one.
    admin = replace(host, role=Role.ADMIN)
    SiteSettings.objects.update(admin, rules=RULES)
    welcome = Post.objects.submit(
        admin, "Everything on this site is made up", text="Try what you like.", tags=["announce"]
    )
    Curation.objects.pin(moderator, welcome.id, "Read me")
    Curation.objects.set_slow_mode(moderator, welcome.id, 60)
    remark = Comment.objects.add(moderator, welcome.id, "Questions are welcome here.")
    Curation.objects.set_official(moderator, remark.id, True)

    bot, echo = (
        User.objects.create(name, community.password) for name in ("made_up_bot", "made_up_echo")
    )
    Probation.objects.mark_as_bot(admin, bot, True)
    release = Post.objects.submit(
        bot, "TideDB 2.0 released", "https://tidedb.example/2.0", tags=["db"]
    )
    again = Post.objects.submit(echo, "What is new in TideDB 2", "https://blog.example/tidedb-2")
    Comment.objects.add(member, again.id, "This one has the benchmarks.")
    Curation.objects.merge(moderator, again.id, release.id, "The same release.")
    Suggestion.objects.suggest(member, release.id, title="TideDB 2.0 adds replication")

    Filters.objects.update(admin, hold_words=["casino"])
    Comment.objects.add(echo, release.id, "It runs our casino.")
