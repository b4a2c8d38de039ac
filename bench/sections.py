"""What 200 sections, a tenth of them private, cost a member."""

from collections.abc import Iterator

from accounts.models import Role, User
from moderation.content.models import MOVE
from posts.models import Post
from posts.sections.models import Section
from posts.sections.people import People
from yolonews.core.store.paging import Window

from . import rates
from .audience import Audience
from .servers import Server
from .workloads import MEMBERS_FRONT_PAGE, ROWS, Workload, page, reader

COUNT, PRIVATE_EVERY = 200, 10
BUSIEST = 3  # they get half of the posts


def _divide(audience: Audience) -> list[Section]:
    admin = User.objects.create("bench_admin", "correct horse", role=Role.ADMIN)
    sections = [
        Section.objects.create(
            admin, f"part-{n}", f"Part {n}", visibility="public" if n % PRIVATE_EVERY else "private"
        )
        for n in range(COUNT)
    ]
    for member in audience.readers:
        for section in sections[:: 5 * PRIVATE_EVERY]:
            People.objects.set_member(admin, section, member.user, True)
    newest = [post for post in Post.objects.latest(window=Window(limit=2000)) if not post.pinned]
    for n, post in enumerate(newest):
        section = audience.random.choice(sections[:BUSIEST] if n % 2 else sections)
        MOVE(actor=admin.id, id=post.id, section=section.id, reason="")
    Section.objects.settle()
    return sections


def sections(audience: Audience, site: Server, floor: Server) -> Iterator[str]:
    """Rows for the table of rates. It changes the site for good, so it comes last."""
    before = MEMBERS_FRONT_PAGE._replace(name="Front page, signed in, without sections")
    yield rates.measure(before, audience, site, floor)
    private, public = _divide(audience)[:2]

    def of(name: str, path: str) -> Workload:
        return before._replace(name=name, make=lambda a: page(path, reader(a), ROWS))

    for workload in (
        of(f"The same, with {COUNT} sections", "/"),
        of("A public section's page", public.path),
        of("A private section's page", private.path),
    ):
        yield rates.measure(workload, audience, site, floor)
