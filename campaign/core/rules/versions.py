import json
from zlib import crc32


def version_of(value: object) -> int:
    """A form's version for something with no counter. Nine digits is the most that a form sends."""
    text = value if isinstance(value, str) else json.dumps(value, sort_keys=True)
    return crc32(text.encode()) % 10**9
