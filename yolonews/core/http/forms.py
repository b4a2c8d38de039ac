from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from .. import languages
from ..errors import Conflict, Invalid, NotFound, Refusal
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

    @property
    def shown(self) -> dict[str, str]:
        """What an `EditForm` was filled in with."""
        return {}

    def overtaken(self, field: str) -> str | None:
        return None

    def start_again(self, **initial: str) -> None:
        """For a page that answers with its result, and a fresh form."""
        self.values, self.submitted = initial, False

    def pick(self, *fields: str) -> dict[str, Any]:
        return {field: self[field] for field in fields}

    def moment(self, field: str, required: bool = False, time_zone: str = "") -> datetime | None:
        """From a `datetime-local` field, by default in the reader's time zone."""
        if not (self[field].strip() or required):
            return None
        try:
            typed = datetime.fromisoformat(self[field].strip())
        except ValueError:
            raise Invalid.of(**{field: _("Give a day and a time.")}) from None
        return typed.replace(
            tzinfo=typed.tzinfo or ZoneInfo(time_zone or languages.current().time_zone)
        )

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
        # On a page that shows a refusal, the layout would else put an empty form in its place.
        self.request.form = self  # type: ignore[attr-defined]
        response = render(self.request, template, {"form": self, **context})
        if self.refusal:
            response.status_code = self.refusal.status
            for name, value in self.refusal.headers.items():
                response[name] = value
        return response


def as_typed(moment: float, time_zone: str = "") -> str:
    """For a `datetime-local` field. It is empty for 0."""
    zone = ZoneInfo(time_zone or languages.current().time_zone)
    return f"{datetime.fromtimestamp(moment, zone):%Y-%m-%dT%H:%M}" if moment else ""


def edit_conflict(**facts: Any) -> Conflict:
    detail = _("This was changed while you were editing. Compare the two, then save again.")
    return Conflict(detail, "edit_conflict", **facts)


def _same(one: str, other: str) -> bool:
    return one.replace("\r\n", "\n").strip() == other.replace("\r\n", "\n").strip()


class EditForm(Form):
    """A form that is filled in with what is stored, and carries that along in hidden `was_` fields.

    A field that its sender left alone takes whatever is stored now, so changes to different fields both stand.
    """

    def __init__(self, request: HttpRequest, **fields: str | Sequence[str]) -> None:
        """A sequence stands for several checkboxes."""
        lists = {name: " ".join(each) for name, each in fields.items() if not isinstance(each, str)}
        stored = {name: lists.get(name, str(each)) for name, each in fields.items()}
        super().__init__(request, **stored)
        self.stored, self._conflicts = stored, {}
        for field in lists.keys() & request.POST.keys():
            self.values[field] = " ".join(super().all(field))
        for field, now in stored.items():
            if (was := self.values.get(f"was_{field}")) is None:
                self.values.setdefault(field, now)  # it may be newer than the page
                continue
            if _same(self[field], was) or (field in lists and {*self.all(field)} == {*was.split()}):
                self.values[field] = now
            elif not (_same(now, was) or _same(now, self[field])):
                self._conflicts[field] = was

    def all(self, field: str) -> list[str]:
        return self[field].split() if field in self.stored else super().all(field)

    @property
    def _has_told(self) -> bool:
        refused = getattr(self.request, "refused", None)
        return bool(self.refusal or refused)

    @property
    def shown(self) -> dict[str, str]:
        """Once they have been shown the other version, they may save over it."""
        return self.stored if self._has_told else self.stored | self._conflicts

    def overtaken(self, field: str) -> str | None:
        """What someone else has put into a field that the sender has changed too."""
        return self.stored[field] if field in self._conflicts and self._has_told else None

    def changed(self, *fields: str) -> dict[str, Any]:
        """Those of these that differ from what is stored. It refuses if any field was overtaken."""
        if self._conflicts:
            raise edit_conflict(current={field: self.stored[field] for field in self._conflicts})
        return {
            field: self[field] for field in fields if not _same(self[field], self.stored[field])
        }
