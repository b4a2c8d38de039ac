import gzip
import unicodedata

import pytest

from transfer.sources.files import read_rows
from transfer.sources.rows import entry_of
from transfer.sources.values import as_score, as_time
from yolonews.core.errors import Refusal
from yolonews.core.text.validation import Unacceptable

CLEAN = """\
title,url,text,tags,author,score,created_at
Café culture,https://example.org/,,"food, travel",josé,1234,2023-01-05 14:05:00
"Say ""hi"", all",,"One.
Two.",,bob,-3,2023-03-24 09:30:00
"""
SAVED = {
    "byte order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "semicolons": "sep=;\n" + CLEAN.replace(", ", "~").replace(",", ";").replace("~", ", "),
    "tabs": CLEAN.replace(", ", "~").replace(",", "\t").replace("~", ", "),
    "title rows and empty rows": f"Our stories,,\n,,\n{CLEAN},,,,,,\n\n",
    "headings as words": CLEAN.replace("title", " Title").replace("created_at", "Created At"),
    "an empty last column": CLEAN.replace(":00\n", ":00,\n"),
    "formatted numbers": CLEAN.replace("1234", '"1,234"').replace("-3,", "\u22123.0,"),
    "formatted dates": CLEAN.replace("2023-03-24 09:30:00", "3/24/2023 9:30 AM"),
    "separate accents": unicodedata.normalize("NFD", CLEAN),
    "fixed spaces": CLEAN.replace("Café ", "Café\xa0"),
}


@pytest.fixture
def read(tmp_path):
    def rows(content, *encoding):
        path = tmp_path / "export"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_rows(path, *encoding))

    return rows


def stories(rows):
    return [(e.key, e.author, e.time, e.arguments) for e in (entry_of(row, None) for row in rows)]


def test_a_csv_as_a_spreadsheet_saves_it_reads_like_a_clean_one(read):
    clean = stories(read(CLEAN))

    assert [(post["fields"]["title"], post["score"]) for *_, post in clean] == [
        ("Café culture", 1234),
        ('Say "hi", all', -3),
    ]
    for form, content in SAVED.items():
        assert stories(read(content)) == clean, form
    assert stories(read(CLEAN.encode("utf-16"), "utf-16")) == clean


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.encode("cp1252"), "Line 2 is not utf-8.*--encoding"),
        (CLEAN.encode("utf-16"), "--encoding utf-16"),
        ("title\nTides".encode("utf-16-be"), "--encoding utf-16"),
        (b"PK\x03\x04", "Save it as CSV"),
        (gzip.compress(CLEAN.encode())[:-9], "Can't read"),
        ("\n", "is empty"),
        ("name,url\nTides,", "`title` column"),
        ("title,Title\nA,B", "two columns called `title`"),
        ('// Ours\n[\n{"title": "Tides"}]', "starts on line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_a_refusal_names_its_cause(read, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("content", "good", "bad"),
    [
        ('title,url\n"Open,\nA,\nB,\n', [3, 4], [2]),
        ('title,text,score\nA,"One "two"\nthree",1\nB,,2\n', [4], [2, 3]),
        ("title,score\nA, and B,1\nC,2\n", [3], [2]),
        ("title,url,score\nTotal,a.example,1\nTotal,,1\n-----\n", [2], [3, 4]),
        ('title": "cut off"}\n{"title": "A"}\n', [2], [1]),
        ('[\n{"title": "A"},\n{"title": ', [2], [3]),
        ('[{"title": "A"}]\n[{"title": "B"}]', [1], [2]),
    ],
    ids=["open quote", "stray quote", "comma", "total", "first line", "cut off", "two arrays"],
)
def test_no_row_is_lost_or_made_up_without_a_word(read, content, good, bad):
    rows = read(content)

    assert [row.line for row in rows if not row.problem] == good
    assert [row.line for row in rows if row.problem] == bad


def test_a_time_can_be_written_in_many_ways():
    for text, order in (
        (1672927500, None),
        (1672927500000, None),
        ("202301051405", None),
        ("2023-01-05T15:05+01:00", "dmy"),
        ("Thu Jan 05 2023 15:05:00 GMT+0100", None),
        ("Thu, 05 Jan 2023 14:05:00 GMT", None),
        ("05.01.2023 14:05", "dmy"),
        ("1/5/23 2:05 PM", "mdy"),
    ):
        assert as_time(text, order) == 1672927500, text


def test_a_doubtful_time_or_score_is_never_guessed():
    for text, order, cause in (
        ("01/02/2023", None, "--date-order"),
        ("24/03/2023", "mdy", "does not fit"),
        ("44931.58", None, "day number"),
        ("2023-01-05 14:05 CST", None, "time zone"),
        ("2023-01-05 14:05 +99:00", None, "not a date"),
        ("1.67E+09", None, "not a date"),
        ("March 2023", None, "not a date"),
        ("14:05:00", None, "not a date"),
        ("2999-01-01", None, "future"),
    ):
        with pytest.raises(Unacceptable, match=cause):
            as_time(text, order)
    for score in ("1.000", "1.5", "#DIV/0!", True):
        with pytest.raises(Unacceptable, match="score"):
            as_score(score)


HEADER = '{"type": "community", "format": 1, "source": "a"}\n'


@pytest.mark.parametrize(
    "start", ['{"title": "A"}\n', "title,url\n", HEADER], ids=["JSON", "CSV", "community"]
)
def test_an_endless_line_is_refused(bring_in, start):
    outcome = bring_in(gzip.compress(start.encode() + b"x" * 30_000_000, 1))

    assert "Line 2 is longer than" in outcome.failure


@pytest.mark.parametrize("depth", [600, 100_000])
@pytest.mark.parametrize(
    "line",
    [
        '{"title": "A"}\n{"title": "B", "tags": %s}\n',
        '[{"title": "A"},\n{"title": %s}]',
        HEADER + '{"extra": %s, "type": "post", "id": 1, "title": "B"}\n',
    ],
    ids=["lines", "array", "community"],
)
def test_a_line_that_is_nested_too_deeply_is_named(bring_in, line, depth):
    outcome = bring_in(line % ("[" * depth + "]" * depth))

    assert outcome.failure
    assert "ine 2" in " ".join(outcome.problems)
