"""A small outside bot with the habits of real ones: python quirky_bot.py [forgetful]

It shares no code with the game, and knows the well only from the messages, which it logs in
heard.jsonl. So it plays legal moves only as long as it is told the truth.

Like Cold Clear 2, it dies of a blank line, a short board or an empty text as its hold, and may
answer with no moves before it has thought. Like MisaMino, it has null for its features, must be
asked only once for a piece, and calls any clear a full spin. Like bashtet, it reads no spaces,
offers illegal moves among the legal, and kills its whole group when it quits. `forgetful` adds
bashtet's way of taking only one piece from the queue at the first hold.
"""

import json
import os
import signal
import sys

FACINGS = ["north", "east", "south", "west"]
SHAPES = {
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
    "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
    "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(-1, 1), (0, 1), (0, 0), (1, 0)],
}
IS_FORGETFUL = "forgetful" in sys.argv


def say(kind, **fields):
    print(json.dumps({"type": kind, **fields}), flush=True)


def cells(location):
    offsets = SHAPES[location["type"]]
    for _ in range(FACINGS.index(location["orientation"])):
        offsets = [(up, -right) for right, up in offsets]
    return {(location["x"] + right, location["y"] + up) for right, up in offsets}


class Bot:
    def __init__(self, start):
        assert len(start["board"]) == 40
        assert start["hold"] != ""
        rows = enumerate(start["board"])
        self.filled = {(x, y) for y, row in rows for x, mark in enumerate(row) if mark}
        self.queue = start["queue"]
        self.hold = start["hold"]
        self.has_thought = False
        self.has_suggested = False

    def fits(self, location):
        inside = all(0 <= x < 10 and y >= 0 for x, y in cells(location))
        return inside and not cells(location) & self.filled

    def drops(self, piece):
        for facing in reversed(FACINGS):  # So that a place often has its less usual name.
            for x in range(10):
                location = {"type": piece, "orientation": facing, "x": x, "y": 22}
                if self.fits(location):
                    while self.fits({**location, "y": location["y"] - 1}):
                        location["y"] -= 1
                    yield location

    def full_rows(self, filled):
        return [y for y in range(24) if all((x, y) in filled for x in range(10))]

    def cost(self, location):
        filled = self.filled | cells(location)
        holes = sum(y > 0 and (x, y - 1) not in filled for x, y in cells(location))
        return 12 * holes + sum(y for _, y in cells(location))

    def moves(self):
        assert not self.has_suggested
        if not self.has_thought:
            self.has_thought = True
            return []
        self.has_suggested = True
        # It always holds at first, so that the tests see what follows from that.
        pieces = [self.queue[0], self.hold] if self.hold else [self.queue[1]]
        if IS_FORGETFUL and self.hold:
            pieces = [self.queue[0]]
        locations = sorted((it for piece in pieces for it in self.drops(piece)), key=self.cost)
        in_the_air = [{**it, "y": it["y"] + 9} for it in locations[:3]]
        return [self.as_move(location) for location in in_the_air + locations]

    def as_move(self, location):
        clears = self.full_rows(self.filled | cells(location))
        return {"location": location, "spin": "full" if clears else "none"}

    def play(self, location):
        assert self.fits(location)
        piece = self.queue.pop(0)
        if piece != location["type"]:
            if not self.hold and not IS_FORGETFUL:
                self.queue.pop(0)
            self.hold = piece
        self.filled |= cells(location)
        for row in reversed(self.full_rows(self.filled)):
            self.filled = {(x, y - (y > row)) for x, y in self.filled if y != row}
        self.has_suggested = False


def main():
    say("info", name="Quirky", version="1", author="onefile-tetris", features=None)
    bot = None
    for line in sys.stdin:
        assert " " not in line
        message = json.loads(line)
        with open("heard.jsonl", "a") as log:
            log.write(line)
        print("chatter", file=sys.stderr)
        if message["type"] == "rules":
            say("ready", mood="good")
        elif message["type"] == "start":
            assert not bot
            bot = Bot(message)
        elif message["type"] == "stop":
            bot = None
        elif message["type"] == "suggest":
            say("weather", today="fine")
            say("suggestion", moves=bot.moves())
        elif message["type"] == "play":
            bot.play(message["move"]["location"])
        elif message["type"] == "new_piece":
            bot.queue.append(message["piece"])
        elif message["type"] == "quit" and sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()
