"""What a reader has chosen not to be shown: the last step of the rule in `visibility.py`."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, Self, TypeVar

from accounts.models import User
from accounts.mutes.models import ALL_BOTS, MuteFilter, Story, mute_filter

from .items import Item

NO_MUTES = mute_filter(())


class Filterable(Story, Protocol):
    @property
    def user_id(self) -> int: ...
    @property
    def language(self) -> str: ...


F = TypeVar("F", bound=Filterable)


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

    def hides_comment(self, comment: Item, post: Filterable) -> bool:
        return comment.user_id != self.user_id and (
            self.hides(post)
            or self.mutes.hides_user(comment.author)
            or (comment.is_bot and self.mutes.hides_user(ALL_BOTS))
            or self.mutes.hides_words_of(comment.text)
        )
