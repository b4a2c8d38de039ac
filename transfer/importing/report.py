"""How an import went, in bounded memory."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

EXAMPLES = 5
MAX_KINDS = 30
PARTICULARS = re.compile(r"""'[^']*'|"[^"]*"|“[^”]*”|\S*\d\S*""")


class Remarks:
    """Keeps the first few of each kind, and counts the rest."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.examples: dict[str, list[tuple[str, int, str]]] = defaultdict(list)

    def add(self, table: str, line: int, text: str, in_full: bool = False) -> None:
        """`in_full` is for those that the operator must see one by one."""
        kind = PARTICULARS.sub("", text)
        if kind not in self.counts and len(self.counts) >= MAX_KINDS:
            kind = "others"
        self.counts[kind] += 1
        if in_full or self.counts[kind] <= EXAMPLES:
            self.examples[kind].append((table, line, text))

    def __len__(self) -> int:
        return self.counts.total()

    def lines(self) -> Iterator[str]:
        """By line, and after the last example of a kind, how many more there are."""
        listed = sorted((each, kind) for kind, found in self.examples.items() for each in found)
        left = Counter(kind for _example, kind in listed)
        for (table, line, text), kind in listed:
            place = f"{table}, row {line}: " if table else f"Line {line}: " if line else ""
            yield place + text
            left[kind] -= 1
            if not left[kind] and (more := self.counts[kind] - len(self.examples[kind])):
                yield f"  … and {more:,} more {'of other kinds' if kind == 'others' else 'like it'}."
