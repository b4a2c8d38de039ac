"""A few sections, and posts that wait for their time."""

from dataclasses import replace

from accounts.models import Role, User
from moderation.content.models import Content
from moderation.pages.models import SitePage
from moderation.schedules.models import Schedule
from posts.comments.models import Comment
from posts.models import Post
from posts.sections.models import Section
from posts.sections.people import People
from yolonews.core import clock

from .community import POSTS_OF_A_SMALL_DEMO, Community

MOVED = 12
FAQ = (
    "## Are these real people?\n\nNo. The members of this demo, and all that they say, are made up."
)


def open_sections(community: Community) -> None:
    if (
        len(community.posts) > POSTS_OF_A_SMALL_DEMO
    ):  # the benchmark compares a site with and without
        return
    member, host = community.users[0], User.objects.named("made_up_host")
    admin = replace(host, role=Role.ADMIN)
    for tag, title, icon, description in (
        ("hardware", "Workbench", "🔧", "Things that you can drop on your foot."),
        ("compilers", "Languages", "📐", "Parsers, types and code generation."),
    ):
        section = Section.objects.create(admin, title, title, icon=icon, description=description)
        People.objects.set_moderator(admin, section, member, True)
        for post in Post.objects.tagged(tag).items[:MOVED]:
            if not (post.section or post.merged_ids):
                Content.objects.edit_post(host, post.id, section=section.name)

    Section.objects.create(
        admin,
        "lounge",
        "Lounge",
        icon="☕",
        description="Off topic, among members.",
        visibility="members",
    )
    Post.objects.submit(
        host, "What are you reading?", text="Anything but manuals.", section="lounge"
    )

    planning = Section.objects.create(
        admin,
        "meetup",
        "Meetup crew",
        icon="🗝️",
        description="Planning the spring meetup.",
        visibility="members",
    )
    for user in (host, member):
        People.objects.set_moderator(admin, planning, user, True)
    Section.objects.update(admin, planning, visibility="private", listed=True)
    venue = Post.objects.submit(
        User.objects.get(host.id),
        "The library has offered us its hall",
        text="Forty chairs, no projector.",
        section="meetup",
    )
    Comment.objects.add(member, venue.id, "I can bring a projector.")

    next_week = clock.as_datetime(clock.now() + 7 * clock.DAY)
    Schedule.objects.add(host, "Who is hiring? {month}", "monthly", next_week, pinned=True)
    SitePage.objects.save(admin, "faq", "Questions", FAQ)
