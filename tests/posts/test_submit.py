def test_a_link_is_listed_with_its_authors_upvote(alice, visitor):
    post = alice.submit("R&D at AT&T", url="example.org/one", tags=["c++", "merkle-trees"])

    assert (post["score"], post["my_vote"], post["url"]) == (1, 1, "https://example.org/one")
    assert visitor.ids("posts/?sort=top") == visitor.ids("tags/c++/posts/") == [post["id"]]
    assert visitor.page("/").css_first(".title").text() == "R&D at AT&T"
