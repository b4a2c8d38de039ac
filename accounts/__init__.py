"""Members: who they are, how they sign in, and what they have chosen."""

import yolonews  # noqa: F401  # which makes the old names of `yolonews.compat` importable
