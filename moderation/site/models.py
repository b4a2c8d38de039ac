from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from markupsafe import Markup

from yolonews.core import markup
from yolonews.core.manager import own_manager
from yolonews.core.site import Site

if TYPE_CHECKING:
    from .manager import BannerManager, SiteSettingsManager

SIGN_UP_POLICIES = ("open", "invitation", "closed")


@dataclass(frozen=True)
class SiteSettings:
    """All that admins set without a restart."""

    objects: ClassVar[SiteSettingsManager] = own_manager()

    site: Site
    about: str
    css: str
    headline_id: int | None

    @property
    def logo_path(self) -> str | None:
        return f"/logo/{self.site.logo}" if self.site.logo else None


@dataclass(frozen=True)
class Banner:
    objects: ClassVar[BannerManager] = own_manager()

    id: int
    text: str

    @property
    def html(self) -> Markup:
        return markup.render(self.text)
