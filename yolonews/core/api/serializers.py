"""The base of all serializers. They describe JSON only: managers validate the values."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from ..http import MAX_ID
from ..store.paging import DEFAULT_LIMIT, MAX_LIMIT

Json = dict[str, Any]


def refuse_unknown(names: Iterable[str]) -> None:
    if unknown := sorted(names)[:50]:
        detail = _("This request takes no such field.")
        raise serializers.ValidationError({name[:40]: [detail] for name in unknown})


class Serializer(serializers.Serializer[Any]):
    # For a model that wraps another: the attribute that holds the fields of the base class.
    base_source = ""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        base: Any = type(self).__base__
        for name in base._declared_fields if self.base_source else ():
            fields[name].source = f"{self.base_source}.{fields[name].source or name}"
        return fields

    def to_internal_value(self, data: Any) -> Any:
        if type(data) is dict:  # a query may have what others add, such as `utm_source`
            refuse_unknown(data.keys() - self.fields.keys())
        return super().to_internal_value(data)

    @classmethod
    def dump(cls, item: object) -> Json:
        """Reads the declared fields straight off a model, many times faster than `.data`."""
        return item if isinstance(item, dict) else _dumper(cls)(item)

    @classmethod
    def dump_many(cls, items: Sequence[Any]) -> Sequence[object]:
        """Override this to return cached JSON for items that are listed often."""
        return [cls.dump(item) for item in items]


@cache
def _dumper(serializer_class: type[Serializer]) -> Callable[[object], Json]:
    fields = serializer_class().fields
    getters = [(name, attrgetter(str(field.source))) for name, field in fields.items()]
    nested = {
        n: f for n, f in fields.items() if isinstance(f, Serializer | serializers.ListSerializer)
    }

    def dump(item: object) -> Json:
        data = {name: get(item) for name, get in getters}
        for name, field in nested.items():
            if isinstance(field, serializers.ListSerializer):
                assert isinstance(field.child, Serializer)
                data[name] = [field.child.dump(child) for child in data[name]]
            elif data[name] is not None:
                data[name] = field.dump(data[name])
        return data

    return dump


@cache
def page_of(shape: type[Serializer]) -> type[Serializer]:
    fields = {"results": shape(many=True), "next": serializers.URLField(allow_null=True)}
    return type(f"{shape.__name__}List", (Serializer,), fields)


def text(**options: Any) -> serializers.CharField:
    """Text as typed: whether it may be blank is for the manager to say."""
    return serializers.CharField(allow_blank=True, trim_whitespace=False, **options)


def optional_text(**options: Any) -> serializers.CharField:
    return text(required=False, allow_null=True, **options)


def object_list(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.DictField(), **options)


def name_list(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def identifier(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_ID, **options)


class Paging(Serializer):
    cursor = serializers.CharField(required=False, max_length=4100, help_text="From `next`.")
    limit = serializers.IntegerField(default=DEFAULT_LIMIT, min_value=1, max_value=MAX_LIMIT)


class PostPaging(Paging):
    language = text(
        default="", help_text="Only posts in these, such as `fr,de`, whatever I prefer."
    )


class Error(Serializer):
    code = serializers.CharField()
    detail = serializers.CharField()

    def get_fields(self) -> dict[str, Any]:
        # A serializer can't declare an attribute called `fields`.
        by_field = serializers.DictField(child=serializers.ListField(child=text()), required=False)
        return {**super().get_fields(), "fields": by_field}
