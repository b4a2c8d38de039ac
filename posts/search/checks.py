from yolonews.core.store import fsck

from .models import Search


@fsck.prepares("posts/search/fsck", "post")
def add_terms(subjects: list[fsck.Subject]) -> list[fsck.Subject]:
    return [
        tuple(entry.values())
        for entry in Search.objects.entries([post_id for (post_id,) in subjects])
    ]
