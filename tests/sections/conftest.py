import pytest


@pytest.fixture
def make(ada):
    def make(name, *members, moderators=(), **fields):
        section = ada.api("POST", "sections/", {"name": name, "title": name.title(), **fields})
        for role, people in (("members", members), ("moderators", moderators)):
            for person in people:
                ada.api("PUT", f"sections/{name}/{role}/{person.name}/")
        return section

    return make


@pytest.fixture
def pier(make, carol):
    """A public section, which carol moderates."""
    return make("pier", moderators=[carol])


@pytest.fixture
def vault(make, alice, carol):
    """A private one, with alice on its list, which carol moderates."""
    return make("vault", alice, moderators=[carol], visibility="private")
