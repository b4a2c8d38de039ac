from rest_framework import serializers

from yolonews.core import keys as core_keys
from yolonews.core.member_data import Json, MemberData, register

from . import keys
from .api import full_profile
from .models import User


@register
class AccountData(MemberData):
    # `lua/close.lua` takes the name, address and profile out of these.
    covers = (
        keys.user,
        keys.user_id_by_name,
        keys.role_holders,
        keys.usernames,
        keys.former_names,
        keys.former_feed_tokens,
    )
    left_alone = {
        keys.changed_users: "It holds only ids, and the next hundred changes push them out.",
        core_keys.audit_log: "The public log stays as it was written, until an admin erases the account.",
        core_keys.events: "An event leaves as soon as it is handled.",
        core_keys.failed_events: "The operator needs them, and the newest thousand push them out.",
        core_keys.outside_tasks: "A mail leaves once it is sent. The last one tells of the closing.",
        core_keys.idempotency: "It holds only an id, for a day.",
    }
    exports = {"account": serializers.DictField()}

    def export(self, user: User) -> Json:
        return {"account": full_profile(user, user)}
