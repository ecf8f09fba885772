import atexit
import os
import shutil
import tempfile

os.environ["MUSTERROLL_HOME"] = tempfile.mkdtemp(prefix="musterroll-tests-")
atexit.register(shutil.rmtree, os.environ["MUSTERROLL_HOME"], ignore_errors=True)

from campaign.site.settings import *  # noqa: E402, F403
from campaign.site.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # A file, not memory, gives each of the live server's threads a connection of its own.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["OPTIONS"]["pool"]["max_size"] = 12  # A thread for each request.
