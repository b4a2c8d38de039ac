from accounts.models import User
from boards.access import guards

from .models import Section


@guards("section", is_board=True)
def whoever_may_enter(section_id: int, viewer: User | None) -> Section:
    return Section.objects.get(section_id, viewer)
