"""What admins do for a member who can't do it alone. Pages and the API ask for the admin's password first."""

from __future__ import annotations

from typing import ClassVar

from accounts import avatars
from accounts import keys as account_keys
from accounts.models import Role, User
from accounts.validation import clean_email
from yolonews.core import store
from yolonews.core.caching import Topic
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import checked_reason, validated

HELP = Script("moderation/members/help", changes=[Topic.PEOPLE])


class Membership:
    objects: ClassVar[MembershipManager]


class MembershipManager(Manager[Membership]):
    def with_address(self, admin: User, email: str) -> list[User]:
        admin.require(Role.ADMIN)
        if not (wanted := validated("email", clean_email, email).lower()):
            return []
        return User.objects.known_as(wanted) or User.objects.fetch_many(self._unconfirmed(wanted))

    def _unconfirmed(self, email: str) -> list[int]:
        """These have no index, so it reads every account."""
        found = []
        for ids in batches(range(1, User.objects.count() + 1), 2000):
            stored = store.pipelined(
                *(("HGET", k, "email") for k in account_keys.user.for_each(ids))
            )
            found += [
                id_ for id_, each in zip(ids, stored, strict=True) if (each or "").lower() == email
            ]
        return found

    def _help(self, admin: User, user: User, event: str, reason: str, **more: object) -> User:
        admin.require(Role.ADMIN)
        reason = checked_reason(reason)
        return User.from_record(
            HELP(actor=admin.id, user=user.id, event=event, reason=reason, **more)
        )

    def see_address(self, admin: User, user: User, reason: str = "") -> User:
        return self._help(admin, user, "saw_address", reason)

    def change(
        self,
        admin: User,
        user: User,
        username: str | None = None,
        email: str | None = None,
        reason: str = "",
    ) -> User:
        """The admin vouches for the address, so it counts as confirmed."""
        admin.require(Role.ADMIN)
        email = email and validated("email", clean_email, email)
        if username is not None:
            user = User.objects.rename(admin, user, username, reason)
        if email is None:
            return user
        return self._help(
            admin, user, "changed_address", reason, email=email, avatar=avatars.gravatar(email)
        )

    def end_two_factor(self, admin: User, user: User, reason: str = "") -> User:
        return self._help(admin, user, "ended_two_factor", reason)

    def send_reset(self, admin: User, user: User, reason: str = "") -> User:
        return self._help(admin, user, "sent_reset", reason)


Membership.objects = MembershipManager()
