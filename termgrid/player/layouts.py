"""Mapping keys of non-Latin keyboard layouts to the US keys in the same position."""

from termgrid.player.events import Key

# Each letter of the Russian layout, and then the Ukrainian and Belarusian ones that differ, above
# the character that the same key types on a US keyboard.
_CYRILLIC = "ёйцукенгшщзхъфывапролджэячсмитьбюіїєў"
_UNSHIFTED = "`qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'o"
_SHIFTED = '~QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>S}"O'
_BY_POSITION = dict(zip(_CYRILLIC + _CYRILLIC.upper(), _UNSHIFTED + _SHIFTED, strict=True))


def by_position(key: Key) -> Key:
    """Return the key that is in the same place on a US keyboard."""
    return key._replace(name=_BY_POSITION.get(key.name, key.name))
