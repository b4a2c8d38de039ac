import gc
import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yolonews.settings")

application = get_wsgi_application()

# The first reader shouldn't wait for imports, nor the collector keep walking through them.
import_module("yolonews.urls")
gc.freeze()
