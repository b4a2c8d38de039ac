"""Brings what is stored in line with a setting that has changed, so that no change needs a repair."""

import shutil
from collections.abc import Callable
from pathlib import Path

from django.conf import settings

from yolonews.core import keys, store
from yolonews.core.background.jobs import all_jobs
from yolonews.core.errors import Refusal
from yolonews.core.files import whole_file
from yolonews.core.store.outages import best_effort

# Keys that expired under a shorter one don't come back, and `fsck` must not ask for them.
LIFETIMES = ("DUPLICATE_WINDOW", "VOTE_WINDOW")


def follow() -> None:
    used = store.client().hgetall(keys.settings_used())
    ranking = f"{settings.RANK_EXPONENT} {settings.TOP_SIZE}"
    present = {"ranking": ranking}
    for name in LIFETIMES:
        present[name] = str(min(getattr(settings, name), int(used.get(name, 10**12))))
    if used != present:
        with best_effort():
            if used.get("ranking", ranking) != ranking:
                all_jobs()["rank"].run()
            store.client().hset(keys.settings_used(), mapping=present)


def _move(files: list[Path], target: Path) -> None:
    for file in files:
        (folder := target / file.parent.name).mkdir(0o700, parents=True, exist_ok=True)
        with whole_file(folder / file.name) as draft, file.open("rb") as content:
            shutil.copyfileobj(content, draft)
        file.unlink()


def move_uploads(report: Callable[[str], object]) -> None:
    """From the folder that this host used last, once a setting names another."""
    note, present = Path(settings.DATA_DIR, "uploads_folder"), Path(settings.UPLOAD_DIR)
    # Relative if it is in the data folder, so that a copy of that takes nothing from the original.
    former = Path(settings.DATA_DIR, note.read_text("utf-8") if note.exists() else "uploads")
    files = list(former.glob("??/[!.]*"))
    try:
        if files and not (present.exists() and present.samefile(former)):
            report(f"Moving members' pictures from {former} to {present}.")
            _move(files, present)
        note.write_text(str(present).removeprefix(f"{settings.DATA_DIR}/"), "utf-8")
    except OSError as error:
        raise Refusal(f"Can't move them: {error.strerror}.") from None
