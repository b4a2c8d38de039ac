"""What the made-up community does besides posting: chatting, polling and writing articles."""

from accounts.models import Role
from boards.models import PUBLIC_BOARD, Message
from moderation.review.models import Decision, Review
from posts.newsroom import editing
from posts.newsroom.models import Article
from posts.polls.models import Poll

from .community import Community

CHAT_LENGTH = 25
POLLS = (
    (
        "Where do you run your side projects?",
        ["A small VPS", "A box at home", "A big cloud", "Nowhere, yet"],
    ),
    ("How old is your main computer?", ["Under 2 years", "2 to 5 years", "Older than that"]),
)
SECTIONS = ("Background", "What changed", "Trying it out", "What comes next")


def chat(community: Community) -> None:
    random, words = community.random, community.words
    times = sorted(community.now - random.random() * 3600 for _ in range(CHAT_LENGTH))
    Message.objects.load(
        {
            "actor": community.someone()[0].id,
            "channel": PUBLIC_BOARD,
            "text": random.choice(words.sentences),
            "now": time,
        }
        for time in times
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


ACTIVITIES = (chat, poll, write_articles)
