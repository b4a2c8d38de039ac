"""Rules of the code base that no linter knows."""

import re
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions

import grimp
import pytest
from django.conf import settings
from django.urls import get_resolver
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from redis.exceptions import ResponseError

from posts.models import Post
from tests.support.surface import routes
from yolonews.core import wording
from yolonews.core.store import lua
from yolonews.core.store.keyspace import declarations


def files(pattern):
    return [p for app in settings.PROJECT_APPS for p in (settings.BASE_DIR / app).rglob(pattern)]


def name_of(path):
    feature = str(path.relative_to(settings.BASE_DIR)).partition("/lua/")[0]
    return f"{feature.removeprefix('yolonews/')}/{path.stem}"


SCRIPTS = [name_of(path) for path in files("lua/*.lua") if path.stem != "frame"]
LUA = "\n".join(path.read_text("utf-8") for path in files("*.lua"))


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph(*settings.PROJECT_APPS, cache_dir=None)

    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}

    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_every_route_has_a_name_of_its_own():
    found = [
        (route[:4] == "api/", entry.name) for route, entry in routes(get_resolver().url_patterns)
    ]

    assert all(name for _, name in found)
    assert len(set(found)) == len(found)


def test_templates_name_only_routes_that_exist_and_spell_out_no_path():
    source = "\n".join(
        p.read_text("utf-8") for p in (settings.BASE_DIR / "templates").rglob("*.html")
    )
    names = {entry.name for _, entry in routes(get_resolver().url_patterns)}

    assert set(re.findall(r'path_to\("(?:api:)?(\w+)"[,)]', source)) <= names
    assert re.findall(r'(?:href|action|src)="/[^"]*"', source) == []


def test_every_script_is_declared_and_compiles(redis):
    source = "\n".join(path.read_text("utf-8") for path in files("*.py"))

    for name in SCRIPTS:
        assert f'"{name}"' in source
        assert redis.script_load(lua.compiled(name, ()).source)


def test_lua_uses_only_what_an_include_gives():
    """Luacheck knows of undeclared names, but not of a table's fields."""
    unknown = []
    for path in files("*.lua"):
        text = path.read_text("utf-8")
        for table, include in re.findall(r"local (\w+) = require\('(.+)'\)", text):
            given = lua.source_of(include, "lua/includes")
            assert f"\nreturn {table}\n" in given, f"{path} calls {include} by another name"
            unknown += [
                f"{path.name}: {table}.{name}"
                for name in re.findall(rf"\b{table}\.(\w+)", text)
                if not re.search(rf"function {table}\.{name}\(|\b{name} = ", given)
            ]

    assert unknown == []


def test_every_refusal_has_its_words_and_every_wording_a_use():
    refusals = wording.table("REFUSALS")
    python = "\n".join(p.read_text("utf-8") for p in files("*.py") if p.name != "wording.py")
    # A name may also be put together, as in `'removed_' .. kind`.
    parts = set(re.findall(r"['\"](\w+)['\"{]", LUA + python))

    assert set(re.findall(r"refuse\('(\w+)'[,)]", LUA)) <= refusals.keys()
    assert [
        name
        for name in (*refusals, *wording.table("LOG"), *wording.table("NOTICES"))
        if not any(
            name.startswith(p) if p[-1] == "_" else name == p or (p[0] == "_" and name.endswith(p))
            for p in parts
        )
    ] == []


@pytest.mark.leaves_damage
@pytest.mark.parametrize(
    ("damage", "file", "words"),
    [
        (("SET", "posts.latest", "text"), "posts/lua/includes/ranking.lua", "ZREVRANK"),
        (("HDEL", "post:1", "tags"), "posts/lua/includes/listing.lua", "gmatch(post.tags"),
    ],
)
def test_an_error_in_lua_names_its_file_and_line(redis, alice, bob, damage, file, words):
    from posts.models import DELETE
    from posts.votes.models import Vote

    Post.objects.submit(alice.user, "A story")
    redis.execute_command(*damage)

    with pytest.raises(ResponseError, match=re.escape(file)) as caught:
        DELETE(actor=alice.id, id=1) if "tags" in damage else Vote.objects.on_post(bob.user, 1, 1)

    line = int(re.search(r"\.lua:(\d+)", str(caught.value))[1])
    assert words in (settings.BASE_DIR / file).read_text("utf-8").splitlines()[line - 1]


def test_lua_too_uses_only_its_own_app_and_those_below():
    order = ["core", *settings.PROJECT_APPS[1:], "migrations"]
    wrong = []
    for path in files("*.lua"):
        text, own = path.read_text("utf-8"), order.index(name_of(path).partition("/")[0])
        owners = [declarations()[key].owner for key in re.findall(r"(?<![\w.])keys\.(\w+)", text)]
        for used in [*owners, *lua.REQUIRE.findall(text), *lua.CONSTANT.findall(text)]:
            app = re.split("[./]", used.removeprefix("yolonews."))[0]
            if app not in order[: own + 1]:
                wrong.append(f"{path}: {used}")

    assert wrong == []


def test_every_listener_has_its_event():
    assert lua.listeners().keys() <= set(lua.EVENT.findall(LUA))


def test_whatever_is_imported_is_declared():
    project = tomllib.loads((settings.BASE_DIR / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {canonicalize_name(Requirement(each).name) for each in project["dependencies"]}
    graph = grimp.build_graph(
        *settings.PROJECT_APPS, include_external_packages=True, cache_dir=None
    )

    assert [
        module
        for module, packages in packages_distributions().items()
        if module in graph.modules and module not in settings.PROJECT_APPS
        if declared.isdisjoint(map(canonicalize_name, packages))
    ] == []


def test_scripts_read_a_comment_in_a_way_that_finds_a_sealed_one():
    direct = r"(call\('H(M?GET|GETALL|EXISTS)', |read_hash\(|(?<![.\w])exists\()keys\.comment\("

    assert {path.name for path in files("*.lua") if re.search(direct, path.read_text("utf-8"))} == {
        "seal.lua", "read.lua", "fsck_torn_writes.lua",
    }  # fmt: skip
