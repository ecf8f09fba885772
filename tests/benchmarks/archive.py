"""Time and peak memory of `export` and `import`, each as a process of its own.

    python -m tests.benchmarks.archive [WARBANDSxROUNDS ...]

Playing the campaigns takes far longer than measuring them. Needs a Unix.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

MANAGE = Path(__file__).parents[2] / "manage.py"
SIZES = ["12x20", "12x200"]
# Linux counts peak memory in kilobytes, and macOS in bytes.
PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def run(home, output, *args):
    """Runs a command on SQLite, and returns what it cost."""
    env = os.environ | {"MUSTERROLL_HOME": str(home), "DATABASE_URL": ""}
    started = time.perf_counter()
    with output.open("wb") as file:
        process = subprocess.Popen([sys.executable, MANAGE, *args], env=env, stdout=file)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"`{args[0]}` failed.")
    wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return f"{wall:.1f} s, {cpu:.1f} s of CPU, {usage.ru_maxrss / PER_MEGABYTE:.0f} MB"


def measure(size, folder):
    warbands, rounds = size.split("x")
    source, target, said, archive = (folder / name for name in ("a", "b", "said", "archive.json"))
    run(source, said, "demo", "--warbands", warbands, "--rounds", rounds, "--seed", "1", "--json")
    exported = run(source, archive, "export", json.loads(said.read_bytes())["slug"])
    run(target, said, "audit")  # Creates the database, which is no part of an import.
    idle = run(target, said, "audit")
    imported = run(target, said, "import", archive)
    run(target, said, "audit")
    with archive.open() as file:
        entries = sum('"rule":' in line and line.startswith('{"number"') for line in file)
    print(f"{size}: {entries:,} entries, {archive.stat().st_size / 2**20:.1f} MB")
    print(f"  starting up: {idle}\n  export: {exported}\n  import: {imported}", flush=True)


if __name__ == "__main__":
    for size in sys.argv[1:] or SIZES:
        with TemporaryDirectory() as folder:
            measure(size, Path(folder))
