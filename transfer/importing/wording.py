"""Only the `import` command shows these, so they are not translated."""

from yolonews.core.errors import Conflict
from yolonews.core.wording import Refused

REFUSALS = {
    "other_source": Refused(
        Conflict,
        "Another item or member with this id was imported before. "
        "If this is from another site, name it with --source.",
    ),
    "orphan": Refused(
        Conflict, "Item %(parent)s, which it belongs to, is neither in the file nor imported."
    ),
    "unknown_member": Refused(Conflict, "Member %(member)s is neither in the file nor imported."),
    "not_mergeable": Refused(
        Conflict,
        "It stays on its own: the post that it was merged into is deleted, or it has duplicates itself.",
    ),
}
