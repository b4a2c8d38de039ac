from yolonews.core.background import queues

from .runner import Runner

queues.runners.append(Runner())
