import logging
import re

# Every link that lets someone in is served under this prefix.
SECRET = re.compile(r"/key/[^\s'\"]+", re.IGNORECASE)


class WithoutLinks(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security."):
            record.exc_info = None  # The visitor's fault, and one line says it all.
        return SECRET.sub("/key/[hidden]", super().format(record))
