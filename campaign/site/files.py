"""What the settings need from the disk."""

import hashlib
import secrets
import tempfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        # Linking a finished file means that two first starts agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def static_version(folder: Path) -> str:
    """Changes whenever a static file does, so that browsers may keep each one for ever."""
    digest = hashlib.sha256(f"{version('django-htmx')} {version('django-ninja')}".encode())
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
