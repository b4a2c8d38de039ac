from typing import Any, NamedTuple, Self

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ..errors import NotFound, Refusal
from ..store.manager import digest
from ..store.outages import as_refusal
from . import is_scripted

NOT_CONTENT = ("csrfmiddlewaretoken", "page", "next")


class Refused(NamedTuple):
    refusal: Refusal
    values: dict[str, str]
    path: str  # that the form was sent to


class Form:
    """What was typed into a page, and why it was refused. Managers do the validating.

    As a context manager it catches a refusal, so that the view goes on to show the form again.
    """

    def __init__(self, request: HttpRequest, **initial: str) -> None:
        self.request = request
        self.submitted = request.method == "POST"
        self.values = request.POST.dict() if self.submitted else initial
        self.refusal: Refusal | None = None
        # The page is being shown again, because another view refused one of its forms.
        if refused := getattr(request, "refused", None):
            self.values = self.values | refused.values

    def __getitem__(self, field: str) -> str:
        return self.values.get(field, "")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, error: BaseException | None, traceback: object) -> bool:
        refusal = as_refusal(error) if error else None
        if refusal is None or isinstance(refusal, NotFound) or is_scripted(self.request):
            return False
        self.refusal = refusal
        return True

    @property
    def wants_preview(self) -> bool:
        return "preview" in self.values

    def all(self, field: str) -> list[str]:
        """The values of the checkboxes that share a name."""
        ticked = self.request.POST.getlist(field) if self.submitted else self[field].split()
        return [value for value in ticked if value]

    def start_again(self, **initial: str) -> None:
        """For a page that answers with its result, and a fresh form."""
        self.values, self.submitted = initial, False

    def pick(self, *fields: str) -> dict[str, Any]:
        return {field: self[field] for field in fields}

    def changed(self, *fields: str) -> dict[str, Any]:
        """Those that differ from their hidden `was_` field, so that others' edits to the rest stay."""
        return {
            field: self[field]
            for field in fields
            if field in self.values and self[field] != self.values.get(f"was_{field}")
        }

    def ask_first(
        self, question: str, consequences: list[str], label: str, way_back: str
    ) -> HttpResponse:
        """A page that sends this form again, with `confirmed` added."""
        context = {"question": question, "consequences": consequences, "label": label}
        response = self.render("confirm.html", way_back=way_back, **context)
        response.saved_nothing = True  # type: ignore[attr-defined]
        return response

    @property
    def idempotency_key(self) -> str:
        """It covers the content too, so a form that is changed and sent again counts as a new one."""
        if not self["idempotency_key"]:
            return ""
        return digest(repr(sorted(i for i in self.values.items() if i[0] not in NOT_CONTENT)))

    @property
    def errors(self) -> dict[str, list[str]]:
        return self.refusal.extra.get("fields", {}) if self.refusal else {}

    def render(self, template: str, **context: Any) -> HttpResponse:
        response = render(self.request, template, {"form": self, **context})
        if self.refusal:
            response.status_code = self.refusal.status
            for name, value in self.refusal.headers.items():
                response[name] = value
        return response
