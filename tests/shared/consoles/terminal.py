"""Terminals in memory: pyte, with what it lacks, and with the ways in which real ones differ."""

import copy
import re

import pyte

from consoles import Spot

SECOND_SCREEN, MOUSE, FOCUS, PASTES = 1049, 1000, 1004, 2004
KITTY_REQUEST = rb"(\x1b\[[?<>]\d*u)"
UNFINISHED = rb"\x1b(\[[0-?]*)?\Z"


class Terminal(pyte.Screen):
    """Like xterm; or like kitty, if `kitty` has the flags of that protocol that it grants."""

    TERM = "xterm"

    def __init__(self, width, height, kitty=0):
        super().__init__(width, height)
        self.kitty, self.stream, self.unfinished = kitty, pyte.ByteStream(self), b""

    def reset(self):
        super().reset()
        self.first_screen = None  # Put aside here while the second one shows.
        self.kitty_stacks = [], []  # Each screen has its own.

    def feed(self, data):
        """Obey what a program wrote, and give our answers to it."""
        data = self.unfinished + data
        tail = re.search(UNFINISHED, data)
        data, self.unfinished = (data[: tail.start()], tail[0]) if tail else (data, b"")
        answers = b""
        for part in re.split(KITTY_REQUEST, data):
            if re.fullmatch(KITTY_REQUEST, part):
                answers += self.obey_kitty(part[2:3], part[3:-1])
            else:
                self.stream.feed(part)
        return answers

    def obey_kitty(self, request, flags):
        stack = self.kitty_stacks[self.has_mode(SECOND_SCREEN)]
        if request == b">":
            stack.append(int(flags) & self.kitty)
        elif request == b"<":
            del stack[-1:]  # To pop an empty stack is no error.
        elif self.kitty:
            return b"\x1b[?%du" % self.kitty_flags()
        return b""

    def kitty_flags(self):
        stack = self.kitty_stacks[self.has_mode(SECOND_SCREEN)]
        return stack[-1] if stack else 0

    def has_mode(self, number):
        return number << 5 in self.mode  # That is how pyte keeps the modes that start with "?".

    def set_mode(self, *modes, **options):
        if SECOND_SCREEN in modes:
            if not self.first_screen:  # To ask twice must not lose the first screen.
                self.first_screen = copy.deepcopy(self.buffer), copy.copy(self.cursor)
            self.erase_in_display(2)
        super().set_mode(*modes, **options)

    def reset_mode(self, *modes, **options):
        if SECOND_SCREEN in modes and self.first_screen:
            hidden = self.cursor.hidden  # The screens share that.
            (self.buffer, self.cursor), self.first_screen = self.first_screen, None
            self.cursor.hidden = hidden
        super().reset_mode(*modes, **options)

    def text(self):
        rows = (self.buffer[row] for row in range(self.lines))
        return "\n".join("".join(row[i].data for i in range(self.columns)) for row in rows)

    def spots(self):
        rows = (self.buffer[row] for row in range(self.lines))
        return [[self.spot(row[i]) for i in range(self.columns)] for row in rows]

    def spot(self, cell):
        return Spot(cell.data, "text" if cell.fg == "default" else cell.fg, cell.bg)

    def modes(self):
        """Give all that a program could leave changed."""
        return {
            "screen": set(self.mode), "cursor": self.cursor.hidden, "style": self.cursor.attrs,
            "kitty": copy.deepcopy(self.kitty_stacks),
        }  # fmt: skip

    # What the terminal sends depends on what the program has asked for.

    def wheel_down(self):
        if self.has_mode(MOUSE):
            return b"\x1b[<65;40;12M"
        return b"\x1b[B" * 3 if self.has_mode(SECOND_SCREEN) else b""

    def focus_out(self):
        return b"\x1b[O" if self.has_mode(FOCUS) else b""

    def paste(self, data):
        return b"\x1b[200~" + data + b"\x1b[201~" if self.has_mode(PASTES) else data


class OneScreen(Terminal):
    """Like GNU screen as it comes, which has no second screen."""

    TERM = "screen"

    def set_mode(self, *modes, **options):
        super().set_mode(*(mode for mode in modes if mode != SECOND_SCREEN), **options)


class JediTerm(Terminal):
    """Like the terminal in JetBrains' IDEs, which obeys only the first of a list of modes."""

    def set_mode(self, *modes, **options):
        super().set_mode(*modes[:1], **options)

    def reset_mode(self, *modes, **options):
        super().reset_mode(*modes[:1], **options)


class LinuxConsole(OneScreen):
    """Like the kernel's own console, which has 8 colours, and bright ones only for ink."""

    TERM = "linux"

    def select_graphic_rendition(self, *codes):
        codes, simple = iter(codes), []
        for code in codes:
            if code in (38, 48):
                _, shade = next(codes), next(codes)
                simple += linux_ink(shade) if code == 38 else linux_paper(shade)
            elif 90 <= code <= 97:
                simple += 1, code - 60
            else:
                simple.append(code - 60 if 100 <= code <= 107 else code)
        super().select_graphic_rendition(*simple)

    def spot(self, cell):
        ink = "white" if cell.fg == "default" else cell.fg
        paper = "black" if cell.bg == "default" else cell.bg
        return Spot(cell.data, "bright " + ink if cell.bold else ink, paper)


def linux_channels(shade):
    """Give the red, green and blue that the kernel takes one of the 256 shades to have."""
    if shade < 16:
        off, on = (0, 170) if shade < 8 else (85, 255)
        return [on if shade & bit else off for bit in (1, 2, 4)]
    if shade < 232:
        return [(shade - 16) // place % 6 * 85 // 2 for place in (36, 6, 1)]
    return [8 + 10 * (shade - 232)] * 3


def color_number(channels, threshold):
    return sum(bit for bit, channel in zip((1, 2, 4), channels) if channel > threshold)


def linux_paper(shade):
    """Paper keeps only each channel's top bit."""
    return [40 + color_number(linux_channels(shade), 127)]


def linux_ink(shade):
    """Ink keeps the channels that are over half of the strongest. Dark grey is bright black."""
    channels = linux_channels(shade)
    number = color_number(channels, max(channels) // 2)
    if number == 7 and max(channels) <= 85:
        return [1, 30]
    return [1 if max(channels) > 170 else 22, 30 + number]
