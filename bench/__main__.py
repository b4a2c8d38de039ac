"""Measures a real `serve` with wrk. docs/performance.md describes each figure."""

import argparse
import os
import tempfile
from pathlib import Path

import django

from .sizes import SIZES


def main() -> None:
    parser = argparse.ArgumentParser(prog="bin/bench", description=__doc__)
    parser.add_argument("--size", choices=SIZES, default="usual")
    parser.add_argument(
        "--only",
        default="",
        help="only the work whose name has this in it; or several, with commas",
    )
    parser.add_argument(
        "--keep", type=Path, help="a folder to keep the made-up site in, for the next run"
    )
    parser.add_argument("--texts", type=Path, help="real comments, as lines of JSON with a `text`")
    parser.add_argument(
        "--stories", type=Path, help="only measure similar stories, on a file of real ones"
    )
    parser.add_argument(
        "--import",
        dest="importing",
        nargs="?",
        const="lobsters",
        choices=("lobsters", "discourse"),
        help="only time an import",
    )
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="yolonews-bench-") as scratch:
        for name in [name for name in os.environ if name.startswith("YOLONEWS_")]:
            del os.environ[name]
        os.environ.update(
            DJANGO_SETTINGS_MODULE="yolonews.settings",
            YOLONEWS_DATA_DIR=f"{scratch}/site",
            YOLONEWS_RATE_LIMITS="off",
            YOLONEWS_SUBMIT_INTERVAL="0",
            YOLONEWS_FETCH_ALLOW="127.0.0.1/32",
        )
        kept = options.keep and options.keep.resolve()
        stories = options.stories and options.stories.resolve()
        texts = options.texts and options.texts.resolve()
        os.chdir(scratch)  # away from any `.env`
        django.setup()
        from .importing import measure
        from .run import run
        from .search import similar_stories
        from .texts import make_up

        if stories:
            print(similar_stories(stories))
        elif options.importing:
            print(measure(options.importing, SIZES[options.size]))
        else:
            size = SIZES[options.size]
            run(size, options.only, kept, texts or make_up(Path("texts").resolve(), size.comments))


main()
