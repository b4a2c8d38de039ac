"""Turns Discourse's mix of Markdown, BBCode and HTML into this site's Markdown."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import unescape
from itertools import pairwise

import nh3
from emoji import emojize
from markdownify import markdownify

FLAGS = re.IGNORECASE | re.DOTALL
MARK = (
    "\ue000"  # around the number of a piece of code, which is set aside while the rest is converted
)
SET_ASIDE = re.compile(rf"{MARK}(\d+){MARK}")
CODE = re.compile(
    r"(?P<fenced>^[ >]{0,12}(?P<fence>`{3,}|~{3,})[^`\n]*\n(?:.*?\n)??[ >]*(?P=fence)[`~]* *$)"
    r"|(?P<unclosed>^ {0,3}```[^`\n]*\n.*)"
    r"|\[code(?:=(?P<language>[\w+#-]{0,20}))? ?\](?P<bbcode>.*?)(?:\[/code\]|\Z)"
    r"|<pre\b[^<>]*>(?P<pre>.*?)(?:</pre>|\Z)"
    r"|<code>(?P<html>.*?)(?:</code>|\Z)"
    r"|(?P<indented>(?:(?<=\n\n)|\A)(?:(?: {4}|\t)(?![-*+] |\d+\. )[^\n]*(?:\n+(?= {4}|\t))?)+)"
    r"|(?P<span>(?<!`)(?P<ticks>`{1,3})(?!`)(?:[^\n]|\n(?!\n)){1,2000}?(?<!`)(?P=ticks)(?!`))",
    FLAGS | re.MULTILINE,
)
BLOCK = re.compile(
    r"\[(?P<closes>/?)(?P<name>quote|details|spoiler|poll)(?P<options>[= ](?:\"[^\"\n]{0,300}\"|[^\]\n]){0,300}+)?\]"
    r"|<(?P<html_closes>/?)(?P<html_name>blockquote|details)\b[^<>]*>",
    FLAGS,
)
ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>\]]+))""")
LINK_TARGET = re.compile(
    r"(!?)\[((?:[^][\n]|\[[^][\n]*\]){0,500})\]\(<?([^\s()<>]+(?:\([^\s()]*\)[^\s()]*)?)>?((?: \"[^\"\n]*\")?)\)"
)
BARE_LINK = re.compile(r"(?<![(\[<\w=\"'/])https?://[^\s<>\[\]]*[^\s<>\[\].,;:!?)\"'*_]")
PICTURE_ADDRESS = re.compile(r"\.(png|jpe?g|gif|webp)(\?\S*)?$", FLAGS)
EMOJI = re.compile(r"(?<![^\W_]):([a-z0-9_+-]{1,40})(?::t([2-6]))?:(?!\w)")
# Where Discourse's name is neither Unicode's nor GitHub's.
EMOJI_NAMES = {
    "slight_smile": "🙂",
    "slight_frown": "🙁",
    "upside_down": "🙃",
    "crazy_face": "🤪",
    "nerd": "🤓",
    "zipper_mouth": "🤐",
    "money_mouth": "🤑",
}
STYLES = {
    "b": "**",
    "strong": "**",
    "i": "*",
    "em": "*",
    "s": "~~",
    "strike": "~~",
    "del": "~~",
    "kbd": "`",
}
STYLED = re.compile(rf"[\[<]({'|'.join(STYLES)})[\]>](.{{0,5000}}?)[\[<]/\1[\]>]", FLAGS)
# What only colours, sizes or places its words.
DECORATED = re.compile(
    r"\[(u|color|bgcolor|size|font|center|left|right|wrap|grid|highlight|small|sup|sub)(?:[= ][^\]\n]{0,200})?\]"
    r"(.{0,5000}?)\[/\1\]",
    FLAGS,
)
WITHOUT_MEANING = (
    r"</?(?:u|ins|mark|small|big|sup|sub|span|font|center|abbr|ruby|picture|source|video|audio|a)(?: [^<>]{0,500})?>"
    r"|<!--.{0,5000}?-->"
)
REFERENCE = re.compile(r"(?m)^( {0,3}\[[^]\n]{1,200}\]: *)(\S+)")
LIST_ITEM = re.compile(r"(?m)^ *(?:[-*+]|\d+[.)]) .*\n\s*\Z")
STARTS_A_BLOCK = re.compile(r"\s*([-*+] |\d+[.)] |#{1,6} |\||:::|[-=*_]{3,}\s*$|>*\s*$)")
ENDS_A_BLOCK = re.compile(r"\s*(#{1,6} |\||:::|[-=*_]{3,}\s*$|>*\s*$)")
MAX_DEPTH = 12

# Gives an address here for one there, if it has one, and whether that shows a picture.
Locate = Callable[[str], tuple[str, bool] | None]


def _attributes(text: str) -> dict[str, str]:
    return {name.lower(): unescape("".join(values)) for name, *values in ATTRIBUTE.findall(text)}


def _label(text: str) -> str:
    return re.sub(r"([\[\]\\*_`])", r"\\\1", " ".join(text.split()))


def _address(text: str) -> str:
    return text.strip().strip("\"'").replace(" ", "%20").replace("(", "%28").replace(")", "%29")


def _styled(found: re.Match[str]) -> str:
    """Markdown's marks hold only within a paragraph, and with no space inside them."""
    mark = STYLES[found[1].lower()]
    return re.sub(
        r"\S(?:[^\n]*\S)?", lambda line: mark + line[0] + mark, STYLED.sub(_styled, found[2])
    )


def _undecorated(found: re.Match[str]) -> str:
    return DECORATED.sub(_undecorated, found[2])


def _emoji(found: re.Match[str]) -> str:
    name, tone = f":{found[1]}:", chr(0x1F3F9 + int(found[2])) if found[2] else ""
    character = EMOJI_NAMES.get(found[1]) or emojize(name, language="alias")
    return found[0] if character == name else character.removesuffix("\ufe0f" * bool(tone)) + tone


def _picture(found: re.Match[str]) -> str:
    given = _attributes(found[0])
    return f"![{_label(given.get('alt', ''))}]({_address(given.get('src', ''))})"


def _link(target: str, label: str) -> str:
    return f"[{' '.join(label.split()) or target}]({_address(target)})" if target.strip() else label


def _list(found: re.Match[str]) -> str:
    bullet = "1. " if found[1].lower() == "ol" or found[2] else "- "
    items = re.split(r"\[\*\]|\[li\]", re.sub(r"\[/(?:li|\*)\]", "", found[3]), flags=FLAGS)
    return (
        "\n\n"
        + "\n".join(bullet + each.strip().replace("\n", "\n   ") for each in items if each.strip())
        + "\n\n"
    )


def _html(found: re.Match[str]) -> str:
    return f"\n\n{markdownify(nh3.clean(found[0]), escape_asterisks=False, escape_underscores=False).strip()}\n\n"


def _date(found: re.Match[str]) -> str:
    given = _attributes(found[0])
    return " ".join(
        given[part] for part in ("date", "from", "to", "time", "timezone") if part in given
    )


REWRITES: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(pattern, FLAGS), replacement)
    for pattern, replacement in (
        (
            r"\[img(?:[= ][^\]\n]{0,100})?\]\s*([^\s\[]{1,2000})\s*\[/img\]",
            lambda m: f"![]({_address(m[1])})",
        ),
        (r"<img\b[^<>]{0,3000}>", _picture),
        (r"\[url=([^\]\n]{1,2000})\](.{0,3000}?)\[/url\]", lambda m: _link(m[1], m[2])),
        (r"\[(url|email|video|youtube)(?:=\w{0,20})?\]\s*([^\s\[]{1,2000})\s*\[/\1\]", r" \2 "),
        (
            r"<a\b([^<>]{0,3000})>(.{0,3000}?)</a>",
            lambda m: _link(_attributes(m[1]).get("href", ""), m[2]),
        ),
        (
            r"<iframe\b([^<>]{0,3000})>\s*(?:</iframe>)?",
            lambda m: f"\n{_attributes(m[1]).get('src', '')}\n",
        ),
        (r"<(table|ul|ol)\b[^<>]{0,200}>.{0,50000}?</\1>", _html),
        (
            r"\[(list|ul|ol)(=[^\]\n]{0,10})?\]((?:(?!\[(?:list|ul|ol)[\]=]).){0,20000}?)\[/\1\]",
            _list,
        ),
        (r"\[(list|ul|ol)(=[^\]\n]{0,10})?\](.{0,20000}?)\[/\1\]", _list),
        (
            r"<h([1-6])\b[^<>]{0,200}>(.{0,500}?)</h\1>",
            lambda m: f"\n\n{'#' * int(m[1])} {' '.join(m[2].split())}\n\n",
        ),
        (r"\[date(?:-range)?[= ][^\]\n]{0,300}\]", _date),
        (r"<br ?/?>\n?", "\n"),
        (r"<hr ?/?>|\[hr\](?:\[/hr\])?", "\n\n---\n\n"),
        (r"</?(?:p|div|aside)(?: [^<>]{0,300})?>", "\n\n"),
        (WITHOUT_MEANING, ""),
        (DECORATED.pattern, _undecorated),
        (STYLED.pattern, _styled),
    )
]


@dataclass
class Block:
    name: str = ""
    options: str = ""
    opening: str = ""
    parts: list["Block | str"] = field(default_factory=list)


def _blocks(text: str) -> Block:
    """A tag that is never closed stays text, as it did there."""
    stack, position = [Block()], 0
    for tag in BLOCK.finditer(text):
        name = (tag["name"] or tag["html_name"]).lower()
        stack[-1].parts.append(text[position : tag.start()])
        position = tag.end()
        if not (tag["closes"] or tag["html_closes"]) and len(stack) < MAX_DEPTH:
            stack.append(Block(name, (tag["options"] or "").strip('= "“”'), tag[0]))
        elif (tag["closes"] or tag["html_closes"]) and stack[-1].name == name:
            closed = stack.pop()
            stack[-1].parts.append(closed)
        else:
            stack[-1].parts.append(tag[0])
    stack[-1].parts.append(text[position:])
    while len(stack) > 1:
        unclosed = stack.pop()
        stack[-1].parts += [unclosed.opening, *unclosed.parts]
    return stack[0]


def _with_line_breaks(text: str) -> str:
    """Discourse breaks the line wherever the writer did."""
    lines = text.split("\n")
    for number, (line, following) in enumerate(pairwise(lines[:])):
        if not (
            ENDS_A_BLOCK.match(line)
            or STARTS_A_BLOCK.match(following)
            or " | " in line
            or line.endswith("\\")
        ):
            lines[number] = line.rstrip() + "  "
    return "\n".join(lines)


class Converter:
    def __init__(
        self, locate: Locate, title_at: Callable[[str], str], poll: Callable[[str], str | None]
    ) -> None:
        """`poll` gives what stands in the place of the poll of that name, or None to keep its answers as typed."""
        self.locate, self.title_at, self.poll = locate, title_at, poll
        self.code: list[str] = []

    def convert(self, raw: str) -> str:
        try:
            text = CODE.sub(self._set_aside, raw.replace("\r\n", "\n").replace(MARK, ""))
            return self._render(_blocks(text)).strip("\n")
        except (RecursionError, IndexError):  # nested hundreds deep, or with a mark of ours in it
            return raw

    def _set_aside(self, found: re.Match[str]) -> str:
        if found["indented"] and LIST_ITEM.search(
            found.string, max(found.start() - 500, 0), found.start()
        ):
            return found[0]  # it goes on with that item
        as_html = found["pre"] if found["html"] is None else found["html"]
        code = (
            found["bbcode"]
            if as_html is None
            else unescape(re.sub(r"</?code\b[^<>]*>", "", as_html))
        )
        if code is None:
            self.code.append(found[0] + "\n```" * bool(found["unclosed"]))
        else:
            ticks = "`" * (max(map(len, re.findall("`+", code)), default=0) + 1)
            is_alone = (
                found.string[max(found.start() - 1, 0) : found.start()] in ("", "\n")
                and found["html"] is None
            )
            if "\n" in code or is_alone or found["pre"] is not None:
                fence, lines = ticks.ljust(3, "`"), code.strip("\n")
                self.code.append(f"\n\n{fence}{found['language'] or ''}\n{lines}\n{fence}\n\n")
            else:
                self.code.append(
                    f"{ticks} {code} {ticks}" if "`" in code else f"`{code}`" * bool(code)
                )
        # A block of code needs no line break around it.
        is_block = "\n" in self.code[-1] and not found["span"]
        return f"{MARK}{len(self.code) - 1}{MARK}" + "\n" * (
            is_block and not found["indented"] and code is None
        )

    def _target(self, found: re.Match[str]) -> str:
        mark, label, address, title = found.groups()
        label = (
            LINK_TARGET.sub(self._target, label)
            if "](" in label
            else label.partition("|")[0]
            if mark or address.startswith("upload:")
            else label
        )
        if located := self.locate(address):
            address, mark = located[0], mark if located[1] else ""
        if address.startswith("upload:"):  # its file is gone
            return label
        return f"{mark}[{label or ('' if mark else address)}]({address}{title})"

    def _bare(self, found: re.Match[str]) -> str:
        """On a line of its own, a link showed its picture or its topic's title."""
        text, address = found.string, found[0]
        is_alone = text[max(found.start() - 1, 0) : found.start()] in ("", "\n") and text[
            found.end() : found.end() + 1
        ] in ("", "\n")
        path, is_picture = self.locate(address) or (address, bool(PICTURE_ADDRESS.search(address)))
        if is_picture and is_alone:
            return f"![]({_address(path)})"
        return (
            address
            if path == address
            else f"[{_label((is_alone and self.title_at(path)) or address)}]({path})"
        )

    def _prose(self, text: str) -> str:
        if "[" in text or "<" in text:
            for pattern, replacement in REWRITES:
                text = pattern.sub(replacement, text)
            text = LINK_TARGET.sub(self._target, text)
            text = REFERENCE.sub(
                lambda found: found[1] + (self.locate(found[2]) or [found[2]])[0], text
            )
        if "://" in text:
            text = BARE_LINK.sub(self._bare, text)
        text = re.sub(r"\n{3,}", "\n\n", _with_line_breaks(EMOJI.sub(_emoji, text)))
        return SET_ASIDE.sub(lambda found: self.code[int(found[1])], text)

    def _pieces(self, block: Block) -> Iterator[str]:
        prose = ""
        for part in block.parts:
            if isinstance(part, str):
                prose += part
            else:
                yield from (self._prose(prose), self._render(part))
                prose = ""
        yield self._prose(prose)

    def _render(self, block: Block) -> str:
        title = block.options
        first = block.parts[0] if block.name == "details" else None
        if isinstance(first, str) and (
            summary := re.search(r"<summary>(.{0,500}?)</summary>", first, FLAGS)
        ):
            title, block.parts[0] = summary[1], first.replace(summary[0], "")
        pieces = (
            piece.strip("\n") if piece.lstrip("\n").startswith(("    ", "\t")) else piece.strip()
            for piece in self._pieces(block)
        )
        inner = "\n\n".join(filter(None, pieces))
        if block.name == "poll":
            in_its_place = self.poll(_attributes(block.opening).get("name", "poll"))
            return inner if in_its_place is None else in_its_place
        if block.name in ("details", "spoiler"):
            fence = ":" * max([3, *(len(each) + 1 for each in re.findall(r"(?m)^:{3,}", inner))])
            return (
                f"{fence} spoiler {' '.join(SET_ASIDE.sub('', title).split())}".rstrip()
                + f"\n{inner}\n{fence}"
            )
        if block.name in ("quote", "blockquote"):
            return re.sub(
                r"(?m)^(?=(.?))",
                lambda line: "> " if line[1] else ">",
                self._said_by(title) + inner,
            )
        return inner

    def _said_by(self, options: str) -> str:
        name = options.partition(",")[0].strip('" ')
        place = dict(re.findall(r"(post|topic): ?(\d+)", options))
        if not name or ":" in name:
            return ""
        label = _label(SET_ASIDE.sub("", name))
        return (
            f"**[{label}](/t/{place['topic']}/{place['post']}):**\n\n"
            if len(place) == 2
            else f"**{label}:**\n\n"
        )


def summary_of(html: str) -> str:
    return " ".join(unescape(nh3.clean(html, tags=set())).split())
