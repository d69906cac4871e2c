"""The names of the common objects of Conway's Life."""

import re
from pathlib import Path

from termgrid.life.rules.rule import Rule

# Maps apgcodes to names. Each line of the file has an apgcode and then its name on LifeWiki.
NAMES = dict(
    line.split(" ", 1)
    for line in Path(__file__).with_suffix(".txt").read_text("ascii").splitlines()
)
# Catagolue's codes for the two switch engines do not encode their cells.
BLOCK_LAYING = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
GLIDER_PRODUCING = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"
_WITH_ENGINES = NAMES | {
    BLOCK_LAYING: "block-laying switch engine",
    GLIDER_PRODUCING: "glider-producing switch engine",
}


def common_name(apgcode: str, rule: Rule) -> str | None:
    """Return the object's name in Conway's Life, or None. All two-state rules use these names."""
    return _WITH_ENGINES.get(apgcode) if rule.states == 2 else None


def plural(name: str) -> str:
    """Return a name's plural, such as "loaves", "half-bakeries" or "tubs with tail"."""
    if re.search(r"([0-9s]|[A-Z]|Robin|all|-off)$", name):  # these read badly with an s
        return name
    noun, *rest = re.split("(?= with | on )", name)
    stem = re.sub("f$", "ve", noun)
    stem = re.sub("y$", "ie", stem)
    return "".join([stem, "s", *rest])
