from yolonews.core.member_data import MemberData, register

from . import keys


@register
class ImportData(MemberData):
    left_alone = {
        keys.imported_authors: "Without it, importing the file again would bring the name back.",
        keys.imported_items: "It holds ids and short digests, without which what was erased would come back.",
    }
