"""All that is published and discussed: links, diaries, articles and polls."""

import yolonews  # noqa: F401  # which makes the old names of `yolonews.compat` importable
