from dataclasses import dataclass


@dataclass(frozen=True)
class Site:
    """What the layout needs of the `site.settings` hash."""

    name: str = "YOLONews"
    description: str = "Links and conversation, picked by the people who read them."

    sign_up: str = "open"
    logo: str = ""
    stylesheet: str = ""  # its version
    version: str = ""  # changes with any of the above

    @classmethod
    def from_record(cls, record: dict[str, str]) -> "Site":
        return cls(**{name: text for name, text in record.items() if name in cls.__annotations__})
