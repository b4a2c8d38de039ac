"""Made-up names, titles and talk."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random

import msgspec
from django.conf import settings
from faker import Faker

from yolonews.core.errors import Invalid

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
    "Ask: would you still learn {a} today?",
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
    "I'm not convinced. The numbers leave out warm-up, and that is the weak spot of {a}.",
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
    "Our first attempt at {a} lasted {n} weeks, and the second is still running.",
    "I wish that the failure cases got as much room as the happy path.",
    "The diagram halfway down did more for me than a term of lectures.",
    "Nobody on my team wanted to own {a}, so now I do.",
    "We got most of the gain from the first, dull step, and stopped there.",
    "It would help to know what hardware this ran on.",
    "I read the source afterwards, and it is shorter than the article.",
    "The old way was ugly, but anyone could debug it at night.",
    "There is a paper from the eighties with the same idea and a worse name.",
    "My rule is to wait until the problem has hurt {n} times.",
    "I teach {a} to beginners, and this is where they get stuck too.",
    "Upgrading was the painful part for us, and it isn't mentioned.",
    "On a small machine the difference is much larger.",
    "We wrote down why we chose {a}, and that note has settled every argument since.",
    "The comments under the original correct one of the graphs.",
    "I came for {a} and stayed for the footnotes.",
    "Averages hide this; look at the slowest request in a hundred.",
    "A colleague of mine rewrote ours in a weekend, and we spent a year on the edge cases.",
    "Documentation for {a} has improved a great deal lately.",
    "Whether it pays off depends on who has to maintain it in {n} years.",
    "I tried the example, and it worked the first time, which made me suspicious.",
    "Half of our incidents came from the code that was meant to prevent incidents.",
    "For a hobby project I would skip all of this.",
    "The tooling around {a} matters more than the thing itself.",
    "We kept the old system running beside it for {n} months, and compared every answer.",
    "It is rare to see someone publish an experiment that didn't work.",
)
ANSWERS = (
    "Not in my experience.", "Agreed, with one caveat.", "Do you have numbers for that?", "That was my first thought too.",
    "I used to think so.", "Yes, and it gets worse.", "You may be right.", "I read that part differently.",
    "Same here.", "That seems a little unfair.", "Interesting, I hadn't considered that.",
    "True for servers, less so elsewhere.",
)  # fmt: skip
EXTRAS = (
    "> It only has to be right once.\n\nIf only.",
    "```python\ndef retry(work):\n    for _ in range(3):\n        if result := work():\n            return result\n```",
    "- measure\n- change **one** thing\n- measure again",
    "There is more at https://docs.example.org/guide.",
)


class _Line(msgspec.Struct):
    text: str


def read_texts(file: Path) -> list[str]:
    """From lines of JSON, each with a `text`. Those that couldn't be a comment are left out."""
    try:
        lines = msgspec.json.Decoder(_Line).decode_lines(file.read_text("utf-8-sig"))
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise Invalid(f"Can't read {file} as lines of JSON, each with a `text`: {error}") from None
    texts = [
        line.text
        for line in lines
        if 0 < len(line.text.strip()) <= settings.MAX_COMMENT_LENGTH and "\0" not in line.text
    ]
    if not texts:
        raise Invalid(f"{file} has no text that could be a comment.")
    return texts


class Words:
    def __init__(self, random: Random, texts: Sequence[str] = ()) -> None:
        """`texts` take the place of its own talk."""
        self.random, self.texts = random, texts
        self.uses: Counter[str] = Counter()
        self.faker = Faker()
        self.faker.seed_instance(random.random())
        # Reserved names, so that no link leads to a real site.
        self.domains = [f"{self.faker.word()}{self.faker.word()}.example" for _ in range(300)]
        self.subjects = [subject for subjects in TOPICS.values() for subject in subjects]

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

    def _sentences(self, count: int, tag: str = "") -> list[str]:
        subject = self.random.choice(TOPICS.get(tag, self.subjects))
        return [self._fill(pattern, subject) for pattern in self.random.sample(SENTENCES, count)]

    def paragraph(self) -> str:
        return " ".join(self._sentences(self.random.randint(1, 5)))

    def text(self, tag: str = "", is_reply: bool = False) -> str:
        if self.texts:
            return self.random.choice(self.texts)
        lengths = [self.random.randint(1, 5) for _ in range(self.random.choice((1, 1, 2, 3)))]
        sentences = self._sentences(sum(lengths), tag)
        if is_reply and self.random.random() < 0.5:
            sentences[0] = self.random.choice(ANSWERS)
        ends = pairwise([0, *accumulate(lengths)])
        paragraphs = [" ".join(sentences[start:end]) for start, end in ends]
        if self.random.random() < 0.08:
            paragraphs.append(self.random.choice(EXTRAS))
        return "\n\n".join(paragraphs)
