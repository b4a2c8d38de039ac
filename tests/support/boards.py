def say(person, text="Hello", channel="free", **options):
    return person.api("POST", f"boards/{channel}/messages/", {"text": text}, **options)


def said(person, channel="free"):
    """Oldest first."""
    messages = person.results(f"boards/{channel}/messages/?limit=100")
    return [message["text"] for message in reversed(messages)]
