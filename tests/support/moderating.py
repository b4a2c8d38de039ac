def sanction(moderator, person, kind="block", *, days=3, reason="Rude.", **options):
    body = {"days": days, "reason": reason}
    return moderator.api("PUT", f"moderation/users/{person.name}/{kind}/", body, **options)


def remove(moderator, kind, item, verb="remove", reason="Spam.", **options):
    route = f"moderation/{kind}s/{item['id']}/{verb}/"
    return moderator.api("POST", route, {"reason": reason}, **options)


def restore(moderator, kind, item, **options):
    return remove(moderator, kind, item, "restore", "A mistake.", **options)


def report(member, kind, item, reason="Off topic.", **options):
    return member.api(
        "POST", "reports/", {"kind": kind, "id": item["id"], "reason": reason}, **options
    )


def cases(moderator):
    return [
        (case["target"]["kind"], case["target"]["id"], case["report_count"])
        for case in moderator.results("moderation/reports/")
    ]


def logged(reader, route="moderation/log/"):
    """Oldest first, each as a line."""
    return [
        f"{entry['actor']} {entry['action']} {entry['subject']}".strip()
        + (f": {entry['reason']}" if entry["reason"] else "")
        for entry in reversed(reader.results(f"{route}?limit=100"))
    ]
