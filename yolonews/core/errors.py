"""Refusals: every reason for which the site says no, in words for a person."""

from typing import Any


class Refusal(Exception):
    status = 400
    code = "bad_request"

    def __init__(self, detail: str, code: str = "", **extra: Any) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code
        self.extra = extra

    def as_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"fields": {}} if self.status == 400 else {}
        return {"code": self.code, "detail": self.detail, **fields, **self.extra}

    @property
    def headers(self) -> dict[str, str]:
        if "retry_after" in self.extra:
            return {"Retry-After": str(self.extra["retry_after"])}
        return {"WWW-Authenticate": "Bearer"} if self.status == 401 else {}


class Invalid(Refusal):
    code = "invalid"

    @classmethod
    def of(cls, **problems: object) -> "Invalid":
        fields = {field: [str(problem)] for field, problem in problems.items()}
        return cls(" ".join(map(str, problems.values())), fields=fields)


class NotSignedIn(Refusal):
    status = 401
    code = "not_signed_in"


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class NotFound(Refusal):
    status = 404
    code = "not_found"


class Conflict(Refusal):
    status = 409
    code = "conflict"


class TooLarge(Refusal):
    status = 413
    code = "too_large"


class Throttled(Refusal):
    status = 429
    code = "throttled"


class Unavailable(Refusal):
    status = 503
    code = "unavailable"


def with_status(status: int, detail: str, code: str) -> Refusal:
    refusal = Refusal(detail, code)
    refusal.status = status
    return refusal
