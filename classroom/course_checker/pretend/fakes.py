"""Makes functions and modules that a student's code takes for the real ones."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from types import FunctionType, MethodType, ModuleType
from typing import Any


def named(name: str, function: Callable[..., Any], own: Any = None) -> Callable[..., Any]:
    """Disguise a function of ours, so that an error calls it what the student does.

    If it stands in for their `own`, it takes whatever arguments that would.
    """

    def call(*values: Any, **options: Any) -> Any:
        try:
            return function(*values, **options)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:  # The call itself was sound.
                raise
        signature = inspect.signature(own if callable(own) else function)
        try:
            given = signature.bind(*values, **options)
        except TypeError as error:
            raise TypeError(f"{name}({', '.join(signature.parameters)}): {error}") from None
        given.apply_defaults()
        return function(*[*given.arguments.values()][: len(inspect.signature(function).parameters)])

    call.__name__ = call.__qualname__ = name
    return call


def stand_in(title: str, real: ModuleType | None = None, /, **parts: Any) -> ModuleType:
    """Make a module of these parts, with the rest from a real one."""
    module = ModuleType(title)
    vars(module).update(vars(real) if real else {})
    for name, part in parts.items():
        is_function = isinstance(part, (FunctionType, MethodType))
        setattr(module, name, named(name, part) if is_function else part)
    return module


def do_nothing(*values: object, **options: object) -> int:
    return 1  # To Windows, that is success.


class Idle:
    """Anything that has no part in the play, such as a thread for music. It obeys every call."""

    def __init__(self, *values: object, **options: object) -> None:
        pass

    def __getattr__(self, name: str) -> Callable[..., int]:
        return do_nothing

    def __enter__(self) -> Idle:
        return self

    def __exit__(self, *details: object) -> None:
        pass


def idle_module(title: str, /, **parts: Any) -> ModuleType:
    """Make a module of these parts, in which any other name is a flag or does nothing."""

    def other(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return 0 if name.isupper() else Idle

    return stand_in(title, **parts, __getattr__=other)
