"""A position as a link, for other players and other programs."""

from tetris import App, BadInput, Game

from .fumens import board_of, write_fumen

EDITOR = "https://fumen.zui.jp/?"


def share(app: App, game: Game, comment: str = "") -> str:
    """Have a position's link printed at the end, and say so; or else say what stands in the way."""
    queue = game.piece + "".join(game.queue)
    try:
        board = board_of(game)._replace(held=game.held, queue=queue, comment=comment)
        app.last_words.append(EDITOR + write_fumen([board]))
    except BadInput as error:
        app.last_words.append(str(error))  # It may name a command, which is to be copied too.
        return f"No link: {error}"
    return "Its link is printed when you quit."
