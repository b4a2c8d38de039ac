"""A site with a post and a comment in each state, and every way to look at them.

Each item's words have a mark that nothing else has, so any answer tells which items it shows.
"""

import re
from collections import defaultdict
from html import unescape
from types import SimpleNamespace
from zipfile import ZipFile

import orjson

from tests.support.articles import Draft
from tests.support.fediverse import Remote, ours
from tests.support.people import Person
from tests.support.push import Device
from tests.support.village import Village
from tests.test_permissions import rows
from yolonews.core import clock, keys, store
from yolonews.core.background import events

from .states import EVERYONE, STATES, State, nothing

MARK = re.compile(r"mark\d+z")
NEXT_PAGE = re.compile(r'(?:"next":|rel="next" href=)"([^"]+)"')
PUBLIC = State(nothing, None, EVERYONE)
POST_IDS = re.compile(r"\{(?:post|diary|news|draft|candidate|removed|poll|proposal)\}")
SECTIONS = {"vault": "private", "left": "private", "lounge": "members", "closing": "public"}
# Besides one for each route: the same routes, asked in another way.
MORE_PATHS = [
    "/search?q=tide&in=comments",
    "/search/rss?q=tide&in=comments",
    "/search?thread={post}",
    *(
        path.replace("@", name)
        for name in SECTIONS
        for path in (
            "/in/@",
            "/in/@/active",
            "/in/@/latest/rss",
            "/api/sections/@/posts/?sort=best",
            "/search?q=tide&section=@",
            "/search?q=tide&in=comments&section=@",
        )
    ),
    *(f"/ap/sections/{number}/outbox" for number in range(3, 7)),
    "/s/{post}.json",
    "/c/{comment}.json",
    "/v0/item/{comment}.json",
    "/~alice/stories.json",
    "/~alice/threads.rss",
    "/users/commenter/comments",
    "/api/users/commenter/comments/",
    "/report/post/{post}",
    "/report/comment/{comment}",
    "/moderation/comments/{comment}",
    "/api/link/discussions/?url=https://example.org/{post_mark}",
]


class World:
    def __init__(self, origin, peer, inbox, call):
        self.peer = peer
        village = Village()
        self.ids, self.origin, self.inbox, self.call = village.ids, origin, inbox, call
        self.author, _, self.warden, _, _, self.moderator, self.staff = village.people.values()
        self.reporter = Person.join("reporter")
        self.commenter = Person.join("commenter")
        self.reader = Person.join("reader", email="reader@example.org", confirmed=True)
        self.viewers = {"visitor": Person()} | {
            name: getattr(self, name) for name in sorted(EVERYONE - {"visitor"})
        }
        self._listen()
        self._divide()
        self.items = []
        self.control = {"post": self._post("public", PUBLIC)}
        self.control["comment"] = self.items[-1]
        for name, state in STATES.items():
            self._post(name, state)
            if "comment" in state.kinds:
                self._comment(name, state, self.control["post"], self._writer(name))

    def _listen(self):
        self.staff.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
        self.reader.api("PUT", "users/alice/follow/")
        self.reader.results("feed/")
        self.ids["feed"] = self.reader.api("PUT", "me/feed-address/")["rss_url"].split("/")[-2]
        self.device = Device(self.origin.serve("/push", status=201))
        self.reader.api("POST", "me/push-subscriptions/", self.device.subscription)
        hook = {"url": self.origin.serve("/hook"), "events": ["post.created", "comment.created"]}
        self.staff.api("POST", "site/webhooks/", hook)
        self.staff.api("PATCH", "site/", {"federation": "open"})
        self.follower = Remote(self.peer, "follower")
        for followed in (
            ours("section", 0),
            ours("user", self.author.id),
            ours("user", self.commenter.id),
        ):
            self.follower.send("Follow", followed)

    def _divide(self):
        for name, visibility in SECTIONS.items():
            self.staff.api(
                "POST", "sections/", {"name": name, "title": name, "visibility": visibility}
            )
            for member in ("alice", "commenter", *["reader"] * (name == "left")):
                self.staff.api("PUT", f"sections/{name}/members/{member}/")

    def _writer(self, name):
        return Person.join(f"leaver{len(self.items)}") if name == "erased" else self.author

    def _new(self, kind, name, state, author):
        mark = f"mark{len(self.items)}z"
        text = f"{mark} tide water @reader" + " casino" * (state.starts == "held")
        item = SimpleNamespace(kind=kind, name=f"{kind}, {name}", state=state, mark=mark, text=text)
        item.author, item.readers = author, state.readers
        self.items.append(item)
        return item

    def _post(self, name, state):
        item = self._new("post", name, state, author := self._writer(name))
        title = f"Tides {item.mark}"
        if state.starts == "draft":
            item.draft = Draft(author, title, item.text, tags=["sea"])
            item.id = item.draft.id
            return item
        url = f"https://example.org/{item.mark}"
        place = {"section": state.section}
        if state.starts == "scheduled":
            place["publish_at"] = clock.as_datetime(clock.now() + clock.DAY)
        item.id = author.submit(title, url=url, text=item.text, tags=["sea"], **place)["id"]
        if state.starts == "public":
            self.reader.vote(vars(item))
        if state.starts in ("public", "closed"):
            readers = state.thread_readers | {"commenter"}
            under = PUBLIC._replace(readers=readers, leave=nothing, starts=state.starts)
            comment = self._comment(f"under a post that is {name}", under, item, self.commenter)
            comment.post = item
        return item

    def _comment(self, name, state, post, author):
        item = self._new("comment", name, state, author)
        item.id = author.comment(vars(post), item.text)["id"]
        if state.starts == "public":
            self.reader.api("PUT", f"comments/{item.id}/saved/")
        return item

    def enter_states(self):
        for item in self.items:
            item.state.enter(self, item)

    def leave_states(self):
        """Gives the items that are public again, or for the first time."""
        back = [item for item in self.items if getattr(item, "post", item).state.leave]
        for item in back:
            item.state.leave(self, item)
            if item.kind == "post" and item.state.starts != "public":
                self._comment("public", PUBLIC, item, self.commenter)
        return back

    def _paths(self):
        """Each with its route, and the item that it asks for, if any."""
        routes = [path for method, path, *_ in rows() if method == "GET"] + MORE_PATHS
        ids = defaultdict(str, self.ids)
        for route in routes:
            kind = "comment" if "{comment}" in route else "post" * bool(POST_IDS.search(route))
            kind = kind or "post" * ("{post_mark}" in route)
            if not kind and "schema" not in route and "{image" not in route:
                yield route, route.format_map(ids)
            for item in self.items:
                if item.kind == kind:
                    path = POST_IDS.sub(str(item.id), route).replace("{comment}", str(item.id))
                    yield route, path.replace("{post_mark}", item.mark).format_map(ids)

    def _get(self, viewer, path):
        """With the pages that it leads on to."""
        response = viewer.browser.get(path)
        assert response.status_code < 500, path
        text = f"{response.get('Location')} {response.getvalue().decode(errors='replace')}"
        if following := NEXT_PAGE.search(text):
            text += self._get(viewer, unescape(following[1]))
        return text

    def look(self):
        """By mark, who is shown it where."""
        events.drain()
        seen = defaultdict(set)
        for route, path in self._paths():
            for name, viewer in self.viewers.items():
                for mark in set(MARK.findall(self._get(viewer, path))):
                    # A page may repeat what it was asked.
                    if mark not in path or "/api/" in path:
                        seen[mark].add((name, route))
        return seen

    def delivered(self, folder):
        """The same for what leaves the site by itself, and for the public export."""
        events.drain()
        requests = self.origin.requests
        self.call("export", folder / "public.zip", "--public")
        with ZipFile(folder / "public.zip") as archive:
            export = archive.read("community.jsonl").decode()
        (folder / "public.zip").unlink()
        texts = {
            ("reader", "mail"): [mail.get_body().get_content() for mail in self.inbox.collect()],
            ("reader", "push"): [self.device.read(r.body) for r in requests if r.path == "/push"],
            ("visitor", "webhook"): [orjson.loads(r.body) for r in requests if r.path == "/hook"],
            ("visitor", "federation"): self.peer.received(verify=False),
            ("visitor", "streams"): store.client().xrange(keys.push_log()),
            ("visitor", "public export"): export,
        }
        seen = defaultdict(set)
        for where, text in texts.items():
            for mark in MARK.findall(str(text)):
                seen[mark].add(where)
        return seen
