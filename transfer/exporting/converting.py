"""From hashes as they are stored to records. What has no field of its own goes into `extra`."""

from typing import Any

from posts.sections.models import MIRROR, Section
from yolonews.core import clock
from yolonews.core.store.manager import Record as Hash

from .. import records

# An import works these out again.
DERIVED = frozenset(
    "id author canonical domain baseScore rank upvotes downvotes commentCount commentedTime version "  # noqa: SIM905
    "threadVersion depth merged mergedInto mergedLinks mergedComments inherited lastTime withStaff "
    "sealedParts reach sections moderates".split()
)
# A new field is private until it is listed here.
PUBLIC_OF_A_MEMBER = frozenset(
    "id username createdTime about mentions karma role status avatar bot formerNames".split()  # noqa: SIM905
)
PUBLIC_OF_WHAT_IS_GONE = frozenset(
    "id kind state section postId parentId createdTime publishedTime deleted removed threadRemoved "  # noqa: SIM905
    "removalReason removalEntry shortId".split()
)
PUBLIC_OF_AN_ITEM = PUBLIC_OF_WHAT_IS_GONE | frozenset(
    "userId title slug url text mentions tags language score editedTime firstKind credited creditedNames "  # noqa: SIM905
    "byAuthor locked official bot pinned pinLabel slowSeconds corrections".split()
)


def only(stored: Hash, fields: frozenset[str]) -> Hash:
    return {name: value for name, value in stored.items() if name in fields}


def _rest(stored: Hash) -> dict[str, str]:
    return {name: value for name, value in stored.items() if name not in DERIVED}


def _number(text: str | None) -> int | None:
    return int(text) if text else None


def _flag(stored: Hash, name: str) -> bool:
    return bool(stored.pop(name, "") == "1")


def member(stored: Hash) -> records.Member:
    """Like the others here, it empties `stored` of what it uses."""
    take, status = stored.pop, stored.pop("status", "")
    ends, reason = float(take("banEnds", 0)), take("banReason", "")
    ban = (
        records.Ban(reason, None if ends == float("inf") else ends) if ends > clock.now() else None
    )
    return records.Member(
        int(stored["id"]),
        take("username"),
        float(take("createdTime")),
        email_confirmed=bool(take("emailConfirmed", "")) or not stored.get("email"),
        email=take("email", ""),
        password=take("password", ""),
        totp_secret=take("totp", ""),
        about=take("about", ""),
        karma=int(take("karma")),
        role=take("role"),
        invited_by=_number(take("invitedBy", None)),
        closed=status == "closed",
        locked=status == "imported",
        may_invite=not take("noInvites", ""),
        ban=ban,
        former_names=take("formerNames", "").split(),
        mail=take("mail").split() if "mail" in stored else None,
        feed_token=take("formerFeedToken", ""),
        extra=_rest(stored),
    )


def _item(stored: Hash, time: str, votes: list[records.Vote]) -> dict[str, Any]:
    take = stored.pop
    return {
        "id": int(stored["id"]),
        "author": _number(take("userId", None)),
        "time": float(time),
        "edited": float(take("editedTime", 0)) or None,
        "text": take("text", ""),
        "score": int(take("score", 0)),
        "votes": votes,
        "deleted": _flag(stored, "deleted"),
        "removed": _flag(stored, "removed"),
        "short_id": take("shortId", ""),
    }


def post(stored: Hash, votes: list[records.Vote]) -> records.Post:
    take = stored.pop
    if stored["state"] == "published":
        del stored["state"]
    time = (
        (stored["publishedTime"] if "state" in stored else take("publishedTime"))
        if "publishedTime" in stored
        else stored["createdTime"]
    )
    return records.Post(
        **_item(stored, time, votes),
        title=take("title", ""),
        url=take("url", ""),
        tags=take("tags", "").split(),
        language=take("language", ""),
        kind=take("kind"),
        comments_hidden=_flag(stored, "threadRemoved"),
        section=_number(take("section", None)),
        extra=_rest(stored),
    )


def comment(stored: Hash, votes: list[records.Vote]) -> records.Comment:
    if stored.get("state") == "published":
        del stored["state"]
    return records.Comment(
        **_item(stored, stored.pop("createdTime"), votes),
        post=int(stored.pop("postId")),
        parent=_number(stored.pop("parentId", None)),
        extra=_rest(stored),
    )


def conversation(stored: Hash) -> records.Conversation:
    return records.Conversation(
        int(stored["id"]),
        list(map(int, stored.pop("members").split())),
        stored.pop("subject"),
        float(stored["lastTime"]),
        _flag(stored, "closed"),
        _number(stored.pop("hiddenFrom", None)),
        _rest(stored),
        with_staff="withStaff" in stored,
    )


def message(stored: Hash) -> records.Message:
    return records.Message(
        int(stored["id"]),
        int(stored.pop("conversationId")),
        int(stored.pop("userId")),
        float(stored.pop("createdTime")),
        stored.pop("text", ""),
        as_staff=_flag(stored, "asStaff"),
        deleted=_flag(stored, "deleted"),
        removed=_flag(stored, "removed"),
        hidden_from=_number(stored.pop("hiddenFrom", None)),
        extra=_rest(stored),
    )


def settings_of(section: Section, public: bool) -> Hash:
    """Those that a section's record has no field for."""
    switches = {"local": not section.federated, "remote_votes": section.remote_votes}
    texts = {name: getattr(section, name) for name in ("from_tag", *(() if public else MIRROR))}
    return {name: "1" for name, is_on in switches.items() if is_on} | {
        n: t for n, t in texts.items() if t
    }
