"""Text as varied as real comments, which neither packs nor searches more easily than they do."""

from itertools import accumulate
from pathlib import Path
from random import Random

import orjson
from faker.providers.lorem.en_US import Provider

COUNT = 30_000
RARE_WORDS = 30_000
COMMONEST = "the to a of and I is that it in you for not be this on are with as have".split()  # noqa: SIM905
# For each sentence, how likely it is to hold one.
EXTRAS = {
    "[{a} {b}](https://{a}.example/{c})": 0.04,
    "https://{b}.example/{a}/{c}": 0.02,
    "@{a}": 0.05,
    "`{a}({b})`": 0.04,
    "*{a}*": 0.04,
}
CODE = "```python\ndef {a}({b}):\n    return {c}({b})\n```"


class Writer:
    """Draws words by Zipf's law."""

    def __init__(self, random: Random) -> None:
        common = list(Provider.word_list)
        rare = [
            random.choice(common)[:4] + random.choice(common)[-random.randint(2, 5) :]
            for _ in range(RARE_WORDS)
        ]
        self.random, self.vocabulary = random, COMMONEST + random.sample(common, len(common)) + rare
        self.weights = list(accumulate(1 / (rank + 2) for rank in range(len(self.vocabulary))))

    def _filled(self, pattern: str) -> str:
        a, b, c = self.random.choices(self.vocabulary, k=3)
        return pattern.format(a=a, b=b, c=c)

    def sentence(self) -> str:
        words = self.random.choices(
            self.vocabulary, cum_weights=self.weights, k=self.random.randint(4, 22)
        )
        words[0] = words[0].capitalize()
        for pattern, chance in EXTRAS.items():
            if self.random.random() < chance:
                words.insert(self.random.randrange(1, len(words)), self._filled(pattern))
        return " ".join(words) + self.random.choice("....?")

    def text(self) -> str:
        paragraphs = [
            " ".join(self.sentence() for _ in range(self.random.randint(1, 4)))
            for _ in range(self.random.choice((1, 1, 2, 3)))
        ]
        return "\n\n".join(paragraphs + [self._filled(CODE)] * (self.random.random() < 0.03))


def make_up(file: Path, count: int) -> Path:
    writer = Writer(Random(1))
    file.write_bytes(
        b"\n".join(orjson.dumps({"text": writer.text()}) for _ in range(min(count, COUNT)))
    )
    return file
