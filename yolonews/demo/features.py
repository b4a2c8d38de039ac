"""What the made-up community does besides posting: chatting, polling, writing and moderating."""

from io import BytesIO

from accounts.models import Role, User
from accounts.mutes.models import Mute
from boards.models import PUBLIC_BOARD, Message
from moderation.domains.models import BannedDomain
from moderation.reports.models import Case
from moderation.review.models import Decision, Review
from moderation.sanctions.models import Dossier
from notifications.conversations.models import Conversation, PrivateMessage
from notifications.mail_drafts.models import MailDraft
from notifications.replies.answering import Target
from posts.comments.models import Comment
from posts.models import Post
from posts.newsroom import editing
from posts.newsroom.models import Article
from posts.polls.models import Poll
from posts.uploads.models import Upload
from yolonews.core.store.manager import digest

from .community import Community
from .curating import curate
from .fediverse import meet_other_servers
from .sections import open_sections
from .showcase import fill_first_page

CHAT = (
    "Morning. Who broke the build?",
    "It was like that when I got here.",
    "The SQLite queue thread is good, if you have ten minutes.",
    "I have ten minutes. The build is broken.",
    "There is a draft in the newsroom that needs a second reader.",
    "I'll take it after lunch.",
    "Found it: a test that only passes before noon.",
    "In which time zone?",
    "That turns out to be the question.",
    "Does anyone know a good book on compilers for someone who is afraid of them?",
    "Start with the kitchen article on the front page.",
    "Green again. Don't touch anything.",
)
POLLS = (
    (
        "Where do you run your side projects?",
        ["A small VPS", "A box at home", "A big cloud", "Nowhere, yet"],
    ),
    ("How old is your main computer?", ["Under 2 years", "2 to 5 years", "Older than that"]),
)
REPORT_REASONS = ("Off topic.", "The same remark is in several threads.", "Reads like an advert.")
SECTIONS = ("Background", "What changed", "Trying it out", "What comes next")


def chat(community: Community) -> None:
    random = community.random
    times = sorted(community.now - random.random() * 3600 for _ in CHAT)
    Message.objects.load(
        {
            "actor": community.someone()[0].id,
            "channel": PUBLIC_BOARD,
            "text": line,
            "now": time,
        }
        for time, line in zip(times, CHAT, strict=True)
    )


def poll(community: Community) -> None:
    current, _ = (Poll.objects.propose(community.users[0], *question) for question in POLLS)
    Poll.objects.decide(community.users[1], current.post.id, accept=True)
    for user in community.users[1:60]:
        answer = current.answers[int(len(current.answers) * community.random.random() ** 2)]
        Poll.objects.answer(user, current.post.id, answer.id, address="")


def _draft(community: Community) -> int:
    words, author = community.words, community.users[0]
    title, tags = words.headline(is_link=True)
    article = Article.objects.start(author, title, words.paragraph(), tags)
    for heading in SECTIONS:
        section = f"## {heading}\n\n{words.paragraph()} {words.paragraph()}\n\n{words.paragraph()}"
        Article.objects.save(
            community.random.choice(community.users[:8]), article.id, editing.add_paragraph(section)
        )
    Article.objects.save(
        author, article.id, editing.add_link("Release notes", words.url(article.id), "en")
    )
    return article.id


def write_articles(community: Community) -> None:
    published, candidate, _ = (_draft(community) for _ in range(3))
    moderator = next(user for user in community.users if user.role is Role.MODERATOR)
    for article_id in (published, candidate):
        Article.objects.submit(community.users[0], article_id)
        Review.objects.vote(moderator, article_id, 1)
    Review.objects.decide(moderator, published, Decision.ACCEPT)


def moderate(community: Community) -> None:
    """A spammer who was dealt with, a short block, and a few reports that still wait."""
    reporter, moderator = community.users[0], community.users[1]
    spammer = User.objects.create("made_up_spammer", community.password)
    Post.objects.submit(spammer, "Cheap watches, today only", "https://watches.example/")
    Dossier.objects.start_purge(moderator, spammer, "Spam.")
    BannedDomain.objects.set_banned(moderator, "watches.example", True, "Spam.")
    if not (rude := community.users[-1]).is_staff:
        Dossier.objects.impose(moderator, rude, "block", 3, "Personal attacks, after a warning.")
    standing = [
        c for c in Comment.objects.fetch_many(c.id for c in community.comments[-3:]) if c.is_shown
    ]
    for comment, reason in zip(standing, REPORT_REASONS, strict=False):
        Case.objects.report(reporter, "comment", comment.id, reason)


def keep_things(community: Community) -> None:
    """The member whom `demo` names has an avatar, a saved comment and a hidden post."""
    from PIL import Image

    member = community.users[0]
    Image.radial_gradient("L").convert("RGB").save(picture := BytesIO(), "PNG")
    Upload.objects.add(member, picture.getvalue(), as_avatar=True)
    Mute.objects.set_hidden(member, community.posts[0].id, True)
    for comment in Comment.objects.latest().items[:2]:
        Comment.objects.set_saved(member, comment.id, True)


def speak_other_languages(community: Community) -> None:
    for author, (language, title, text) in zip(community.users[1:], FOREIGN_POSTS, strict=False):
        Post.objects.submit(author, title, text=text, tags=["databases"], language=language)


def write_privately(community: Community) -> None:
    first, second, third = community.users[0], community.users[1], community.users[-1]
    talk = Conversation.objects.start(
        second, "Your talk on SQLite", "Are the slides online?", first.username
    )
    PrivateMessage.objects.send(first, talk.id, "Not yet. I'll post them *this week*.")
    PrivateMessage.objects.send(second, talk.id, "Thank you!")
    Conversation.objects.start(third, "A tag for e-ink?", "It comes up often.", to_staff=True)
    for post in Post.objects.by(first).items[:2]:
        Comment.objects.add(third, post.id, f"Good find, @{first.username}. Has anyone tried it?")


def reply_by_mail(community: Community) -> None:
    """One that waits for its author, who has written inside the copy of the site's mail."""
    text = "See my answer below."
    mail = f"{text}\n\nFrom: The site\nTo: […]\n\nHas anyone tried it?\nYes, for a month now."
    target = Target(community.users[0], "p", community.posts[-1].id)
    MailDraft.objects.keep(target, digest(mail), text, mail)


FOREIGN_POSTS = (
    ("fr", "Dix ans de SQLite en production", "Un journal inventé, pour la démonstration."),
    ("de", "Warum unsere Datenbank nachts langsamer ist", "Ein erfundener Text für die Demo."),
)
ACTIVITIES = (
    fill_first_page,
    keep_things,
    speak_other_languages,
    write_privately,
    reply_by_mail,
    chat,
    poll,
    write_articles,
    moderate,
    curate,
    open_sections,
    meet_other_servers,
)
