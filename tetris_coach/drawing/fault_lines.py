"""The lines of a review that tell of a finesse fault. None loses its answer or its count."""

from ..judging.faults import Fault
from .card import CoachCard
from .key_names import KeyNames, say_moves

ARROW = " -> "


def add_in_full(card: CoachCard, fault: Fault, names: KeyNames, is_chosen: bool) -> None:
    """Add what was pressed, and on a second line what would do, with its keys."""
    piece = fault.example
    pressed = f"{piece.target.piece}  {names.pressed(piece.presses or [])}"
    card.add(card.choice(pressed, is_chosen, card.width, f" {fault.wasted:,} wasted"))
    answer = f"    {ARROW}{names.advised(piece.fewest or ())}"
    if len(answer) >= card.width:
        answer = ARROW + say_moves(piece.fewest or ())
    card.add(card.text(answer, "green"))


def add_in_brief(card: CoachCard, fault: Fault, names: KeyNames) -> None:
    """Add one line, which says as much of what was pressed as there is room for."""
    piece = fault.example
    letter, presses = piece.target.piece, piece.presses or []
    answer = ARROW + say_moves(piece.fewest or ())
    count = f" {fault.wasted:,} wasted"
    number = "1 press" if len(presses) == 1 else f"{len(presses):,} presses"
    for text in f"{letter}  {names.pressed(presses)}", f"{letter}  {number}", letter:
        if card.has_room_for(text + answer + count):
            break
    else:
        count = f" {fault.wasted:,}"
    card.add(card.choice(text, False, card.width, count, answer))
