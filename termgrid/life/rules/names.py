"""Rule string syntax, and the names of well-known rules."""

import re

# With a slash, one letter is enough. With no letter, survival comes first.
_SPELLINGS = (
    r"b(?P<born>{0})(?:[/_]?s|/|_?$)(?P<survive>{0})",
    r"s(?P<survive>{0})(?:[/_]?b|/|_?$)(?P<born>{0})",
    r"(?P<born>{0})/s(?P<survive>{0})",
    r"(?P<survive>{0})/b?(?P<born>{0})",
)

_LETTER_LAST = re.compile(r"(?<![^/])([^/bs]+)([bs])(?![^/])")  # as in 3b/23s

# Each is in its canonical form.
WELL_KNOWN = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Seeds": "B2/S",
    "DayAndNight": "B3678/S34678",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Diamoeba": "B35678/S5678",
    "2x2": "B36/S125",
    "Morley": "B368/S245",
    "Replicator": "B1357/S1357",
    "Fredkin": "B1357/S02468",
    "LifeWithoutDeath": "B3/S012345678",
    "Anneal": "B4678/S35678",
    "34Life": "B34/S34",
    "Amoeba": "B357/S1358",
    "Assimilation": "B345/S4567",
    "Coagulations": "B378/S235678",
    "Coral": "B3/S45678",
    "DryLife": "B37/S23",
    "Gnarl": "B1/S1",
    "LiveFreeOrDie": "B2/S0",
    "LongLife": "B345/S5",
    "PedestrianLife": "B38/S23",
    "Serviettes": "B234/S",
    "Stains": "B3678/S235678",
    "WalledCities": "B45678/S2345",
    "AntiLife": "B0123478/S01234678",
    "JustFriends": "B2-a/S12",
    "TLife": "B3/S2-i34q",
    "BriansBrain": "/2/3",
    "StarWars": "345/2/4",
    "Frogs": "12/34/3",
    "Fireworks": "2/13/21",
    "WireWorld": "WireWorld",
}
NICKNAMES = {spelling: name for name, spelling in WELL_KNOWN.items()}
_SPELLING_OF = {name.lower(): spelling for name, spelling in WELL_KNOWN.items()}


def birth_and_survival(text: str, counts: str) -> tuple[str, str] | None:
    """Split a lower-case rule into birth and survival parts that match the regex `counts`."""
    if "/" in text:
        text = _LETTER_LAST.sub(r"\2\1", text)
    for spelling in _SPELLINGS:
        if halves := re.fullmatch(spelling.format(counts), text):
            return halves["born"], halves["survive"]
    return None


def base_of_marked(name: str) -> str:
    """Return the base rule of a History or Super name (`Life` for `LifeHistory`), or "".

    Such a rule has extra states that mark cells, and its odd states are the live ones.
    """
    found = re.fullmatch(r"(?i)(.+)(?:history|super)", name.strip())
    return found[1] if found else ""


def spelling_of(nickname: str) -> str | None:
    """Return the rule string for a name such as `Brian's Brain`, ignoring case and punctuation."""
    return _SPELLING_OF.get(re.sub(r"[\s'\u2019_-]", "", nickname.lower().replace("&", "and")))
