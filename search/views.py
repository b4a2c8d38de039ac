from typing import Any, NamedTuple, Self

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from accounts.http.pages import Request, page, window
from accounts.models import User
from posts.comments.models import Comment
from posts.models import Post
from posts.sections.models import Section
from yolonews.core.http import number_in, query_of
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to
from yolonews.core.store.paging import Page, Window

from .models import ORDERS, Search
from .syntax import FILTERS, QUOTES, parse
from .throttle import count_search

NO_QUOTES = str.maketrans("", "", QUOTES)


class Asked(NamedTuple):
    """A search as its form, its pages and its feed have it in their address."""

    words: str
    filters: dict[str, str]
    kind: str
    sort: str

    @classmethod
    def read(cls, request: HttpRequest) -> Self:
        query = query_of(request)
        words = query.get("q", "")
        filters = {name: query[name].strip() for name in FILTERS if query.get(name, "").strip()}
        in_thread = "thread" in filters or any(c.kind == "thread" for c in parse(words).wanted)
        # `what` is Lobsters' name for it.
        kind = (
            "comments" if query.get("in", query.get("what")) == "comments" or in_thread else "posts"
        )
        return cls(words, filters, kind, query.get("sort") or ORDERS[0])

    @property
    def text(self) -> str:
        """The form's filters, then the words."""
        filters = []
        for name, typed in self.filters.items():
            values = typed.replace(",", " ").split() if name in ("tag", "language") else [typed]
            clauses = [f'{name}:"{value.translate(NO_QUOTES)}"' for value in values]
            filters.append((" OR " if name == "language" else " ").join(clauses))
        words = self.words.strip().removeprefix("OR ") if filters else self.words
        return " ".join([*filters, words]).strip()

    def parameters(self) -> dict[str, str]:
        return {"q": self.words, **self.filters} | (
            {"in": self.kind} if self.kind != "posts" else {}
        )

    def with_spelling(self, corrected: str) -> Self:
        """The filters of the form come first in the text, and a correction leaves them as they are."""
        return self._replace(words=corrected.removeprefix(self._replace(words="").text).strip())

    def find(self, viewer: User | None, window: Window) -> Page[Any]:
        find = Search.objects.find if self.kind == "posts" else Search.objects.find_comments
        return find(self.text, self.sort, viewer, window)


@page("GET")
def search(request: Request) -> HttpResponse:
    asked, viewer = Asked.read(request), request.viewer
    form = Form(request, **asked.parameters(), sort=asked.sort)
    found: Page[Any] = Page([])
    spelling = None
    with form:
        if asked.text:
            count_search(request, viewer)
        if isinstance(copy := Search.objects.copy_of(asked.text, viewer), Comment):
            return HttpResponseRedirect(copy.path_in_thread)
        found = asked.find(viewer, wanted := window(request))
        if not (found or found.is_filtered or wanted.cursor) and (
            corrected := Search.objects.spelling(asked.text, asked.kind, viewer, wanted)
        ):
            spelling = asked.with_spelling(corrected)
    thread = Post.objects.fetch(number_in(form["thread"])) if form["thread"] else None
    return form.render(
        "search/page.html",
        asked=asked,
        found=found,
        posts_by_id=Comment.objects.posts_of(found) if asked.kind == "comments" else {},
        spelling=spelling,
        sections=[
            s
            for s in Section.objects.directory(request.visit.versions).sections
            if s.admits(viewer)
        ],
        thread=thread if thread and thread.is_visible_to(viewer) else None,
        is_rebuilding=Search.objects.is_rebuilding(),
    )


@page("GET")
def description(request: Request) -> HttpResponse:
    context = {"search_path": path_to("search"), "feed_path": path_to("search_feed", "atom")}
    return render(
        request, "search/opensearch.xml", context, "application/opensearchdescription+xml"
    )
