from posts.images.models import Image
from yolonews.core.background.events import handles

from ..mirrors.models import Mirror
from .models import Host


@handles("HostsBlocked")
def purge_blocked(since: float) -> None:
    blocked = Host.objects.blocked()
    Mirror.objects.end_those_of(blocked)
    for host in blocked:
        Host.objects.purge(host)
    if blocked:
        Image.objects.forget_unused()
