"""Live chat boards, and the process that streams events to browsers."""

import yolonews  # noqa: F401  # which makes the old names of `yolonews.compat` importable
