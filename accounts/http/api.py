"""The base of every API view."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, wraps
from types import EllipsisType
from typing import Any, cast

from django.http import HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.views import APIView

from yolonews.core import languages
from yolonews.core.api.serializers import Error, Json, Paging, Serializer, page_of, refuse_unknown
from yolonews.core.errors import Invalid
from yolonews.core.http import (
    client_address,
    is_plain_query,
    json_response,
    never_store,
    with_query,
)
from yolonews.core.languages.codes import clean_languages
from yolonews.core.store.paging import Page, Window, how_many_fit
from yolonews.core.text.validation import validated

from ..models import Role, SectionRole, User
from ..tokens.models import Scope, Token, Visit
from .access import admit, signed_in

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    str,
    OpenApiParameter.HEADER,
    description="Repeated with the same key, the request answers with what it first created.",
)


class AlwaysJson(DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Endpoint(APIView):
    content_negotiation_class = AlwaysJson
    metadata_class = None

    body: Json
    query: Json
    handed_on: Json = {}  # parameters for a list's next page, besides its cursor

    @cached_property
    def visit(self) -> Visit:
        auth: object = self.request.auth
        return auth if isinstance(auth, Visit) else Token.objects.identify(None)

    @property
    def viewer(self) -> User | None:
        return self.visit.user

    @property
    def member(self) -> User:
        return signed_in(self.viewer)

    @property
    def address(self) -> str:
        return client_address(self.request)

    @property
    def window(self) -> Window:
        wanted = self.query.get("language")
        codes = validated("language", clean_languages, wanted) if wanted else ()
        return Window(self.query.get("cursor"), self.query["limit"], codes)

    def in_my_language(self, body: Json) -> Json:
        """For something new, whose language is that of the request unless it says otherwise."""
        return body | {"language": body.get("language") or languages.current().language}

    @property
    def idempotency_key(self) -> str:
        return str(self.request.META.get("HTTP_IDEMPOTENCY_KEY", ""))

    def present(self, result: Any, shape: type[Serializer]) -> Json:
        if not isinstance(result, Page):
            return shape.dump(result)
        following = result.next and with_query(
            self.request._request, cursor=result.next, **self.handed_on
        )
        return {
            "results": shape.dump_many(result.items),
            "next": following and self.request._request.build_absolute_uri(following),
        }


@cache
def _parser(serializer_class: type[Serializer]) -> Serializer:
    """One instance serves all requests, since building its fields takes longer than validating."""
    return serializer_class()


def _parsed(serializer_class: type[Serializer], data: object) -> Json:
    serializer = _parser(serializer_class)
    try:
        values = serializer.to_internal_value(data)
    except RecursionError:
        raise Invalid.of(body=_("The body is nested too deeply.")) from None
    # A null text is an empty one; any other null is as if left out.
    nulls = {name for name, value in values.items() if value is None}
    blanks = {name: "" for name in nulls if hasattr(serializer.fields[name], "allow_blank")}
    return {n: v for n, v in values.items() if n not in nulls} | blanks


@lru_cache(maxsize=256)
def _parsed_query(serializer_class: type[Serializer], query: str) -> Json:
    return _parsed(serializer_class, QueryDict(query))


def _query(serializer_class: type[Serializer], request: Request) -> Json:
    """Most requests have one of a few queries, and validating it takes a twentieth of a list's time."""
    query = request._request.META.get("QUERY_STRING", "")
    if not is_plain_query(query):
        return _parsed(serializer_class, request.query_params)
    return _parsed_query(serializer_class, query).copy()


def _usual_scope(method: str, role: Role | SectionRole | None) -> Scope:
    if role not in (None, Role.MEMBER):
        return Scope.MODERATE
    return Scope.READ if method == "get" else Scope.WRITE


def operation(
    summary: str,
    *,
    body: type[Serializer] | None = None,
    query: type[Serializer] | None = None,
    returns: type[Serializer] | None = None,
    lists: type[Serializer] | None = None,
    creates: type[Serializer] | None = None,
    role: Role | SectionRole | EllipsisType | None = ...,
    scope: Scope | EllipsisType | None = ...,
) -> Callable[[Callable[..., Any]], Any]:
    """Guards, parses, presents and documents a handler, which just returns a model or a page.

    Unless `role` says otherwise, reading is public and writing is for members. Unless `scope`
    does, a token needs `moderate` where a member's role isn't enough, and else `read` or `write`.
    """
    serializer_class = returns or lists or creates
    status = 201 if creates else 200 if serializer_class else 204
    query = query or (Paging if lists else None)

    def decorate(handler: Callable[..., Any]) -> Any:
        by_default = None if handler.__name__ == "get" else Role.MEMBER
        needed = by_default if isinstance(role, EllipsisType) else role
        needed_scope = (
            _usual_scope(handler.__name__, needed) if isinstance(scope, EllipsisType) else scope
        )

        @wraps(handler)
        def view(self: Endpoint, request: Request, **path: Any) -> HttpResponse:
            admit(request, self.visit, needed)
            if needed_scope:
                self.visit.require(needed_scope)
            if query:
                self.query = _query(query, request)
            if body:
                self.body = _parsed(body, request.data)
            elif (
                handler.__name__ != "get"
                and self.parser_classes is Endpoint.parser_classes
                and "json" in request.content_type
            ):
                refuse_unknown(request.data if isinstance(request.data, dict) else ())
            result = handler(self, **path)
            if isinstance(result, HttpResponseBase):  # such as a file
                return cast(HttpResponse, result)
            if (
                lists
                and "limit" in self.query
                and (count := how_many_fit(result.items)) < len(result)
            ):
                self.query["limit"] = count  # a page of long texts ends early
                result = handler(self, **path)
            if serializer_class is None:
                return HttpResponse(status=status)
            response = json_response(self.present(result, serializer_class), status)
            return never_store(response) if self.viewer else response

        return extend_schema(
            summary=summary,
            description=(f"Needs the role of {needed}." if needed else "Needs no token.")
            + (f" A token with scopes needs `{needed_scope}`." if needed_scope else ""),
            request=body,
            parameters=[*([query] if query else []), *([IDEMPOTENCY_KEY] if creates else [])],
            responses={
                status: page_of(lists) if lists else serializer_class,
                "4XX": Error,
                503: Error,
            },
            auth=None if needed else [{"token": []}, {}],  # type: ignore[list-item]
        )(view)

    return decorate
