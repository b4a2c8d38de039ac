"""A tiny site that uses every feature. alice wrote whatever has an author."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

from django.conf import settings
from PIL import Image

from accounts.models import Role
from notifications.mail_drafts.models import MailDraft
from notifications.replies.answering import Target
from yolonews.core import clock

from . import polls
from .articles import Draft
from .boards import say
from .people import Person

IMAGE = "https://example.org/tide.png"
ACCOUNTS = {
    "alice": {"karma": 100, "email": "alice@example.org"},
    "bob": {},
    "carol": {"karma": 100},
    "dave": {},
    "erin": {"role": Role.EDITOR},
    "mona": {"role": Role.MODERATOR},
    "ada": {"role": Role.ADMIN},
}


def picture(size=(8, 8), colour="teal", kind="PNG", **options):
    Image.new("RGB", size, colour).save(content := BytesIO(), kind, **options)
    return content.getvalue()


def logo():
    return b64encode(picture()).decode()


class Village:
    def __init__(self):
        self.people = {name: Person.join(name, **account) for name, account in ACCOUNTS.items()}
        self.ids = {"site_url": settings.SITE_URL}
        alice, _, carol, dave, _, mona, ada = self.people.values()
        self._discuss(alice, carol)
        self._write(alice, mona, ada)
        self._moderate(alice, carol, dave, mona)
        self._decorate(alice, ada)
        self._reach(alice, carol, ada)
        self._divide(alice, carol, dave, mona, ada)
        self._federate(alice, ada)

    def _federate(self, alice, ada):
        ada.api("PATCH", "site/", {"federation": "listed", "remote_votes": True})
        ada.api("PUT", "moderation/hosts/far.example/", {"policy": "allow"})
        ada.api("PATCH", "sections/cabin/", {"federated": False})
        alice.api("PATCH", "me/federation/", {"shares_votes": False})

    def _divide(self, alice, carol, dave, mona, ada):
        ada.api("POST", "sections/", {"name": "pier", "title": "Pier", "rules": "No diving."})
        ada.api(
            "POST",
            "sections/",
            {"name": "cabin", "title": "Cabin", "visibility": "private", "listed": True},
        )
        ada.api("PUT", "sections/pier/moderators/carol/")
        ada.api("PUT", "sections/cabin/members/alice/")
        ada.api("PUT", "moderation/sections/pier/bars/dave/", {"days": 3, "reason": "Dived."})
        carol.api("PUT", "sections/cabin/request/")
        alice.api("PUT", "sections/pier/mute/")
        carol.comment(carol.submit("Planks", section="pier"))
        alice.comment(alice.submit("Berths", url="https://example.org/berths", section="cabin"))
        later = clock.as_datetime(clock.now() + 300 * clock.DAY)
        carol.submit("Next season", publish_at=later)
        weekly = {"title": "Week {week}", "repeat": "weekly", "starts_at": later}
        self.ids["schedule"] = mona.api("POST", "site/schedules/", weekly)["id"]

    def _reach(self, alice, carol, ada):
        hello = {"to": "alice", "subject": "Tea", "text": "At five?"}
        self.ids["conversation"] = carol.api("POST", "conversations/", hello)["id"]
        self.ids["case"] = alice.ids("conversations/")[-1]
        self.ids["notification"] = alice.ids("me/notifications/")[0]
        target = Target(alice.user, "p", self.ids["post"])
        self.ids["mail_draft"] = MailDraft.objects.keep(target, "0" * 16, "Yes.", "Yes.\n\n> No?")
        alice.api("PATCH", "me/preferences/", {"digest": "weekly"})
        hook = {"url": "https://example.org/hook", "events": ["post.created"], "tags": ["sand"]}
        self.ids["webhook"] = ada.api("POST", "site/webhooks/", hook)["id"]

    def _discuss(self, alice, carol):
        carol.api("PUT", "users/alice/follow/")
        post = alice.submit("Tide tables", url="https://example.org/tides", tags=["sea"])
        diary = alice.submit("A wet walk", text=f"With @carol. ![The tide]({IMAGE})")
        comment = alice.comment(post, "High water at *noon*.")
        carol.comment(post, "Thank you.", comment)
        carol.vote(post)
        carol.vote(comment)
        carol.vote(diary, -1)
        carol.api("PUT", f"posts/{post['id']}/read/")
        carol.api("PUT", "me/mutes/domain/muted.example/")
        carol.api("PUT", f"comments/{comment['id']}/saved/")
        carol.api("PUT", f"posts/{diary['id']}/hidden/")
        carol.results("feed/")
        self.ids |= {"post": post["id"], "diary": diary["id"], "comment": comment["id"]}
        self.ids["message"] = say(alice, "Good morning")["id"]

    def _write(self, alice, mona, ada):
        draft, candidate, news = (Draft(alice, title) for title in ("Ebb", "Flow", "Spring tide"))
        for name, article in (("draft", draft), ("candidate", candidate), ("news", news)):
            self.ids[name] = article.id
            article.add_link()
            self.ids[f"{name}_link"] = article.read()["links"][0]["id"]
        draft.edit(alice)
        candidate.submit()
        candidate.vote(mona)
        news.publish(ada)
        poll, proposal = polls.propose(alice), polls.propose(alice, "Tea?", ("Yes", "No"))
        polls.accept(mona, poll)
        polls.answer(self.people["carol"], poll)
        self.ids |= {"poll": poll["id"], "proposal": proposal["id"]}
        self.ids["answer"] = poll["answers"][0]["id"]

    def _moderate(self, alice, carol, dave, mona):
        self.ids["removed"] = alice.submit("Too rude")["id"]
        why = {"reason": "Rude."}
        mona.api("POST", f"moderation/posts/{self.ids['removed']}/remove/", why)
        mona.api("PUT", f"moderation/posts/{self.ids['news']}/headline/", why)
        mona.api("PUT", "moderation/users/dave/block/", why | {"days": 3})
        mona.api("POST", "moderation/users/dave/notes/", {"text": "Warned twice."})
        mona.api("PUT", "moderation/domains/spam.example/", why)
        carol.api("POST", "reports/", why | {"kind": "comment", "id": self.ids["comment"]})

    def _decorate(self, alice, ada):
        ada.api("PATCH", "site/", {"name": "Harbour", "about": "By the sea.", "css": "p{top:0}"})
        ada.api("PUT", "site/logo/", {"logo": logo()})
        ada.api("PUT", "boards/regatta/")
        self.ids["redirect"] = ada.api(
            "POST", "site/redirects/", {"path": "/sea", "to": "/tags/sea"}
        )["id"]
        self.ids["banner"] = ada.api("POST", "site/banners/", {"text": "Ahoy"})["id"]
        alice.api("PATCH", "me/appearance/", {"theme": "dark", "css": "p{top:0}"})
        self.ids["invitation"] = alice.api("POST", "me/invitations/")["id"]
        ada.api("PUT", "site/pages/imprint/", {"title": "Harbour", "text": "At the pier."})
        self.ids["upload"] = alice.upload(picture())["name"]
        self.ids["feed"] = alice.api("PUT", "me/feed-address/")["rss_url"].split("/")[-2]


def rewinder(redis):
    """Gives a function that puts the site back as it is now."""
    saved = [(key, redis.pttl(key), redis.dump(key)) for key in redis.scan_iter(count=10_000)]
    arguments = [part for key, ttl, value in saved for part in (key, max(ttl, 0), value)]
    script = """redis.call('FLUSHALL')
        for i = 1, #ARGV, 3 do redis.call('RESTORE', ARGV[i], ARGV[i + 1], ARGV[i + 2]) end"""
    files = {path: path.read_bytes() for path in Path(settings.UPLOAD_DIR).glob("*/*")}

    def rewind():
        Path(settings.DATA_DIR, "erasures.json").unlink(missing_ok=True)
        redis.eval(script, 0, *arguments)
        for path, content in files.items():
            path.write_bytes(content)

    return rewind
