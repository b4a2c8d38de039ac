"""Finds the sentences in the source, and brings the `.pot` and `.po` files up to date.

Run it as `python -m yolonews.locale.extract`.
"""

from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

from yolonews.core.discovery import PROJECT_APPS

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
FOLDERS = ("templates", *PROJECT_APPS)
JINJA = "jinja2.ext:babel_extract"
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": JINJA, ".txt": JINJA}
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}


def source_files() -> Iterator[Path]:
    for folder in FOLDERS:
        yield from sorted(file for file in (ROOT / folder).rglob("*") if file.suffix in EXTRACTORS)


def extract() -> Catalog:
    template = Catalog(
        project="YOLONews",
        version="1",
        msgid_bugs_address="none",
        header_comment="# The sentences of YOLONews.",
    )
    for file in source_files():
        options = {"silent": "false", "template_string": True}
        found = extract_from_file(EXTRACTORS[file.suffix], file, KEYWORDS, options=options)
        for _line, message, _comments, context in found:
            # Without line numbers, so that moving code changes no catalog.
            template.add(message, locations=[(str(file.relative_to(ROOT)), None)], context=context)  # type: ignore[list-item]
    return template


def save(catalog: Catalog, file: Path) -> None:
    with file.open("wb") as output:
        write_po(output, catalog, width=0, no_location=file.suffix == ".po", ignore_obsolete=True)


def main() -> None:
    template = extract()
    if (earlier := HERE / "messages.pot").exists():
        with earlier.open("rb") as lines:
            template.creation_date = read_po(lines).creation_date
    save(template, earlier)
    for file in sorted(HERE.glob("*.po")):
        with file.open("rb") as lines:
            catalog = read_po(lines)
        catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
        save(catalog, file)
        missing = [m for m in catalog if not all(m.string if m.pluralizable else [m.string])]  # type: ignore[arg-type]
        print(f"{file.name}: {len(missing)} to translate")


if __name__ == "__main__":
    main()
