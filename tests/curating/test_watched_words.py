import pytest

from tests.support.people import Person
from yolonews.core.text.words import WordList, Words


@pytest.fixture(autouse=True)
def filters(ada):
    ada.api("PATCH", "site/filters/", {"hold_words": ["free casino"], "refuse_words": ["viagra"]})


@pytest.mark.parametrize(
    "text",
    [
        "_viagra_",
        "via\u2066\u2069gra",
        "via\ufe00gra",
        "via**gra**",
        "v&#105;agra",
        "via\u200bgra",
        "VÍAGRA",
        "[vi](/a)agra",
        "![viagra](https://a.example/a.png)",
    ],
)
def test_a_word_is_matched_as_it_is_shown(alice, text):
    post = alice.submit()

    alice.api("POST", "posts/", {"title": "Cheap", "text": text}, status=400)
    alice.api("POST", f"posts/{post['id']}/comments/", {"text": text}, status=400)


def test_a_suggested_title_is_held_to_the_same_words(alice, mona, visitor):
    route = f"posts/{alice.submit('Tides')['id']}/suggestions/"

    for n in range(3):
        member = Person.join(f"member{n}")
        member.api("POST", route, {"title": "Buy _viagra_"}, status=400)
        member.api("POST", route, {"title": "Free casino"})

    assert visitor.api("GET", "posts/1/")["title"] == "Tides"
    assert mona.results("moderation/queue/")[0]["notes"] == [
        "title: Free casino (member0, member1, member2)"
    ]


def test_only_whole_words_match_where_a_script_has_spaces():
    words = WordList(["art", "c++", "free casino", "垃圾"])

    def found(text):
        return {"".join(each.split()) for each in words.found_in(Words(text))}

    assert found("Party, casino free, c+") == set()
    assert found("ART: c++, free\n casino 这是垃圾邮件") == {"art", "c++", "freecasino", "垃圾"}
