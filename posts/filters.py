"""What a reader has chosen not to be shown: the last step of the rule in `visibility.py`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, Self, TypeVar

from accounts.models import User
from accounts.mutes.models import ALL_BOTS, MuteFilter, Story, mute_filter

NO_MUTES = mute_filter(())


class Filterable(Story, Protocol):
    @property
    def user_id(self) -> int: ...
    @property
    def language(self) -> str: ...


class FilterableComment(Protocol):
    @property
    def user_id(self) -> int: ...
    @property
    def post_id(self) -> int: ...
    @property
    def author(self) -> str | None: ...
    @property
    def is_bot(self) -> bool: ...
    @property
    def text(self) -> str: ...


F = TypeVar("F", bound=Filterable)
C = TypeVar("C", bound=FilterableComment)


class Filters(NamedTuple):
    """Their mutes, hidden posts and languages. None of these hides what they wrote themselves."""

    user_id: int | None = None
    mutes: MuteFilter = NO_MUTES
    languages: tuple[str, ...] = ()
    asked_languages: tuple[
        str, ...
    ] = ()  # for one list; they go before their own, and spare nothing

    @classmethod
    def of(cls, viewer: User | None, mutes: MuteFilter, asked: tuple[str, ...] = ()) -> Self:
        if viewer is None:
            return cls(asked_languages=asked)
        return cls(viewer.id, mutes, () if asked else viewer.content_languages, asked)

    def apply(self, posts: Sequence[F | None]) -> list[F | None]:
        """None takes the place of each that is filtered out."""
        shown, hidden = list(posts), self.mutes.hidden_among(posts)
        if wanted := self.asked_languages or self.languages:
            hidden += [n for n, post in enumerate(posts) if post and post.language not in wanted]
        for position in hidden:
            if (post := shown[position]) and (
                post.user_id != self.user_id
                or (self.asked_languages and post.language not in wanted)
            ):
                shown[position] = None
        return shown

    def hides(self, post: Filterable) -> bool:
        return self.apply([post]) == [None]

    def apply_to_comments(
        self, comments: Sequence[C | None], posts: Mapping[int, Filterable]
    ) -> list[C | None]:
        """A comment goes with its post too."""
        kept = {id_ for id_, post in zip(posts, self.apply([*posts.values()]), strict=True) if post}
        mutes = self.mutes

        def is_hidden(comment: C) -> bool:
            return comment.user_id != self.user_id and (
                comment.post_id not in kept
                or mutes.hides_user(comment.author)
                or (comment.is_bot and mutes.hides_user(ALL_BOTS))
                or mutes.hides_words_of(comment.text)
            )

        return [None if comment and is_hidden(comment) else comment for comment in comments]
