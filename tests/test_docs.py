import re
from importlib import import_module

from django.conf import settings

from docs.generate import pages


def test_the_generated_pages_are_up_to_date():
    for path, text in pages().items():
        assert path.read_text("utf-8") == text, "Run `python -m docs.generate`."


def test_every_link_in_the_manual_leads_somewhere():
    for page in [settings.BASE_DIR / "README.md", *settings.BASE_DIR.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.is_file(), (page.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_every_css_variable_is_documented():
    css = (settings.BASE_DIR / "yolonews/static/css/base.css").read_text("utf-8")
    manual = (settings.BASE_DIR / "docs/members.md").read_text("utf-8")

    variables = re.findall(r"^  (--[\w-]+):", css, re.MULTILINE)

    assert variables
    assert [variable for variable in variables if f"`{variable}`" not in manual] == []


def test_the_example_script_posts_and_is_then_refused(alice, capsys):
    manual = (settings.BASE_DIR / "docs/api.md").read_text("utf-8")
    (script,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)

    exec(script), exec(script)

    first, second = capsys.readouterr().out.splitlines()
    assert (first, second.split()[0]) == ("/posts/1/tide-tables", "duplicate_url")


def test_the_python_that_the_manual_promises_is_there():
    manual = (
        (settings.BASE_DIR / "docs/api.md").read_text("utf-8").partition("## Python scripts")[2]
    )
    rows = re.findall(r"^\| `([\w.]+)` \| (.+) \|$", manual, re.MULTILINE)

    assert len(rows) > 5
    for module, names in rows:
        owner = import_module(module)
        for name in re.findall(r"`([\w.]+)`", names.partition(", with")[0]):
            if ".objects." in name:
                model, _, name = name.split(".")
                owner = getattr(import_module(module), model).objects
            assert hasattr(owner, name), (module, name)
