from typing import Any

from drf_spectacular.openapi import AutoSchema


class Schema(AutoSchema):
    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        return type(serializer).__name__.replace("Serializer", "")

    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__}"

    def _get_request_body(self, direction: Any = "request") -> Any:
        # The library leaves out the body of a DELETE, which here may carry a reason or a code.
        method, self.method = self.method, self.method.replace("DELETE", "POST")
        try:
            return super()._get_request_body(direction)  # type: ignore[no-untyped-call]
        finally:
            self.method = method

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False  # lists are described by `page_of`
