"""What lasts from page to page: the options, the match so far, and any other machine."""

from typing import Optional

from tetris import BadInput, Keys

from ..match.kept_rounds import Keeper
from ..match.referee import HUMAN, REMOTE, Referee
from ..match.rules import LEFT, RIGHT
from ..network.admission import Door, knock, parse_address
from ..network.remote_round import Peer
from ..options import Options
from .keys import read_keys


class CurrentMatch:
    """One run of the command. It begins rounds and ends them, and leaves showing them to pages."""

    def __init__(self, options: Options) -> None:
        self.options, self.keeper = options, Keeper(options.record)
        self.referee = Referee(options.terms(), (options.left, options.right), self.keeper)
        self.shared_keys: list[Keys] = []  # Each side's, if two play on this keyboard.
        self.door: Optional[Door] = None
        self.peer: Optional[Peer] = None
        self.parting = ""  # Why the other machine has gone, once it has.
        self.failure = ""  # The same, if that broke a round off.

    def play_here(self) -> None:
        """Begin a match on this machine, as the options now stand."""
        players = self.options.left, self.options.right
        self.shared_keys = read_keys() if players == (HUMAN, HUMAN) else []
        self.referee = Referee(self.options.terms(), players, self.keeper)
        self.referee.begin()

    def host(self, player: str) -> None:
        """Begin to wait for a guest. Nothing changes if that fails."""
        options, terms = self.options, self.options.terms()
        self.door, self.shared_keys = Door(terms, options.listen, options.port), []
        self.referee = Referee(terms, (player, REMOTE), self.keeper)

    def join(self) -> None:
        """Be let in by a host."""
        (address, code), player = self.options.words, self.options.own_player()
        wire, terms = knock(*parse_address(address.strip(), self.options.port), code)
        self.referee = Referee(terms, (REMOTE, player), self.keeper)
        self.peer = Peer(wire, RIGHT, terms)

    def is_remote(self) -> bool:
        """Is one side played on another machine?"""
        return REMOTE in self.referee.players

    def go_on(self) -> None:
        """Begin the next round, or across a network, ask for it."""
        if self.peer:
            self.peer.get_ready(self.referee.match.next_terms().setup.seed)
        else:
            self.referee.begin()

    def attend(self, now: float) -> None:
        """Deal with the network. A round may begin, or end."""
        if self.door and (wire := self.door.attend(now)):
            self.peer = Peer(wire, LEFT, self.door.terms)
        if peer := self.peer:
            try:
                peer.attend(now)
            except BadInput as error:
                return self.part(str(error))
            if peer.round and peer.round not in self.referee.match.rounds:
                self.referee.begin(peer.round)

    def part(self, cause: str, told: str = "") -> None:
        """Hang up, and tell the other machine why. A host who has not yet played waits on."""
        if self.peer:
            self.peer.wire.close(f"bye {told or cause}")
            self.peer = None
        if self.door and not self.referee.match.rounds:
            self.door.has_guest, self.door.refusal = False, cause
            return
        self.parting = cause
        if not self.referee.match.rounds:
            self.failure = f"the match did not begin: {cause}"
        elif not self.referee.round.verdict:
            self.failure = f"the round was broken off, with no winner: {cause}"
            self.referee.close(cause)

    def close(self) -> None:
        """Put any round away, and let go of the network."""
        if self.peer:
            self.peer.wire.close("bye its player quit")
        if self.door:
            self.door.close()
        self.door = self.peer = None
        self.referee.close()
