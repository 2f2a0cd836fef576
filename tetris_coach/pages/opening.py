"""Opens the review that fits a replay: that of a game, or that of a round."""

from tetris import App, Page, check_rules
from tetris_bots.position import Steps

from ..history.kept_files import find_opposition
from ..judging.replay import Replay
from ..judging.review import make_review
from ..judging.rounds import ALONE, Opposition, make_round
from .review import make_review_page
from .round import RoundPage
from .waiting import open_page


def open_file(app: App, replay: Replay) -> Page:
    """Review a replay that came from a file. The rest of a round is looked for beside it."""
    opposition = find_opposition(replay) if replay.is_match else ALONE
    return open_review(app, replay, opposition)


def open_review(app: App, replay: Replay, opposition: Opposition = ALONE) -> Page:
    """Give a replay's review, or a page that waits for it."""
    check_rules(replay.setup)
    return open_page(app, "REVIEW", make_page(app, replay, opposition))


def make_page(app: App, replay: Replay, opposition: Opposition) -> Steps[Page]:
    """Do all that must be done before a review can be drawn."""
    review = yield from make_review(replay)
    if not replay.is_match:
        return (yield from make_review_page(app, review))
    round = yield from make_round(replay, opposition)
    return RoundPage(app, review, round)
