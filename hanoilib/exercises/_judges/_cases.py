"""Small word lists of our own, so that no report depends on a teacher's list."""

from collections.abc import Collection
from typing import NamedTuple

from hanoilib.words import WordGraph

ALPHABET = "abcdefghijklmnopqrstuvwxyzåäö"


class Case(NamedTuple):
    start: str
    goal: str
    words: list[str]

    @property
    def shortest(self) -> list[str] | None:
        return WordGraph(self.words).ladder(self.start, self.goal)

    @property
    def is_large(self) -> bool:
        """Whether a right but slow method may need far longer here than before."""
        return len(self.words) > 10 or len(self.start) > 3


def _case(start: str, goal: str, words: str) -> Case:
    return Case(start, goal, words.split())


def _needing(letter: str) -> Case:
    """A made-up ladder that needs the letter in every place: fan, qan, qqn, qqq."""
    start = "gud" if letter in "fan" else "fan"
    return Case(start, letter * 3, [letter * n + start[n:] for n in range(4)])


_TOWN = """
    bad bal ban bar bod bok bor bud bur fan far fas fin gud hal han har hud hur hus
    kal kan kar kol kor lok mal man mun mur ren rep ris rop ros tak tal tok tun tur
"""
LETTERS = {letter: _needing(letter) for letter in ALPHABET}

# So small that a search which forgets what it has seen still finds their ladders.
# No pair has a ladder in one case and none in another: that would read as a slip.
TINY = [
    _case("fan", "man", "fan man"),
    _case("fan", "mun", "fan man mun"),
    _case("fan", "gud", "bad ban bud fan gud"),
    _case("hit", "ute", "hat hit ute"),
    _case("hit", "ute", "hat hit mat ute"),
    _case("hit", "ute", "hat het hit hot ute"),
    _case("fan", "fan", "fan man"),
    _case("ute", "hit", "hat hit ute"),
]
LADDERS = [
    *TINY,
    _case("fan", "far", "fan far"),
    _case("fan", "lås", "fan fån lån lås"),
    _case("hal", "söt", "hal häl säl söl söt"),
    _case("all", "ulk", "all ulk ull"),
    _case("pil", "pop", "pil pip pop"),
    _case("bar", "ram", "bar bra ram"),
    _case("fan", "mun", "fan far fur man mun mur"),  # a ring: whichever child comes
    _case("fan", "fur", "fan far fur man mun mur"),  # first, once it is the long way
    _case("fan", "man", "ban fan han kan man van"),
    _case("fan", "mun", "ban fan han man mun van"),
    _case("den", "ert", "den det dia din dit dra era ert"),  # det only looks near
    _case("ban", "hud", "bad bal ban bar bud bur hal han har hud hur"),
    _case("gud", "två", "ale alm arm ave avi gud göd göm orm oöm tvi två"),
    *LETTERS.values(),
    _case("fan", "gud", _TOWN),
    _case("gud", "fan", _TOWN),
    _case("mun", "lok", _TOWN),
    _case("tak", "hus", _TOWN),
    _case("kol", "fin", _TOWN),
    _case("rep", "fan", _TOWN),
    _case("sten", "oval", "oval stal stel sten sval"),  # last: the only longer words
]

# Cases for a word's children, which have no use for a goal.
CHILDREN = [
    _case("fan", "", "fan man"),
    _case("fan", "", "fan far fin gud man mun"),
    _case("fan", "", "fan fin fån man"),
    _case("gud", "", "fan gud man"),
    _case("hal", "", "ful hal hat häl höl sal"),
    _case("bar", "", "arm bar bor bra ram"),
    _case("ull", "", "all ulk ull upp"),
    _case("pil", "", "pil pip"),
    *LETTERS.values(),
    _case("fan", "", " ".join(f"f{x}n" for x in ALPHABET)),
    _case("fan", "", " ".join(f"fa{x}" for x in ALPHABET)),
    _case("fan", "", _TOWN),
    _case("tur", "", _TOWN),
    _case("sval", "", "oval skal stal sten sval svan svål"),
]

# Every word on the start's island is a child of every other, and the goal is off it.
CROWD = _case("fan", "ute", "ban fan han kan man ute van")


def described(words: Collection[str], name: str = "words") -> str:
    """The list in full if it is short, so that the student can try the case."""
    if len(words) > 12:
        return f"Here `{name}` holds {len(words)} words."
    return f"Here `{name}` holds {', '.join(sorted(words))}."
