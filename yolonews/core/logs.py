import logging
import re

SECRETS = re.compile(
    r"(?P<before>/(?:setup|reset|confirm|timeline)/)[0-9a-f-]{20,}|(?P<scheme>://[^:/@\s]*:)[^@\s]+(?=@)"
)


class WithoutSecrets(logging.Formatter):
    """Masks one-time links, private feed addresses and passwords in URLs, in tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub(
            lambda found: f"{found['before'] or found['scheme']}***", super().format(record)
        )
