from typing import Any

from yolonews.core.store import health, memory

from ..base import SiteCommand, counted

SHOWN = 15


def in_words(size: float) -> str:
    return f"{size / 2**20:,.1f} MB" if size >= 10**6 else f"{size / 2**10:,.0f} KB"


class Command(SiteCommand):
    help = "Tells what uses Redis's memory, and how long it will last. Safe while the site runs."

    def handle(self, **_: Any) -> None:
        uses, state = memory.uses(), health.read()
        for use in uses[:SHOWN]:
            self.say(f"{in_words(use.size):>12} {use.keys:>12,} × {use.pattern:<36} {use.feature}")
        self.say(f"{in_words(sum(use.size for use in uses[SHOWN:])):>12} in all other keys")
        if state.memory is not None:
            limit = (
                f"of {in_words(state.memory_limit)}" if state.memory_limit else "and has no limit"
            )
            self.say(f"With its own tables, Redis uses {in_words(state.memory)} {limit}.")
        if state.daily_growth is None:
            self.say("Its growth is known once the site has run for two days.")
        elif state.days_until_full is None:
            self.say(f"It grows by {in_words(max(state.daily_growth, 0))} a day.")
        else:
            days = counted(state.days_until_full, "day")
            self.say(f"At {in_words(state.daily_growth)} a day, it is full in {days}.")
