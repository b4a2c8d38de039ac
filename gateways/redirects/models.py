"""Old addresses, from an import or from an admin. They come before this site's own routes."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar
from urllib.parse import quote, unquote, urlsplit

import orjson
from django.urls import is_valid_path
from django.utils.translation import gettext as _

from accounts.models import Role, User
from notifications.conversations.models import Conversation
from posts.comments.models import Comment
from posts.images.models import Image
from posts.models import Post
from posts.sections.models import Section
from yolonews.core.caching import Cache, Topic
from yolonews.core.errors import NotFound
from yolonews.core.http import local_path
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import Manager, digest
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import Unacceptable, Validation, clean_line

from . import keys

FIND = Script("gateways/redirects/find")
SET = Script("gateways/redirects/set", changes=[Topic.SITE])
MAX_REDIRECTS = 5000
MAX_LENGTH = 500
WILDCARD = re.compile(r"\*|<number>")
# Or an admin could lock everyone out.
NEEDED = re.compile(r"/(api|static|live|login|logout|moderation|settings|healthz|setup)?($|[/?])")


def as_stored(path: str) -> str:
    return unquote(path).lower().rstrip("/")


def clean_old_path(text: str) -> str:
    """People paste the whole address."""
    typed = clean_line(text, _("address"), MAX_LENGTH)
    path = as_stored("/" + re.sub(r"^\w+://[^/?]*", "", typed).lstrip("/"))
    if not path or NEEDED.match(path):
        raise Unacceptable(_("The site needs that address itself."))
    if any(len(WILDCARD.findall(part)) > 1 for part in path.split("/")):
        raise Unacceptable(_("Each part between slashes can have only one wildcard."))
    return path


def clean_target(text: str) -> str:
    if not (path := local_path(clean_line(text, _("address"), MAX_LENGTH), "")):
        raise Unacceptable(_("Give a path of this site, such as /posts/7."))
    return path


@dataclass(frozen=True)
class Redirect:
    objects: ClassVar[RedirectManager]

    path: str
    to: str = ""
    same_as: str = ""
    feed: bool = False

    @property
    def id(self) -> str:
        return digest(self.path)[:12]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        # Beside a number, `*` is none, so that `/t/*/<number>` doesn't take a topic's number for its slug.
        anything = r"(?![0-9]+/)([^/]+)" if "<number>" in self.path else "([^/]+)"
        return re.compile(
            re.escape(self.path).replace("<number>", "([0-9]+)").replace(r"\*", anything)
        )

    def filled(self, match: re.Match[str]) -> Redirect:
        def with_parts(target: str) -> str:
            parts = {str(number): quote(part, "@") for number, part in enumerate(match.groups(), 1)}
            return re.sub(r"\$([1-9])", lambda found: parts.get(found[1], ""), target)

        return Redirect(self.path, with_parts(self.to), with_parts(self.same_as), self.feed)


def _path_of(target: str, viewer: User | None, feed: bool) -> str | None:
    """None for what they may not see, as for what never was."""
    kind, name = target.split()
    with suppress(NotFound):
        match kind:
            case "post":
                post = Post.objects.get(int(name), viewer)
                return path_to("thread_feed", post.id, "rss") if feed else post.path
            case "comment":
                return path_to("comment_in_thread", Comment.objects.get(int(name), viewer).id)
            case "user" if (user := User.objects.get(int(name))).status != "closed":
                return path_to("user_feed", user.username, "rss") if feed else user.path
            case "section" if (
                section := Section.objects.directory().get(name)
            ) and section.is_known_to(viewer):
                return path_to("section_feed", section.name, "rss") if feed else section.path
            case "conversation" if viewer:
                return Conversation.objects.get(int(name), viewer).path
            case "upload":
                return Image.objects.get(path_to("upload", name), viewer).path
    return None


_patterns: Cache[list[Redirect]] = Cache(megabytes=2)


class RedirectManager(Manager[Redirect]):
    noun = "redirect"

    def _all(self) -> list[Redirect]:
        stored = self.redis.hgetall(keys.redirects())
        return [Redirect(path, **orjson.loads(target)) for path, target in sorted(stored.items())]

    def of(self, admin: User) -> list[Redirect]:
        admin.require(Role.ADMIN)
        return sorted(self._all(), key=lambda each: bool(each.same_as))

    def add(self, admin: User, path: str, to: str) -> Redirect:
        admin.require(Role.ADMIN)
        with Validation() as check:
            made = Redirect(check("path", clean_old_path, path), check("to", clean_target, to))
            if made.path and made.to:
                check("to", self._refuse_dead_end, made)
        SET(
            actor=admin.id,
            path=made.path,
            target=orjson.dumps({"to": made.to}).decode(),
            limit=MAX_REDIRECTS,
        )
        return made

    def _refuse_dead_end(self, made: Redirect) -> None:
        target = as_stored(re.sub(r"\$[1-9]", "1", made.to))
        parts = len(WILDCARD.findall(made.path))
        is_page = is_valid_path(unquote(urlsplit(re.sub(r"\$[1-9]", "1", made.to)).path))
        if not is_page or any(int(number) > parts for number in re.findall(r"\$([1-9])", made.to)):
            raise Unacceptable(_("There is nothing at this address."))
        if any(
            each.to
            and (each.pattern.fullmatch(target) or each.pattern.fullmatch(target.partition("?")[0]))
            for each in (made, *self._all())
        ):
            raise Unacceptable(_("That address is redirected itself. Give the one where it ends."))

    def remove(self, admin: User, redirect_id: str) -> None:
        found = self.found(next((each for each in self.of(admin) if each.id == redirect_id), None))
        SET(actor=admin.id, path=found.path)

    def _with_wildcards(self, version: str) -> list[Redirect]:
        """The most exact come first."""
        if (found := _patterns.get("all", version)) is None:
            found = [each for each in self._all() if WILDCARD.search(each.path)]
            found.sort(key=lambda each: (each.path.count("*"), -len(each.path)))
            _patterns.put("all", found, 0, version)
        return found

    def _exactly(self, path: str, viewer: User | None) -> str | None:
        found = FIND(path=as_stored(path)) or {}
        if "redirect" in found and not WILDCARD.search(path):
            redirect = Redirect(path, **orjson.loads(found["redirect"]))
            return redirect.to or self._same_as(redirect, viewer)
        return _path_of(found["target"], viewer, False) if "target" in found else None

    def _same_as(self, redirect: Redirect, viewer: User | None) -> str | None:
        target = (FIND(path=as_stored(redirect.same_as)) or {}).get("target")
        return target and _path_of(target, viewer, redirect.feed)

    def target_of(
        self, path: str, query: str, viewer: User | None, site_version: str
    ) -> str | None:
        if len(path) > MAX_LENGTH or NEEDED.match(path):
            return None
        addresses = [as_stored(f"{path}?{query[:MAX_LENGTH]}"), as_stored(path)][not query :]
        is_old = False
        for address in addresses:
            if found := self._exactly(address, viewer):
                return found
            for redirect in self._with_wildcards(site_version):
                if ("?" in redirect.path) == ("?" in address) and (
                    match := redirect.pattern.fullmatch(address)
                ):
                    filled, is_old = redirect.filled(match), True
                    if found := filled.to or self._same_as(filled, viewer):
                        return local_path(found, "") or None
        if is_old:  # or a route of the same shape would take it for something else
            raise NotFound(_("There is nothing at this address."))
        return None


Redirect.objects = RedirectManager()
