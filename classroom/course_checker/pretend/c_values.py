"""The part of ctypes that a game needs to talk to Windows, in plain Python.

The real module can read the checker's memory, and WebAssembly has none. As in C, each value here is
some bytes, which may be a part of a larger value's.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import Any


class CType(type):
    def __mul__(cls, length: int) -> type:
        """`c_int * 2` is the type of an array of two."""
        return CType(f"{cls.__name__}_Array_{length}", (CArray,), {"parts": [cls] * length})


class CValue(metaclass=CType):
    memory: memoryview

    @classmethod
    def size_in_bytes(cls) -> int:
        raise NotImplementedError

    @classmethod
    def alignment(cls) -> int:
        return cls.size_in_bytes()

    def __bytes__(self) -> bytes:
        return bytes(self.memory)


class CNumber(CValue):
    letter = "i"  # By which the struct module knows it.

    def __init__(self, value: int = 0) -> None:
        self.memory = memoryview(bytearray(self.size_in_bytes()))
        self.value = value

    @classmethod
    def size_in_bytes(cls) -> int:
        return struct.calcsize("<" + cls.letter)

    @property
    def value(self) -> Any:
        return struct.unpack("<" + self.letter, self.memory)[0]

    @value.setter
    def value(self, number: Any) -> None:
        size = self.size_in_bytes()
        if not isinstance(number, int):
            raise TypeError(f"{type(self).__name__} needs a whole number, not {number!r}")
        self.memory[:] = (number % 256**size).to_bytes(size, "little")


class CGroup(CValue):
    """Several values, one after another."""

    parts: list[Any] = []  # Their types.

    def __init__(self, *values: Any) -> None:
        self.memory = memoryview(bytearray(self.size_in_bytes()))
        for index, value in enumerate(values):
            self.put(index, value)

    @classmethod
    def types(cls) -> list[Any]:
        return cls.parts

    @classmethod
    def alignment(cls) -> int:
        return max((part.alignment() for part in cls.types()), default=1)

    @classmethod
    def offsets(cls) -> Iterator[int]:
        """Give where each part begins, and then where the whole ends."""
        place = 0
        for part in cls.types():
            place += -place % part.alignment()
            yield place
            place += part.size_in_bytes()
        yield place + -place % cls.alignment()

    @classmethod
    def size_in_bytes(cls) -> int:
        return list(cls.offsets())[-1]

    def part_at(self, index: int) -> Any:
        kind = self.types()[index]
        start = list(self.offsets())[:-1][index]
        part = kind.__new__(kind)
        part.memory = self.memory[start : start + kind.size_in_bytes()]
        return part

    def take(self, index: int) -> Any:
        part = self.part_at(index)
        return part.value if isinstance(part, CNumber) else part

    def put(self, index: int, value: Any) -> None:
        part = self.part_at(index)
        if not isinstance(value, CValue):
            value = type(part)(*value) if isinstance(value, tuple) else type(part)(value)
        part.memory[:] = value.memory


class CArray(CGroup):
    __getitem__ = CGroup.take
    __setitem__ = CGroup.put

    def __len__(self) -> int:
        return len(self.parts)


class Structure(CGroup):
    _fields_: list[tuple[str, Any]] = []

    def __init__(self, *values: Any, **fields: Any) -> None:
        super().__init__(*values)
        for name, value in fields.items():
            setattr(self, name, value)

    @classmethod
    def types(cls) -> list[Any]:
        return [kind for _, kind in cls._fields_]

    def __getattr__(self, name: str) -> Any:
        names = list(dict(self._fields_))
        if name not in names:
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")
        return self.take(names.index(name))

    def __setattr__(self, name: str, value: Any) -> None:
        names = list(dict(self._fields_))
        if name in names:
            self.put(names.index(name), value)
        else:
            super().__setattr__(name, value)


class StringBuffer(bytearray):
    """What create_string_buffer gives."""

    @property
    def raw(self) -> bytes:
        return bytes(self)


def memory_of(value: Any) -> memoryview:
    return value.memory if isinstance(value, CValue) else memoryview(value)


def size_of(value: Any) -> int:
    return value.size_in_bytes() if hasattr(value, "size_in_bytes") else len(value)


def number_types(letters: dict[str, str]) -> dict[str, type]:
    """Make a type for each name. `letters` has the names that share each of struct's letters."""
    return {
        name: CType(name, (CNumber,), {"letter": letter})
        for letter, names in letters.items()
        for name in names.split()
    }


def structure_of_shorts(title: str, *names: str) -> type:
    short = C_NUMBERS["c_short"]
    return CType(title, (Structure,), {"_fields_": [(name, short) for name in names]})


C_NUMBERS = number_types({
    "?": "c_bool", "b": "c_byte c_int8", "B": "c_ubyte c_uint8 c_char", "h": "c_short c_int16",
    "H": "c_ushort c_uint16 c_wchar", "i": "c_int c_long c_int32", "I": "c_uint c_ulong c_uint32",
    "q": "c_longlong c_int64", "Q": "c_ulonglong c_uint64 c_size_t c_void_p",
})  # fmt: skip
WINDOWS_TYPES = {
    **number_types({
        "B": "BYTE BOOLEAN CHAR", "h": "SHORT", "H": "WORD USHORT WCHAR", "i": "BOOL INT LONG",
        "I": "DWORD UINT ULONG", "Q": "HANDLE LPVOID LPDWORD LPCWSTR",
    }),
    "_COORD": structure_of_shorts("_COORD", "X", "Y"),
    "SMALL_RECT": structure_of_shorts("SMALL_RECT", "Left", "Top", "Right", "Bottom"),
}  # fmt: skip
