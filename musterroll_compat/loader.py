"""Applies a released module's lines of the table when that module is imported."""

import sys
import tomllib
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from inspect import isfunction, signature
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

TABLE = tomllib.loads(Path(__file__).with_name("table.toml").read_text(encoding="utf-8"))
MOVED: dict[str, str] = TABLE["modules"]
PACKAGES = {*TABLE["packages"]}
IN_PLACE = {*TABLE["in_place"], *TABLE["names"], *TABLE["attributes"]} - {*MOVED, *PACKAGES}


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED or name in PACKAGES:
            return ModuleSpec(name, _Moved(name, __file__), is_package=name in PACKAGES)
        if name in IN_PLACE and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _InPlace(name, str(spec.origin))
            return spec
        return None


class _Moved(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        # The very same module, so that what a program sets on it takes effect. A package stays
        # empty, because its old modules are found through the table.
        if self.name not in PACKAGES:
            module = sys.modules[self.name] = import_module(MOVED[self.name])
        _restore(self.name, module)


class _InPlace(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _restore(self.name, module)


def _restore(released: str, module: ModuleType) -> None:
    names: dict[str, str] = TABLE["names"].get(released, {})

    def old_name(name: str) -> Any:
        if name in names:
            now = names[name]
            found = resolve_name(now) if ":" in now else getattr(module, now)
            return _with_old_arguments(found) if isfunction(found) else found
        if f"{released}.{name}" in MOVED.keys() | PACKAGES:
            return import_module(f"{released}.{name}")
        raise AttributeError(f"module {released!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = old_name
    own = [v for v in vars(module).values() if getattr(v, "__module__", "") == module.__name__]
    for holder in (module, *(found for found in own if isinstance(found, type))):
        for name, found in list(vars(holder).items()):
            if isfunction(found) and (holder is not module or found in own):
                kept = _with_old_arguments(found)
                if kept is not found and (name == "__init__" or not name.startswith("_")):
                    setattr(holder, name, kept)
    for cls, attributes in TABLE["attributes"].get(released, {}).items():
        for old, now in attributes.items():
            setattr(getattr(module, cls), old, resolve_name(now) if ":" in now else _alias(now))


def _with_old_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    takes = signature(function).parameters
    renamed = {old: now for old, now in TABLE["arguments"].items() if now in takes}
    if not renamed or renamed.keys() & takes:
        return function

    @wraps(function)
    def call(*args: Any, **named: Any) -> Any:
        return function(*args, **{renamed.get(name, name): v for name, v in named.items()})

    return call


def _alias(name: str) -> property:
    return property(lambda self: getattr(self, name), lambda self, to: setattr(self, name, to))
