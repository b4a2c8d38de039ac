import logging
import re

# Each match is a group to keep, and then a secret.
SECRETS = re.compile(
    r"(/(?:setup|reset|confirm|timeline|unsubscribe)/)[0-9a-z-]{20,}"
    r"|(://[^:/@\s]*:)[^\s'\"]+(?=@)"
    r"|([?&](?:password|invitation|grant|code)=)[^&\s'\"]+"
)


class WithoutSecrets(logging.Formatter):
    """Masks one-time links, private feed addresses and passwords in URLs, in tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub(r"\1\2\3***", super().format(record))
