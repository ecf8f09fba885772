"""Prints each released name that no longer works: `python -m tests.compat.names`.

It runs as a program of its own, because importing old names leaves them in the process.
"""

from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path

import django

from musterroll_compat.loader import TABLE

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
REST = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def released():
    """Module, name and arguments. In the lists, "=" ends an optional argument."""
    for listed in sorted(Path(__file__).parent.glob("released-*.txt")):
        module = ""
        for line in listed.read_text().splitlines():
            if line.startswith(" "):
                name, _, arguments = line.strip().removesuffix(")").partition("(")
                yield module, name, arguments.split(", ") if arguments else []
            else:
                module = line
                yield module, "", []


def is_field(holder, name):
    declared = (getattr(cls, "__annotations__", {}) for cls in getattr(holder, "__mro__", ()))
    return any(name in fields for fields in (*declared, getattr(holder, "base_fields", ())))


def fault(module, name, arguments):
    found = import_module(module)
    for part in filter(None, name.split(".")):
        if not hasattr(found, part):
            return None if is_field(found, part) else "is gone"
        found = getattr(found, part)
    return arguments and callable(found) and fault_in_arguments(found, arguments)


def fault_in_arguments(function, arguments):
    takes = {n: p for n, p in signature(function).parameters.items() if p.kind not in REST}
    in_order = [name for name, p in takes.items() if p.kind in POSITIONAL]
    required = {name for name, p in takes.items() if p.default is p.empty}
    by_position = arguments.index("*") if "*" in arguments else len(arguments)
    for at, written in enumerate(arguments):
        name = written.rstrip("=")
        if name not in takes and hasattr(function, "__wrapped__"):
            name = TABLE["arguments"].get(name, name)
        if name != "*" and name not in takes:
            return f"has lost the argument {name}"
        if at < by_position and in_order[at : at + 1] != [name]:
            return f"has moved the argument {name}"
        if not written.endswith("="):
            required.discard(name)
    return required and f"now needs {', '.join(sorted(required))}"


if __name__ == "__main__":
    django.setup()
    for module, name, arguments in released():
        if found := fault(module, name, arguments):
            print(f"{module}.{name} {found}")
