"""Keeps the Python names of earlier releases importable. Nothing in the project itself uses them.

`tests/test_releases.py` checks this against the frozen list of each release.
"""

import re
import sys
from collections import namedtuple
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from math import inf, log1p
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, NamedTuple


def _into(new: str, old: str, names: str) -> dict[str, str]:
    return {old + name: new + name for name in names.split()}


CORE = "yolonews.core."
HERE = f"{__name__}:"

# The old name, and the new one. Either is a `module`, or a `module:name`. Two more are by rule: each
# feature's `manager` is now part of its `models`, and each `...Shape` is a `...Serializer`.
ALIASES = {
    **_into(f"{CORE}store.", CORE, "manager scripts keyspace fsck schema snapshots health outages paging"),
    **_into(f"{CORE}http.", CORE, "middleware forms csrf throttles pictures fetching lean_jinja"),
    **_into(f"{CORE}text.", CORE, "validation links stylesheets markup markup.parser"),
    **_into(f"{CORE}background.", CORE, "events jobs push"),
    **_into(f"{CORE}text.formats:", f"{CORE}clock:", "ago as_text duration"),
    **_into(f"{CORE}store.lua:", f"{CORE}scripts:", "Compiled source_of"),
    **_into(f"{CORE}http.compression:", f"{CORE}delivery:", "TEXT_TYPES WORTH_COMPRESSING_FROM"),
    f"{CORE}api.shapes": f"{CORE}api.serializers",
    f"{CORE}delivery": f"{CORE}caching.pages",
    f"{CORE}delivery:deliver": f"{CORE}caching.pages:page_cache",
    f"{CORE}memo": f"{CORE}caching",
    f"{CORE}memo:Memo": f"{CORE}caching:Cache",
    f"{CORE}middleware:lazy_messages": "django.contrib.messages.middleware:MessageMiddleware",
    f"{CORE}stamped": f"{CORE}caching",
    f"{CORE}templating": f"{CORE}caching.fragments",
    "yolonews.settings.environment": f"{CORE}environment",
    **_into("accounts.http.", "accounts.entrances.", "access api authentication error_pages pages"),
    **_into("accounts.restrictions.", "accounts.standing.", "keys models"),
    **{f"{app}.shapes": f"{app}.serializers" for app in ("accounts", "boards", "moderation", "posts", "posts.newsroom")},
    "accounts.mail.manager:OWNERS": "accounts.models:OWNERS",
    "accounts.writing:Writing": f"{CORE}text.writing:Writing",
    "moderation.reports.tasks": "moderation.reports.member_data",
    "moderation.sanctions.manager:PURGE": "moderation.content.member_data:PURGE",
    "moderation.urls": "moderation.desk.urls",
    **_into("posts.lists.api:", "posts.api:", "DomainPosts Downvoted Tag TagPosts Tags Upvoted UserPosts"),
    **_into("posts.lists.views:", "posts.views:", "TAGS_SHOWN render_list downvoted saved"),
    **_into("posts.lists.views:", "posts.views:", "from_domain latest tagged tags top"),
    **_into(f"{CORE}keys:", "posts.keys:", "banned_domains top_version"),
    "posts.departure.api": "accounts.api",
    "posts.departure.api:objects": f"{CORE}api.serializers:object_list",
    "posts.departure.manager": "posts.member_data",
    "posts.departure.manager:BATCH_SIZE": f"{CORE}member_data:BATCH_SIZE",
    "posts.departure.manager:COMMENT_FIELDS": "posts.comments.member_data:FIELDS",
    "posts.departure.models": "posts.member_data",
    "posts.departure.tasks": "accounts.tasks",
    "posts.departure.tasks:clean_up": "accounts.tasks:finish_closing",
    "posts.feeds.urls:StoryListConverter": "posts.hackernews.urls:StoryListConverter",
    "posts.front.keys": "posts.lists.keys",
    "posts.front.manager": "posts.lists.models",
    "posts.front.models": "posts.lists.models",
    "posts.listings.manager": "posts.lists.queries",
    "posts.listings.models": __name__,
    "posts.listings.models:SPARE": "posts.lists.queries:SPARE",
    "posts.manager:READ_LIST": "posts.lists.queries:READ_LIST",
    "posts.marks.manager": "posts.lists.reader",
    "posts.marks.models": "posts.lists.reader",
    "posts.newsroom.models:Revision": "posts.newsroom.history:Revision",
    **_into("posts.newsroom.history:", "posts.newsroom.manager:", "HISTORY_BATCH RevisionManager"),
    "posts.rendering": "posts.lists.rendering",
    "posts.traces.manager": f"{CORE}member_data",
    "posts.traces.models": f"{CORE}member_data",
    "posts.votes.models:vote_in": "posts.lists.reader:vote_in",
    "posts.search.checks": __name__,
    "posts.search.tasks": __name__,
    "posts.search.terms": "posts.search.words",
    "posts.search.terms:MAX_TERMS_OF_A_QUERY": "posts.search.syntax:MAX_CLAUSES",
    "yolonews.operations.locks": f"{CORE}locks",
    # Retired, and kept below.
    "posts.importing.entries:parents_first": f"{HERE}parents_first",
    "posts.importing.manager:AUTHOR": f"{HERE}AUTHOR",
    **_into(HERE, "posts.search.manager:", "BATCH_SIZE INDEX MIN_STEP Match STEP_BUDGET TITLE_WEIGHT"),
    **_into(HERE, "posts.search.terms:", "ACCENTS FILTER MAX_TERMS_OF_A_TEXT Query parse"),
    f"{CORE}clock:plural": f"{HERE}plural",
    f"{CORE}fsck:MENDS_LAST": f"{HERE}MENDS_LAST",
    f"{CORE}manager:own_manager": f"{HERE}own_manager",
    **_into(HERE, f"{CORE}delivery:", "KeptPage share"),
    **_into(HERE, f"{CORE}errors:", "KINDS from_script"),
    **_into(HERE, f"{CORE}scripts:", "Assembled INCLUDE KEEPS_PAGES"),
    **_into(HERE, f"{CORE}stamped:", "ENTRY_SIZE Groups Kept Stamped"),
    "yolonews.jinja:SECTION_PATHS": f"{HERE}SECTION_PATHS",
    "yolonews.urls:APPS": f"{HERE}APPS",
    "accounts.tokens.views:WAYS_BACK": f"{HERE}WAYS_BACK",
    "moderation.reports.tasks:withdraw_reports": f"{HERE}withdraw_reports",
    "moderation.urls:endpoints": f"{HERE}NO_ROUTES",
    "posts.feeds.urls:endpoints": f"{HERE}NO_ROUTES",
    "posts.front.manager:Shared": f"{HERE}Shared",
    "posts.newsroom.editing:refuse_if_overtaken": f"{HERE}refuse_if_overtaken",
    **_into(HERE, "posts.suggestions.titles:", "META_CHARSET WEB_CODEC"),
    **_into(HERE, "posts.departure.models:", "Departure"),
    **_into(HERE, "posts.departure.manager:", "DepartureManager DISOWN FORGET_IMAGES UNPUSH"),
    **_into(HERE, "posts.listings.manager:", "ListingManager TOP_STAMPS"),
    **_into(HERE, "posts.marks.models:", "Marks"),
    **_into(HERE, "posts.marks.manager:", "MarksManager Replies"),
    **_into(HERE, "posts.traces.models:", "Trace"),
    **_into(HERE, "posts.traces.manager:", "TraceManager WITHDRAW_VOTES"),
}  # fmt: skip
APP_NAMES = ("yolonews", "accounts", "boards", "posts", "moderation")
WITH_OLD_NAMES = {old.partition(":")[0] for old in ALIASES if ":" in old}
OLD_PACKAGES = {old.partition(":")[0].rpartition(".")[0] for old in ALIASES}


def _add_old_names(module: ModuleType, old_module: str) -> None:
    earlier = vars(module).get("__getattr__")

    def look_up(name: str) -> Any:
        if new := ALIASES.get(f"{old_module}:{name}"):
            found = resolve_name(new)
            return found() if isinstance(found, _Later) else found
        if "Shape" in name:
            return getattr(module, name.replace("Shape", "Serializer"))
        if earlier:
            return earlier(name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = look_up


class _WithOldNames(SourceFileLoader):
    """Loads a module that is still in its place, but has lost some names."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module, self.name)


class _Moved(Loader):
    """Gives the very module that has taken an old one's place."""

    def __init__(self, new: str) -> None:
        self.new = new

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = target = import_module(self.new)
        _add_old_names(target, module.__name__)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: Any = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] not in APP_NAMES:
            return None
        if name in ALIASES:
            return ModuleSpec(name, _Moved(ALIASES[name]))
        package, _, last = name.rpartition(".")
        if (spec := PathFinder.find_spec(name, path)) and spec.origin:
            if name in WITH_OLD_NAMES or last in ("api", "monitoring"):
                spec.loader = _WithOldNames(name, spec.origin)
            return spec
        if last == "manager" and PathFinder.find_spec(f"{package}.models", path):
            return ModuleSpec(name, _Moved(f"{package}.models"))
        return ModuleSpec(name, None, is_package=True) if name in OLD_PACKAGES else None


def install() -> None:
    sys.meta_path.insert(0, _Finder())


# What follows is retired. It imports the project late, since this module is loaded before Django.


class _Later(NamedTuple):
    make: Callable[[], Any]

    def __call__(self) -> Any:
        return self.make()


def _get(name: str) -> Any:
    return resolve_name(name)


ENTRY_SIZE = 100_000
NO_ROUTES: list[object] = []
SECTION_PATHS = frozenset("/ /latest /timeline /comments /board /newsroom /polls".split())  # noqa: SIM905
WAYS_BACK = ("/settings/appearance", "/moderation/site/look")
INCLUDE = re.compile(r"^--include (\S+)$", re.MULTILINE)
KEEPS_PAGES = re.compile(r"^--keeps cached pages", re.MULTILINE)
MENDS_LAST = re.compile(r"^--mends last", re.MULTILINE)
META_CHARSET = re.compile(rb"""<meta[^<>]{1,200}charset=["']?([\w-]+)""", re.IGNORECASE)
WEB_CODEC = re.compile(r"cp\d+|iso8859-\d+|koi8-.|shift_jis|euc_\w+|gb\w+|big5")
Groups = Replies = Sequence[Any]
Routes = namedtuple("Routes", "pages endpoints")
APPS = _Later(
    lambda: tuple(
        Routes(getattr(urls, "pages", []), getattr(urls, "endpoints", []))
        for urls in _get(f"{CORE}discovery:feature_modules")("urls")
    )
)
TOP_STAMPS = _Later(
    lambda: (
        _get(f"{CORE}keys:site_version"),
        _get(f"{CORE}keys:posts_version"),
        _get(f"{CORE}keys:top_version"),
    )
)
KINDS = _Later(lambda: {k.status: k for k in _get(f"{CORE}errors:Refusal").__subclasses__()})
Assembled = namedtuple("Assembled", "head settings body writes")
Kept = namedtuple("Kept", "value stamps loaded")
Shared = namedtuple("Shared", "listing banners headline poll")


class KeptPage(namedtuple("KeptPage", "version expires etag headers plain compressed")):
    def response(self, request: Any) -> Any:
        return _get(f"{CORE}caching.pages:CachedPage").response(self, request)


def plural(count: int, noun: str, several: str = "") -> str:
    return f"{count:,} {noun if abs(count) == 1 else several or noun + 's'}"


def share(response: Any, site_version: str) -> None:
    caching = _get(f"{CORE}caching")
    _get(f"{CORE}caching.pages:cache_for_visitors")(
        response, caching.Versions.read(), *caching.TOPICS
    )


def from_script(outcome: dict[str, Any]) -> Any:
    kind = KINDS()[outcome["status"]]
    detail, extra = outcome["detail"], dict(outcome.get("extra", {}))
    if "retry_after" in extra:
        detail = detail.replace("{wait}", _get(f"{CORE}clock").duration(extra["retry_after"]))
    if ends := extra.pop("ends", None):
        detail = detail.replace("{ends}", _get(f"{CORE}clock").as_text(ends))
        extra["until"] = _get(f"{CORE}clock").as_datetime(ends)
    return kind(detail, outcome["code"], **extra)


def own_manager() -> Any:
    class Objects:
        def __get__(self, instance: object, model: type) -> object:
            if not hasattr(sys.modules[model.__module__], model.__name__):
                return self  # `@dataclass` is looking, before the model exists
            return _get(f"{model.__module__.rpartition('.')[0]}.manager:{model.__name__}Manager")()

    return Objects()


def withdraw_reports(user_id: int, **_: object) -> None:
    _get("moderation.reports.models:Case").objects.withdraw_reports(user_id)


def refuse_if_overtaken(article: Any, part: str, based_on: int | None) -> None:
    article.refuse_if_overtaken(part, based_on)


def _account(user: int, name: str, former_name: str, erase: bool = False) -> Any:
    return {"id": user, "name": name, "former_name": former_name, "erase": erase}


def _disown(
    items: Any = (), channel: str = "", mutes: Any = (), article: int = 0, **who: Any
) -> None:
    account = _account(**who)
    for feature in ("posts", "posts.comments"):
        _get(f"{feature}.member_data:ERASE")(ids=list(items), account=account)
    _get("accounts.mutes.member_data:RENAME")(sets=list(mutes), account=account)
    if channel:
        _get("boards.member_data:ERASE")(channel=channel, account=account)
    if article:
        closed = _get(f"{CORE}member_data:ClosedAccount")(**account)
        _get("posts.newsroom.member_data:NewsroomData")().erase(closed)


def _unpush(start: str, count: int, **who: Any) -> Any:
    script = _get("boards.member_data:ERASE_PUSHED")
    return script(account=_account(**who), start=start, count=count)


def _forget_images(uris: Any, **who: Any) -> Any:
    return _get("posts.images.member_data:FORGET")(account=_account(**who), uris=uris)


def _withdraw_votes(user: int, items: Any = (), polls: Any = ()) -> None:
    _get("posts.votes.member_data:WITHDRAW")(user=user, ids=list(items))
    _get("posts.polls.member_data:WITHDRAW")(user=user, polls=list(polls))


DISOWN, UNPUSH, FORGET_IMAGES, WITHDRAW_VOTES = _disown, _unpush, _forget_images, _withdraw_votes


class Stamped:
    """Gives the same results as before, without caching them."""

    def __init__(self, *stamps: object) -> None:
        pass

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def read(self, key: object, load: Callable[[], Any], questions: Callable[[Any], Any]) -> Any:
        return (value := load()), _get(f"{CORE}store").grouped(*questions(value))


class DepartureManager:
    def export(self, user: Any) -> Any:
        return _get("accounts.models:User").objects.export(user)

    def clean_up(self, user_id: int, former_name: str, erase: bool) -> None:
        _get("accounts.models:User").objects.finish_closing(user_id, former_name, erase)


class TraceManager:
    def items(self, user_id: int) -> Iterator[list[str]]:
        keys = (
            "posts.keys:user_posts",
            "posts.comments.keys:user_comments",
            "posts.keys:user_unlisted",
        )
        yield from _get(f"{CORE}member_data:MemberData")().ids_in(*(_get(k)(user_id) for k in keys))

    def channels(self) -> Any:
        return _get("boards.models:Board").objects.channels()

    def votes(self, user_id: int) -> Any:
        return iter(_get("posts.votes.member_data:VoteData")().votes(user_id).items())

    def withdraw_votes(self, user_id: int) -> None:
        _get("posts.votes.member_data:VoteData")().withdraw(user_id)
        _get("posts.polls.member_data:PollData")().withdraw(user_id)


class MarksManager:
    def questions(self, viewer: Any, post_ids: Sequence[int]) -> Any:
        return _get("posts.lists.reader:ReaderState").commands(viewer, post_ids)

    def apply(self, posts: Any, votes: Any = (), readings: Any = ()) -> Any:
        ids = [post and post.id for post in posts]
        state = _get("posts.lists.reader:ReaderState").from_replies(
            None, ids, [votes, readings, ()]
        )
        return state.marked(posts)


class ListingManager:
    def top(self, cursor: str | None, count: int) -> Any:
        versions = _get(f"{CORE}caching:Versions").read()
        return Listing(*_get("posts.models:Post").objects.top_listing(versions, cursor, count))

    def read_top(self, viewer: Any, cursor: str | None, count: int) -> Any:
        listing = self.top(cursor, count)
        return self.as_seen(
            listing, viewer, _get(f"{CORE}store").pipelined(*self.questions(viewer, listing.ids))
        )

    def read(self, viewer: Any, ids: Any, cursors: Any, more: bool, muting: bool = False) -> Any:
        return _get("posts.models:Post").objects.batch_of(viewer, ids, cursors, more, muting)

    def questions(self, viewer: Any, post_ids: Sequence[int]) -> Any:
        return Marks.objects.questions(viewer, post_ids)

    def as_seen(self, listing: Any, viewer: Any, replies: list[Any], muting: bool = True) -> Any:
        state = _get("posts.lists.reader:ReaderState").from_replies(viewer, listing.ids, replies)
        return _get("posts.lists.queries:Listing").seen_by(listing, state, muting)


class Departure:
    objects = DepartureManager()


class Trace:
    objects = TraceManager()


class Marks:
    objects = MarksManager()


class Listing(namedtuple("Listing", "ids posts cursors more")):
    objects = ListingManager()


BATCH_SIZE, MIN_STEP, STEP_BUDGET, TITLE_WEIGHT, MAX_TERMS_OF_A_TEXT = 200, 250, 2000, 20, 3000
ACCENTS = re.compile("[\u0300-\u036f]")
FILTER = re.compile(r"(?<!\S)(tag|domain|by):(\S+)", re.IGNORECASE)
Query = namedtuple("Query", "terms exact_title filters")


class Match(namedtuple("Match", "id terms_in_title score time")):
    @property
    def relevance(self) -> tuple[float, float]:
        return TITLE_WEIGHT * self.terms_in_title + log1p(max(self.score, 0)), self.time


def parse(query: str) -> Query:
    words, text = _get("posts.search.words"), FILTER.sub(" ", query).strip()
    terms = list(dict.fromkeys(words.terms_of("", "", "", text)[1:].split()))
    filters = [(name.lower(), value.lower()) for name, value in FILTER.findall(query)]
    return Query(terms, text and words.exact_term(text), filters)


def index(post_id: int) -> None:
    _get("posts.search.models:Search").objects.index([post_id])


def add_terms(subjects: list[Any]) -> list[Any]:
    entries = _get("posts.search.models:Search").objects.entries([id_ for (id_,) in subjects])
    return [tuple(entry.values()) for entry in entries]


class _Index:
    def __call__(self, id: int, **_entry: object) -> None:
        index(id)

    def many(self, calls: Any) -> list[None]:
        return [self(**entry) for entry in calls]  # type: ignore[func-returns-value]


INDEX = _Index()


def parents_first(entries: list[Any]) -> list[Any]:
    parent_of = {entry.key: entry.parent for entry in entries}
    place = {part: n for entry in entries for n, part in enumerate(entry.parts)}

    def depth(key: str) -> int:
        ancestors = set()
        while (key := parent_of.get(key, "")) and key not in ancestors:
            ancestors.add(key)
        return len(ancestors)

    return sorted(entries, key=lambda e: (depth(e.key), place.get(e.key, 0), e.time or inf, e.line))


class _Author:
    def __call__(self, source: str, name: str, username: str, **account: Any) -> str:
        importing = "posts.importing"
        member = _get(f"{importing}.records:Member")(
            name, username, account.get("now"), locked=True
        )
        found = [_get(f"{importing}.source:Found")(0, member)]
        imports = _get(f"{importing}.models:Import").objects
        imports.bring_in(
            _get(f"{importing}.source:Source")(source, found), attach=bool(account.get("attach"))
        )
        return str(imports.redis.hget(_get(f"{importing}.keys:imported_authors")(source), name))

    def many(self, calls: Any) -> list[str]:
        return [self(**account) for account in calls]


AUTHOR = _Author()
