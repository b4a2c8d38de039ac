"""HTML that is rendered once, with slots for what differs from one reader, or one item, to the next."""

import secrets
from collections.abc import Mapping

from markupsafe import Markup

from ..http.lean_jinja import escape

# Bytes are HTML already. Anything else is escaped, as in a template.
Part = bytes | list[bytes] | str | int

# Nobody can type it, since it never leaves the process. It passes for a name in a path.
MARK = secrets.token_hex(8)


def slot(name: str) -> Markup:
    return Markup(f"{MARK}{name}{MARK}")


class Slots:
    """Stands in for an object while a frame is rendered: each attribute is the slot of that name."""

    def __getattr__(self, name: str) -> Markup:
        return slot(name)


class Frame:
    def __init__(self, html: str) -> None:
        first, *rest = str(html).split(MARK)
        self._first = first.encode()
        self._rest = list(zip(rest[::2], map(str.encode, rest[1::2]), strict=True))

    def filled(self, parts: Mapping[str, Part]) -> bytes:
        pieces = [self._first]
        for name, following in self._rest:
            if isinstance(part := parts[name], bytes):
                pieces += part, following
            elif isinstance(part, list):  # a long thread is copied only once
                pieces += part
                pieces.append(following)
            else:
                pieces += escape(part).encode(), following
        return b"".join(pieces)
