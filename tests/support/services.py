"""Settings for mail and sign-in providers, read from variables as an operator would set them."""

import os
import runpy
import warnings
from unittest import mock

from yolonews.core import environment


def read_services(**options):
    """Options are settings without their `YOLONEWS_`."""
    variables = {f"YOLONEWS_{name}": value for name, value in options.items()}
    with (
        mock.patch.dict(os.environ, variables),
        mock.patch.object(environment, "OPTIONS", []),
        warnings.catch_warnings(action="ignore", category=RuntimeWarning),  # it was imported before
    ):
        return runpy.run_module("yolonews.settings.services")


def use_mail(settings, **options):
    for name, value in read_services(**options).items():
        if "EMAIL" in name:
            setattr(settings, name, value)


def use_providers(settings, **options):
    added = read_services(**options)["SIGN_IN_PROVIDERS"]
    settings.SIGN_IN_PROVIDERS = settings.SIGN_IN_PROVIDERS | added
