def propose(author, title="Tabs or spaces?", answers=("Tabs", "Spaces"), **options):
    return author.api("POST", "polls/", {"title": title, "answers": answers}, **options)


def accept(moderator, poll, **options):
    return moderator.api("POST", f"moderation/polls/{poll['id']}/accept/", **options)


def answer(person, poll, position=0, **options):
    body = {"answer_id": poll["answers"][position]["id"]}
    return person.api("POST", f"polls/{poll['id']}/answer/", body, **options)


def votes(person, poll):
    answers = person.api("GET", f"polls/{poll['id']}/")["answers"]
    return {answer["text"]: answer["votes"] for answer in answers}
