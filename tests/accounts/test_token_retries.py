def test_a_retried_request_for_a_token_makes_one(alice):
    key = {"Idempotency-Key": "k"}

    first, second = (alice.api("POST", "me/tokens/", {"name": "bot"}, **key) for _ in range(2))

    assert first == second
    assert sorted(token["kind"] for token in alice.results("me/tokens/")) == ["api", "session"]


def test_a_retry_does_not_bring_a_revoked_token_back(alice):
    key = {"Idempotency-Key": "k"}
    alice.api(
        "DELETE", f"me/tokens/{alice.api('POST', 'me/tokens/', {'name': 'bot'}, **key)['id']}/"
    )

    refused = alice.api("POST", "me/tokens/", {"name": "bot"}, status=409, **key)

    assert refused["code"] == "token_revoked"
    assert [token["kind"] for token in alice.results("me/tokens/")] == ["session"]
