import gc
import os
from importlib import import_module

from django.core.cache import close_caches
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, reset_queries

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yolonews.settings")

application = get_wsgi_application()

# There is no SQL database, and the cache keeps its connections.
for signal in (request_started, request_finished):
    for receiver in (reset_queries, close_old_connections, close_caches):
        signal.disconnect(receiver)

# The first reader shouldn't wait for imports, nor the collector keep walking through them.
import_module("yolonews.urls")
gc.freeze()
gc.set_threshold(20_000)  # a request's objects are mostly gone before a collection is due
