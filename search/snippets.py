"""Shows where a text matches. The text comes from Redis, never from the index."""

from collections.abc import Iterator
from itertools import islice

from markupsafe import Markup, escape

from yolonews.core.text import markup

from .matching import is_dotted_name
from .syntax import Query
from .words import WORD, Analyzer, analyzer_for, words_in

LENGTH = 220
LEAD = 50
MATCHES_COMPARED = 40
SCANNED = 3000  # characters of one text


class Highlighter:
    def __init__(self, query: Query, language: str) -> None:
        self.analyzer: Analyzer = analyzer_for(language)
        self.terms: set[str] = set()
        self.prefixes: tuple[str, ...] = ()
        self.runs: list[str] = []  # in scripts without spaces
        for clause in query.wanted:
            if clause.is_filter or clause.kind == "address":
                continue
            for word in (words := list(words_in(clause.value))):
                if word.is_unspaced:
                    self.runs += dict.fromkeys([word.text, *word.parts])
                elif is_dotted_name(word):
                    self.terms.add(word.text)
                else:
                    self.terms.add(self.analyzer.stem(word.joined))
                    stems = self.analyzer.stems_of(word)
                    # Not the `t` of `don't`, which would mark every `can't`.
                    self.terms.update(stem for stem in stems if stem[1:] or len(stems) == 1)
                    self.prefixes += (*filter(None, [self.analyzer.as_part_of_a_compound(word)]),)
            if clause.kind == "prefix":
                self.prefixes += (words[-1].joined,)

    def _matching_term(self, chunk: str) -> str | None:
        for term in " ".join(self.analyzer[chunk]).split():
            if term in self.terms or term.startswith(self.prefixes):
                return term
        return None

    def _places(self, text: str) -> Iterator[tuple[int, str]]:
        """Roughly where the matches are: quick enough for a long text."""
        yield from ((text.find(run), run) for run in self.runs if run in text)
        position = 0
        for chunk in text.split(" "):
            if term := self._matching_term(chunk):
                yield position, term
            position += len(chunk) + 1

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        for match in WORD.finditer(text):
            if not match[1]:
                if self._matching_term(match[0]):
                    yield match.span()
                continue
            for run in self.runs:
                if (start := text.find(run, *match.span())) >= 0:
                    yield start, start + len(run)

    def marked(self, text: str) -> Markup:
        pieces, done = [], 0
        for start, end in sorted(self._spans(text), key=lambda span: (span[0], -span[1])):
            if start >= done:
                pieces += [escape(text[done:start]), Markup("<mark>%s</mark>") % text[start:end]]
                done = end
        return Markup().join([*pieces, text[done:]])

    def _stretch_of(self, markdown: str) -> str:
        """Of a long text, only the part round the first likely match is formatted and looked through."""
        if len(markdown) <= SCANNED:
            return markdown
        lowered = markdown.lower()
        places = (
            lowered.find(each.lstrip("-")) for each in (*self.terms, *self.prefixes, *self.runs)
        )
        first = min((place for place in places if place >= 0), default=0)
        start = max(first - SCANNED // 4, 0)
        if ":::" in markdown[: start + 3]:  # it might begin inside a spoiler
            start = 0
        return markdown[start : start + SCANNED]

    def snippet_of(self, markdown: str, mentions: tuple[str, ...]) -> Markup:
        return self.snippet(
            markup.summary(markup.render(self._stretch_of(markdown), mentions), SCANNED)
        )

    def snippet(self, text: str) -> Markup:
        """The stretch that has the most of the words."""
        places = list(islice(self._places(text), MATCHES_COMPARED)) if len(text) > LENGTH else []

        def merit(start: int) -> tuple[int, int]:
            """Many different words, and close together, as in a phrase."""
            near = [(at, term) for at, term in places if start <= at < start + LENGTH - LEAD]
            firsts = {term: at for at, term in reversed(near)}
            return len(firsts), start - max(firsts.values())

        best = max((at for at, _term in places), key=merit, default=0)
        start = max(min(best - LEAD, len(text) - LENGTH), 0)
        end = start + LENGTH
        # Between words, where there are spaces.
        if start:
            start = text.find(" ", start, best) + 1 or start
        if end < len(text):
            end = max(text.rfind(" ", end - LEAD, end), 0) or end
        return "… " * bool(start) + self.marked(text[start:end]) + " …" * (end < len(text))
