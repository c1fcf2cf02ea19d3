"""Small word lists of our own, so that no report depends on a teacher's list."""

from collections.abc import Collection
from string import ascii_lowercase

_TOWN = """
    bad bal ban bar bod bok bor bud bur fan far fas fin gud hal han har hud hur hus
    kal kan kar kol kor lok mal man mun mur ren rep ris rop ros tak tal tok tun tur
"""

# (word, list), smallest first.
CHILDREN = [
    ("fan", "fan man"),
    ("fan", "fan far fin gud man mun"),
    ("fan", "fan fin fån man"),
    ("gud", "fan gud man"),
    ("hal", "ful hal hat häl höl sal"),
    ("bar", "arm bar bor bra ram"),
    ("ull", "all ulk ull upp"),
    ("fan", " ".join(f"{letter}an" for letter in ascii_lowercase + "åäö")),
    ("zon", "zon zoo ton fon zen"),
    ("sten", "sken stel sten stol stek stan"),
    ("fan", _TOWN),
    ("tur", _TOWN),
]

# (start, goal, list), smallest first. The first three have a ladder.
LADDERS = [
    ("fan", "man", "fan man"),
    ("fan", "mun", "fan man mun"),
    ("fan", "gud", "bad ban bud fan gud"),
    ("fan", "gud", "fan gud man"),
    ("fan", "gud", "fan gud man mun"),
    ("fan", "gud", "ban fan gud man men mun"),
    ("fan", "fan", "fan man"),
    ("gud", "fan", "fan gud man"),
    ("fan", "lås", "fan fån lån lås"),
    ("hal", "söt", "hal häl säl söl söt"),
    ("all", "ulk", "all ulk ull"),
    ("bar", "ram", "bar bra ram"),
    ("fan", "man", "ban fan han kan man van"),
    ("fan", "mun", "ban fan han man mun van"),
    ("den", "ert", "den det dia din dit dra era ert"),  # det looks near, but is not
    ("ban", "hud", "bad bal ban bar bud bur hal han har hud hur"),
    ("gud", "två", "ale alm arm ave avi gud göd göm orm oöm tvi två"),
    ("sten", "skal", "skal stal stel sten"),
    ("fan", "gud", _TOWN),
    ("gud", "fan", _TOWN),
    ("mun", "lok", _TOWN),
    ("tak", "hus", _TOWN),
    ("kol", "fin", _TOWN),
    ("rep", "fan", _TOWN),
]

# Every word on the start's island is a child of every other, and the goal is off it.
CROWD = ("fan", "gud", "ban fan gud han kan man van")


def is_large(words: Collection[str]) -> bool:
    """Whether a right but slow method may need far longer here than it did before."""
    return len(words) > 10 or any(len(word) > 3 for word in words)


def described(words: Collection[str], name: str = "words") -> str:
    """The list in full if it is short, so that the student can try the case."""
    if len(words) > 12:
        return f"Here `{name}` holds {len(words)} words."
    return f"Here `{name}` holds {', '.join(sorted(words))}."
