from typing import Any, NamedTuple

from django.conf import settings


class Arrival(NamedTuple):
    """What is known of a post or a comment that was written on another server."""

    fields: dict[str, str]  # to store with it
    mentions: frozenset[str]  # of this site's members; there, a bare `@name` means someone else
    is_vetted: bool = False  # by the moderators of a community that is mirrored here

    def added_to(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments of the script that stores it."""
        if writing := arguments["writing"]:
            typed = writing["mentions"].split()
            names = [name for name in typed if name in self.mentions]
            names += [name for name in typed if "@" in name]
            writing = writing | {"mentions": " ".join(names[: settings.PROBATION_MENTIONS])}
        return arguments | {
            "writing": writing,
            "fields": arguments.get("fields", {}) | self.fields,
            "screen": arguments["screen"] | {"is_vetted": self.is_vetted},
        }


def with_arrival(arguments: dict[str, Any], arrival: Arrival | None) -> dict[str, Any]:
    return arrival.added_to(arguments) if arrival else arguments
