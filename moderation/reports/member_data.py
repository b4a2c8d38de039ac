import orjson

from accounts.models import User
from yolonews.core import clock, store
from yolonews.core.api.serializers import object_list
from yolonews.core.member_data import ClosedAccount, Json, MemberData, Spammer, register

from . import keys
from .models import Case


@register
class ReportData(MemberData):
    covers = (keys.reports,)
    left_alone = dict.fromkeys(
        (keys.evidence, keys.open_cases),
        "Staff need it until they close the case, and it goes then.",
    )
    exports = {"reports": object_list(help_text="Those still open. Closed ones are not kept.")}

    def export(self, user: User) -> Json:
        reports = []
        for cases in self.ids_in(keys.open_cases()):
            targets = [case.split() for case in cases]
            stored = store.pipelined(*(("HGET", keys.reports(*t), user.id) for t in targets))
            for (kind, item_id), report in zip(targets, stored, strict=True):
                if report:
                    fields = orjson.loads(report)
                    when = clock.as_datetime(fields["time"])
                    reports.append(
                        {
                            "kind": kind,
                            "id": int(item_id),
                            "reason": fields["reason"],
                            "created_at": when,
                        }
                    )
        return {"reports": reports}

    def erase(self, account: ClosedAccount) -> None:
        Case.objects.withdraw_reports(account.id)

    def purge(self, spammer: Spammer) -> None:
        Case.objects.withdraw_reports(spammer.id)
