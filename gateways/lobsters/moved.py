"""Lobsters' other pages, and what stands for each here."""

import re
from collections.abc import Callable
from functools import partial

from yolonews.core.http.paths import path_to

PAGED = r"(?:/page/\d+)?"


def _to(route: str) -> Callable[..., str]:
    return partial(path_to, route)


TARGETS: dict[str, Callable[..., str]] = {
    r"comments/page/\d+": _to("comments"),
    r"comments/([a-z0-9]{6})": _to("lobsters_comment"),
    r"s/\w+/[^/]+/comments/(\w+)": _to("lobsters_comment"),
    r"stories/new": _to("submit"),
    r"stories/(\w+)": _to("lobsters_story"),
    r"top/rss": lambda: "/top.rss",
    r"top/(\w+)/rss": lambda length: f"/top/{length}.rss",
    r"threads/([\w-]+)": _to("user_comments"),
    rf"newest/([\w-]+){PAGED}": lambda name: f"/~{name}",
    rf"threads|replies(?:/(?:comments|stories|unread))?{PAGED}|inbox/(?:all|unread){PAGED}": _to(
        "inbox"
    ),
    rf"upvoted/comments{PAGED}": _to("saved_comments"),
    r"messages/\w+|mod_mails(?:/\w+)?": _to("conversations"),
    r"search/([^/]+)": lambda words: path_to("search", q=words),
    rf"moderations{PAGED}": _to("moderation_log"),
    r"u|users|moderators|hats|privacy": _to("about"),
    r"chat": _to("public_board"),
    r"filters": _to("mutes"),
    r"login/forgot_password|login/set_new_password": _to("forgot_password"),
    r"signup/invite|invitations/\w+": _to("signup"),
    r"settings/2fa": _to("two_factor"),
    r"avatars/([\w-]+)-\d+\.png": _to("avatar"),
    r"story_image/\w+\.png": _to("site_card"),
}
# For one route that takes them all. Its only group is the whole path.
ANY = "(?P<path>{})".format("|".join(re.sub(r"\((?!\?)", "(?:", pattern) for pattern in TARGETS))


def target_of(path: str) -> str:
    matches = ((re.fullmatch(pattern, path), target) for pattern, target in TARGETS.items())
    return next(target(*match.groups()) for match, target in matches if match)
