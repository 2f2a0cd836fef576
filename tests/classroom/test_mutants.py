"""Each model answer is spoiled in every small way. Any mutant that passes must play the same."""

import ast
import copy
import itertools
import random
from functools import partial

import pytest

from exercises.marking import agrees, second_answer
from exercises.tasks import EXERCISES
from helpers import GAME
from students import STRIDE, THOROUGH, loaded_game

pytestmark = pytest.mark.slow

FAMILIES = [
    (ast.Add, ast.Sub, ast.Mult), (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn), (ast.Is, ast.IsNot), (ast.And, ast.Or), (ast.USub, ast.UAdd),
    (ast.BitOr, ast.BitAnd),
]  # fmt: skip
FIELDS = ["row", "column", "width", "height", "score", "lines", "level", "down_points"]


def variants(node, names):
    """Give what could stand in one node's place."""
    for family in FAMILIES:
        if isinstance(node, family):
            yield from (other() for other in family if not isinstance(node, other))
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (ast.Constant(node.value + step) for step in (-1, 1))
    elif isinstance(node, ast.Constant):
        yield ast.Constant(0 if node.value is None else "x")
    if isinstance(node, ast.Name) and node.id in names:
        yield from (ast.Name(name, node.ctx) for name in names if name != node.id)
    if isinstance(node, ast.Attribute) and node.attr in [*FIELDS, "drop_points"]:
        others = [field for field in FIELDS if field != node.attr]
        yield from (ast.Attribute(node.value, field, node.ctx) for field in others)
    if isinstance(node, (ast.Name, ast.Attribute, ast.Call)) and not is_target(node):
        for text in "({} + 1)", "({} - 1)", "{}[1:]", "{}[:-1]", "list({})[1:]", "list({})[:-1]":
            yield ast.parse(text.format(ast.unparse(node)), mode="eval").body
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, (ast.BoolOp, ast.BinOp, ast.Call)):
        parts = (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
        yield from (part for part in parts if not isinstance(part, ast.Starred))
    if isinstance(node, ast.AugAssign):
        yield ast.Assign([node.target], node.value)
    if isinstance(node, (ast.If, ast.IfExp)):
        for value in True, False:
            yield type(node)(ast.Constant(value), node.body, node.orelse)
    if isinstance(node, (ast.For, ast.While)):
        once = copy.copy(node)
        once.body = [*node.body, ast.Break()]
        yield once
    if isinstance(node, ast.stmt):
        yield ast.Pass()
        yield ast.If(ast.Constant(True), [node, node], [])


def is_target(node):
    return isinstance(getattr(node, "ctx", None), ast.Store)


def mutate(parent, names):
    """Change a tree in place, in one way at a time."""
    for field, value in ast.iter_fields(parent):
        if field in ("returns", "annotation", "decorator_list"):
            continue
        many = isinstance(value, list)
        for index, node in enumerate(value if many else [value]):
            if isinstance(node, ast.AST):
                put = partial(value.__setitem__, index) if many else partial(setattr, parent, field)
                for variant in variants(node, names):
                    put(variant)
                    yield
                put(node)
                yield from mutate(node, names)


def mutants(source, function):
    """Give the text of a function, and then of each of its mutants."""
    tree = next(node for node in ast.parse(source).body if getattr(node, "name", "") == function)
    if ast.get_docstring(tree):
        del tree.body[0]
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and is_target(node)}
    names = sorted(names | {argument.arg for argument in tree.args.args})
    texts = [ast.unparse(tree)]
    edits = itertools.islice(mutate(tree, names), 0, None, STRIDE)
    texts += [ast.unparse(ast.fix_missing_locations(tree)) for _ in edits]
    return list(dict.fromkeys(texts))


# ---- Real use, which owes nothing to the marker's cases ------------------------------------------


def play_at_random(tetris, seed):
    chance = random.Random(seed)
    rules = tetris.RULES[["modern", "classic", "modern", "ascii", "tiny"][seed % 5]]
    size = chance.choice([(4, 9), (5, 8), (6, 12)])
    setup = tetris.Setup(rules, size=size, seed=seed, pieces=chance.choice(["", "", "I", "TTO"]))
    game, seen = tetris.init_game(setup), []
    actions = ["left", "right", "rotate", "rotate-back", "down", "hold"] * 2 + ["drop"]
    while game.state == "running" and len(seen) < 200:
        tetris.play(game, game.time + chance.choice([0, 40, 700]), chance.choice(actions))
        seen.append(tetris.summarize(game))
    return seen


def read_random_shapes(tetris, seed):
    chance = random.Random(seed)
    width, height = chance.randint(1, 5), chance.randint(1, 5)
    rows = ["".join(chance.choices("#.", k=width)) for _ in range(height)]
    return tetris.read_shapes("\n".join(["P", *rows]))


def type_at_random(tetris, seed):
    codes = [*range(256), *[0, 224] * 60, *b"HPKM" * 20]
    return [tetris.decode_getch(bytes(random.Random(seed).choices(codes, k=n))) for n in range(40)]


def draw_at_random(tetris, seed):
    chance = random.Random(seed)
    bold = "0;1"
    spots = [tetris.BLANK, (" ", bold), ("A", tetris.PLAIN), ("A", bold)]

    def some(make):
        return tuple(make() for _ in range(chance.randrange(4)))

    line = partial(some, lambda: chance.choice(spots))
    frames = [list(some(partial(some, line))) for _ in range(20)]
    return [tetris.frame_difference(old, new) for old, new in zip(frames, frames[1:])]


USES = {"turning": read_random_shapes, "arrows": type_at_random, "frames": draw_at_random}


def uses(trial, name):
    def use(seed):
        return str(hash(repr(USES.get(name, play_at_random)(trial.module, seed)))), {}

    return (trial.attempt(partial(use, seed)) for seed in range(25 if THOROUGH else 5))


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("name", EXERCISES)
def test_every_mutant_that_plays_differently_fails(name):
    function, cases = EXERCISES[name].function, list(EXERCISES[name].cases())
    trial = loaded_game(name)
    trial.module.ACTIONS["drop"] = lambda game: trial.module.hard_drop(game)  # As it is by then.
    expected, real = list(trial.results(cases)), list(uses(trial, name))
    assert not any(result.fault for result in expected + real)
    sources = GAME.read_text(encoding="utf-8"), second_answer(function)
    (model, *first), (second, *others) = (mutants(source, function) for source in sources)
    passed, failed = [], []
    for text in [model, second, *first, *others]:
        trial.stand_in(text)
        (passed if all(map(agrees, expected, trial.results(cases))) else failed).append(text)
    assert passed[:2] == [model, second] and len(failed) > len(passed) - 2
    for text in passed:
        trial.stand_in(text)
        assert list(uses(trial, name)) == real, f"this passes, but plays differently:\n{text}"

    # That means something only if real use can tell a mutant from the model.
    sample, noticed = failed[:: len(failed) // 6 + 1], 0
    for text in sample:
        trial.stand_in(text)
        noticed += not all(itertools.starmap(agrees, zip(real, uses(trial, name))))
    assert noticed > len(sample) / 2
    print(f"{name}: {len(failed)} mutants fail, and {len(passed) - 2} play the same")
