from yolonews.core.store import fsck

from .models import Upload


@fsck.prepares("posts/uploads/fsck", "uploads")
def add_files(subjects: list[fsck.Subject]) -> list[fsck.Subject]:
    uploads = (Upload(subject[0]) for subject in subjects)
    return [
        (*subject, upload.path, "yes" if upload.file.exists() else "")
        for subject, upload in zip(subjects, uploads, strict=True)
    ]
