"""What moderators and admins do."""

import yolonews  # noqa: F401  # which makes the old names of `yolonews.compat` importable
