"""Only the `import` command shows these, so they are not translated."""

from yolonews.core.errors import Conflict
from yolonews.core.wording import Refused

REFUSALS = {
    "other_source": Refused(
        Conflict,
        "Another item with this id was imported before. "
        "If this file is from another site, name it with --source.",
    ),
    "orphan": Refused(
        Conflict, "Item %(parent)s, which it belongs to, is neither in the file nor imported."
    ),
}
