"""Made-up names, titles and talk."""

from collections import Counter
from random import Random

from faker import Faker

TOPICS = {
    "python": ("Python", "asyncio", "type hints", "packaging"),
    "rust": ("Rust", "the borrow checker", "async Rust"),
    "databases": ("SQLite", "PostgreSQL", "B-trees", "write-ahead logs"),
    "c++": ("C++ modules", "move semantics", "template errors"),
    "linux": ("io_uring", "systemd timers", "the page cache"),
    "web": ("CSS grid", "HTTP caching", "plain HTML forms"),
    "security": ("passkeys", "TLS", "memory safety"),
    "networking": ("IPv6", "DNS", "congestion control"),
    "hardware": ("RISC-V", "e-ink screens", "branch prediction"),
    "merkle-trees": ("Merkle trees", "content addressing"),
    "compilers": ("register allocation", "garbage collection", "parser combinators"),
}
LINK_TITLES = (
    "What {n} years of {a} taught me", "A gentle introduction to {a}", "How we cut our latency by {n}0% with {a}",
    "The case against {a}", "Understanding {a} by building it from scratch", "Notes on {a} and {b}",
    "Why we moved from {b} to {a}", "Show: a tiny visualiser for {a}", "The surprising history of {a}",
    "{n} things I wish I had known about {a}", "Debugging {a} at three in the morning",
)  # fmt: skip
DIARY_TITLES = (
    "Ask: how do you teach {a}?",
    "Ask: is {a} still worth learning?",
    "My month with {a}",
)
# Tell a title from an earlier one with the same words.
ANGLES = (
    "revisited",
    "with benchmarks",
    "a reply",
    "video",
    "a year later",
    "slides",
    "in pictures",
)
SENTENCES = (
    "We tried {a} at work, and the hard part was never the code.",
    "I'm not convinced. The numbers leave out warm-up, which is where {a} hurts.",
    "This matches my experience with {a}, down to the error messages.",
    "Has anyone compared this with {b}?",
    "The section on {a} is the clearest account that I have read.",
    "It depends on the workload: for {n} users, *anything* is fast enough.",
    "The trade-off is memory, and the author is honest about that.",
    "I maintained something like this for {n} years, and would choose {b} today.",
    "Good point, though it only holds while everything fits on one machine.",
    "Measure first. Our slow part turned out to be a stray `sleep({n})`.",
    "The manual covers this, but you have to know what to look for.",
    "That was true once; recent releases have fixed most of it.",
    "What I like about {a} is how little there is to configure.",
    "Thanks, that explains a bug that I gave up on last spring.",
)
EXTRAS = (
    "> It only has to be right once.\n\nIf only.",
    "```python\ndef retry(work):\n    for _ in range(3):\n        if result := work():\n            return result\n```",
    "- measure\n- change **one** thing\n- measure again",
    "There is more at https://docs.example.org/guide.",
)


class Words:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.uses: Counter[str] = Counter()
        self.faker = Faker()
        self.faker.seed_instance(random.random())
        # Reserved names, so that no link leads to a real site.
        self.domains = [f"{self.faker.word()}{self.faker.word()}.example" for _ in range(300)]
        self.subjects = [subject for subjects in TOPICS.values() for subject in subjects]
        self.sentences = [
            self._fill(random.choice(SENTENCES), random.choice(self.subjects)) for _ in range(2000)
        ]

    def _fill(self, pattern: str, subject: str) -> str:
        return pattern.format(
            a=subject, b=self.random.choice(self.subjects), n=self.random.randint(2, 9)
        )

    def usernames(self, count: int) -> list[str]:
        names: dict[str, None] = {}
        while len(names) < count:
            name = f"{self.faker.safe_color_name()}_{self.faker.word()}"
            names[f"{name}{len(names)}" if name in names else name] = None
        return list(names)

    def headline(self, is_link: bool) -> tuple[str, list[str]]:
        tags = self.random.sample(list(TOPICS), self.random.choice((1, 1, 2)))
        pattern = self.random.choice(LINK_TITLES if is_link else DIARY_TITLES)
        plain = title = self._fill(pattern, self.random.choice(TOPICS[tags[0]]))
        self.uses[plain] += 1
        if (uses := self.uses[plain]) > 1:
            rounds, angle = divmod(uses - 2, len(ANGLES))
            title = f"{plain} ({ANGLES[angle]}{f', part {rounds + 1}' if rounds else ''})"
        return title, tags

    def url(self, number: int) -> str:
        return f"https://{self.domains[int(len(self.domains) * self.random.random() ** 2)]}/articles/{number}"

    def paragraph(self) -> str:
        return " ".join(self.random.choices(self.sentences, k=self.random.randint(1, 5)))

    def text(self) -> str:
        paragraphs = [self.paragraph() for _ in range(self.random.choice((1, 1, 2, 3)))]
        if self.random.random() < 0.08:
            paragraphs.append(self.random.choice(EXTRAS))
        return "\n\n".join(paragraphs)
