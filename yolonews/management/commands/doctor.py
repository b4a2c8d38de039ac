from typing import Any

from django.core.management import CommandError

from yolonews.operations import doctor

from ..base import SiteCommand, counted


class Command(SiteCommand):
    help = "Checks the installation, and says what to do. Exits with 1 on a fault."

    def handle(self, **_: Any) -> None:
        findings = doctor.examine(with_restore=True)
        for finding in findings:
            self.say(f"{finding.verdict:<7}{finding.name:<8} {finding.text}")
        if faults := sum(finding.verdict == "fault" for finding in findings):
            raise CommandError(f"Found {counted(faults, 'fault')}.")
