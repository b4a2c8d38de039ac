"""If one of the first two fails, run `python -m yolonews.locale.extract`, and translate what it adds."""

import ast
import re

import pytest
from jinja2 import Environment, nodes

from yolonews.core.languages import catalogs
from yolonews.locale import extract

SHIPPED = sorted(catalogs.SHIPPED.glob("*.po"))
SENTENCE = re.compile(r"[A-Za-z’']{2,} [a-z’']{2,}|^[A-Z][a-z]+[ ,.]")
# What takes a sentence for a member. The folders that follow speak to the operator, or to programs.
SAYS = re.compile(
    r"Invalid(\.of)?|Forbidden|NotFound|NotSignedIn|Conflict|TooLarge|Throttled|Unavailable|Unacceptable|Refus(al|ed)|Logged|with_status|messages\.\w+|throttles\.spend"
)
IN_ENGLISH = (
    "management",
    "transfer",
    "files.py",
    "demo",
    "operations",
    "schema.py",
    "snapshots.py",
    "live",
    "failover.py",
    "memory.py",
)


def ids(catalog):
    return {(message.context, message.id) for message in catalog if message.id}


def test_the_template_has_every_sentence_of_the_source_and_no_other():
    assert ids(catalogs.read(catalogs.TEMPLATE)) == ids(extract.extract())


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_a_shipped_language_is_complete_and_keeps_the_placeholders(file):
    catalog = catalogs.read(file)
    messages = [message for message in catalog if message.id]

    assert ids(catalog) == ids(catalogs.read(catalogs.TEMPLATE))
    assert [m.id for m in messages if m.fuzzy or not all(catalogs.forms(m.string))] == []
    assert [m.string for m in messages if catalogs.has_wrong_placeholders(m)] == []
    assert not catalog.obsolete
    assert "Model-translated" in catalog.header_comment


def bare_sentences(node):
    if isinstance(node, ast.Constant) and SENTENCE.search(str(node.value)):
        yield node.value
    elif not (isinstance(node, ast.Call) and re.search("^_$|gettext", ast.unparse(node.func))):
        for child in ast.iter_child_nodes(node):
            yield from bare_sentences(child)


def test_no_refusal_or_notice_is_left_unmarked():
    files = [
        f for f in extract.source_files() if f.suffix == ".py" and not {*IN_ENGLISH} & {*f.parts}
    ]
    calls = (
        n for f in files for n in ast.walk(ast.parse(f.read_text())) if isinstance(n, ast.Call)
    )

    assert [
        s for n in calls if SAYS.fullmatch(ast.unparse(n.func)) for s in bare_sentences(n)
    ] == []


def test_no_function_that_translates_uses_the_underscore_for_something_else():
    trees = (ast.parse(f.read_text()) for f in extract.source_files() if f.suffix == ".py")
    functions = (n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.FunctionDef))

    def uses(function):
        return {type(n.ctx) for n in ast.walk(function) if isinstance(n, ast.Name) and n.id == "_"}

    assert [function.name for function in functions if len(uses(function)) > 1] == []


def test_no_template_has_words_of_its_own():
    strays = []
    for file in extract.source_files():
        if file.suffix == ".html" and file.name != "api_browser.html":
            parts = (
                Environment()
                .parse(re.sub("{% block layout %}[a-z]+", "{% block layout %}", file.read_text()))
                .find_all(nodes.TemplateData)
            )
            html = "·".join(part.data for part in parts)
            attributes = re.findall(r'(?:title|alt|placeholder|aria-label)="([^"·]*)"', html)
            text = re.sub(r"(?s)<pre class.*?</pre>|<[^>]*>", "", html)
            strays += re.findall(r"[A-Za-z]{3,}.{0,30}", " ".join([text, *attributes]))

    assert strays == []


def test_no_script_has_a_sentence_of_its_own():
    scripts = "\n".join(f.read_text() for f in extract.source_files() if f.suffix == ".js")
    unmarked = re.sub(r'n?gettext\("[^"]*"(, "[^"]*")?|//.*', "", scripts)

    assert re.findall(r'["`][A-Z][a-z]+ [a-z][^"`]*', unmarked) == []
