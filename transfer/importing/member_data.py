from hashlib import sha1

from yolonews.core.member_data import ClosedAccount, MemberData, register

from . import keys


@register
class ImportData(MemberData):
    covers = (keys.imported_authors,)
    left_alone = {
        keys.imported_items: "It holds ids and short digests, without which what was erased would come back.",
    }
    scans_the_site = True

    def erase(self, account: ClosedAccount) -> None:
        """A digest takes the place of an author's name, or the same file would bring them back."""
        for key in self.scan(keys.imported_authors) if account.erase else ():
            for name, user_id in list(self.redis.hscan_iter(key, count=1000)):
                if int(user_id) == account.id and not (name.isdecimal() or name.startswith("#")):
                    self.redis.hset(key, f"#{sha1(name.encode()).hexdigest()}", user_id)
                    self.redis.hdel(key, name)
