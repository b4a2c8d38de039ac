"""Steps of `yolonews.core.schema` that need the apps' own rules."""

from accounts.mutes.models import Mute
from moderation.content.models import Content
from moderation.domains.models import BannedDomain
from posts.models import Post


def to_format_3() -> None:
    """Links, bans, removals and mutes come to stand as today's rules would have stored them."""
    Post.objects.refile_links()
    BannedDomain.objects.reread_all()
    Content.objects.remove_drafts_of_removed_diaries()
    Mute.objects.reread_all()
