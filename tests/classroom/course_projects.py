"""A solution to each project of "Make it yours". Each takes a game's text, and gives a new one."""

from course_stages import changed, rewritten

LAST_MOVE = '        elif key == " ":\n'
BANNER = "    draw_text(10,"
NEW_BOARD = "    board = [[0]"


def other_turn(source):
    code = """
def rotate_anticlockwise(matrix):
    return [list(row) for row in zip(*matrix)][::-1]
"""
    key = '        elif key == "z":\n            rotate_with_kick(rotate_anticlockwise(shape))\n'
    return rewritten(code, source=changed(LAST_MOVE, key + LAST_MOVE, source=source))


def best_score(source):
    code = """
def read_best():
    try:
        with open("best.txt") as file:
            return int(file.read())
    except (OSError, ValueError):
        return 0

def save_best():
    if score > best:
        with open("best.txt", "w") as file:
            print(score, file=file)
"""
    source = changed(
        "    open_console()\n", "    global best\n    best = read_best()\n    open_console()\n",
        "        game_loop()\n", "        game_loop()\n        save_best()\n",
        BANNER, '    draw_text(14, f"Best: {best}")\n' + BANNER,
        source=source,
    )  # fmt: skip
    return rewritten(code, source=source)


def ghost(source):
    code = """
def ghost_row():
    row = block_row
    while not check_collision(row + 1, block_column, shape):
        row += 1
    return row

def draw_ghost():
    top = ghost_row()
    for i in range(4):
        for j in range(4):
            if shape[i][j] and not cell_at(top + i, block_column + j):
                gotoxy(2 + 2 * (block_column + j), top + i)
                write("::", piece + 1)
"""
    return rewritten(code, source=changed(BANNER, "    draw_ghost()\n" + BANNER, source=source))


def bag(source):
    code = """
def deal():
    if not bag:
        bag.extend(range(7))
        random.shuffle(bag)
    return bag.pop()
"""
    source = changed(
        "random.randrange(len(SHAPES))", "deal()",
        NEW_BOARD, "    global bag\n    bag = []\n" + NEW_BOARD,
        source=source,
    )  # fmt: skip
    return rewritten(code, source=source)


def nes_timing(source):
    code = """
FRAMES = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3] + [2] * 10 + [1]

def fall_time():
    return FRAMES[min(level, 29)] * 1000 / 60.0988

def pass_time(milliseconds):
    global fall_timer
    if state == "running":
        fall_timer -= milliseconds
    while state == "running" and fall_timer <= 0:
        fall_timer += fall_time()
        if not move_block(1, 0):
            lock_block()
        debug_log("fall")
"""
    source = changed("level = 0, 0, 1", "level = 0, 0, 0", source=source)
    source = changed("1 + lines // 5", "lines // 10", source=source)
    return rewritten(code, source=source)


def hold(source):
    code = """
def hold_block():
    global held, may_hold, next_piece, state
    if not may_hold:
        return
    coming, old = next_piece, held
    held, may_hold = piece, False
    if old is not None:
        next_piece = old
    if not spawn_block():
        state = "over"
    if old is not None:
        next_piece = coming

def draw_hold():
    draw_text(15, "Hold:")
    for i in range(4):
        gotoxy(26, 16 + i)
        for j in range(4):
            draw_cell(0 if held is None else SHAPES[held][i][j] * (held + 1))
"""
    source = changed(
        NEW_BOARD, "    global held, may_hold\n    held, may_hold = None, True\n" + NEW_BOARD,
        "    lines += ", "    global may_hold\n    may_hold = True\n    lines += ",
        LAST_MOVE, '        elif key == "c":\n            hold_block()\n' + LAST_MOVE,
        BANNER, "    draw_hold()\n" + BANNER,
        source=source,
    )  # fmt: skip
    return rewritten(code, source=source)


def replay(source):
    code = """
def handle_input():
    while state != "over" and key_waiting(0):
        key = read_key()
        print(f"key {key}", file=record)
        obey(key)

def play_back(events):
    for event in events:
        if event == "fall":
            pass_time(fall_timer)
        else:
            obey(event[4:])
        draw_game()
        time.sleep(0.01)

def play():
    global record
    if sys.argv[1:]:
        with open(sys.argv[1]) as file:
            seed, *events = file.read().splitlines()
    else:
        seed = random.randrange(10**9)
    with open(os.devnull if sys.argv[1:] else "replay.txt", "w") as record:
        print(seed, file=record)
        random.seed(int(seed))
        init_game()
        play_back(events) if sys.argv[1:] else game_loop()
"""
    source = changed(
        "def handle_input() -> None:", "def obey(key):",
        'while state != "over" and key_waiting(0):\n        key = read_key()\n', "if key:\n",
        "            continue", "            pass",
        'debug_log("fall")', 'debug_log("fall"); print("fall", file=record)',
        "        init_game()\n        game_loop()\n", "        play()\n",
        source=source,
    )  # fmt: skip
    return rewritten(code, source=source)
