"""What people call the usual objects of Conway's Life."""

import re

from termgrid.life.rules.rule import Rule

NAMES = {
    "xs4_33": "block",
    "xs4_252": "tub",
    "xs5_253": "boat",
    "xs6_696": "beehive",
    "xs6_356": "ship",
    "xs6_25a4": "barge",
    "xs6_39c": "aircraft carrier",
    "xs6_bd": "snake",
    "xs7_2596": "loaf",
    "xs7_25ac": "long boat",
    "xs7_178c": "eater",
    "xs7_3lo": "long snake",
    "xs8_6996": "pond",
    "xs8_69ic": "mango",
    "xs8_25ak8": "long barge",
    "xs8_35ac": "long ship",
    "xs8_3pm": "shillelagh",
    "xs8_178k8": "tub with tail",
    "xs8_312ko": "canoe",
    "xs8_32qk": "hook with tail",
    "xs9_31ego": "integral sign",
    "xs9_178ko": "trans-boat with tail",
    "xs9_178kc": "cis-boat with tail",
    "xs9_4aar": "hat",
    "xs9_25ako": "very long boat",
    "xs10_35ako": "very long ship",
    "xs10_g8o652z01": "boat-tie",
    "xs10_69ar": "loop",
    "xs10_32qr": "block on table",
    "xs11_g0s453z11": "elevener",
    "xs12_g8o653z11": "ship-tie",
    "xs12_raar": "table on table",
    "xs14_g88m952z121": "half-bakery",
    "xs14_69bqic": "paperclip",
    "xs14_69bo8a6": "fourteener",
    "xs16_g88m996z1221": "bi-pond",
    "xs18_rhe0ehr": "dead spark coil",
    "xp2_7": "blinker",
    "xp2_7e": "toad",
    "xp2_318c": "beacon",
    "xp2_2a54": "clock",
    "xp2_31ago": "bipole",
    "xp2_rhewehr": "spark coil",
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": "pulsar",
    "xp3_4hh186z07": "caterer",
    "xp4_37bkic": "mold",
    "xp8_gk2gb3z11": "figure eight",
    "xp14_j9d0d9j": "tumbler",
    "xp15_4r4z4r4": "pentadecathlon",
    "xp30_w33z8kqrqk8zzzw33": "cis-queen bee shuttle",
    "xp30_w33z8kqrqk8zzzx33": "trans-queen bee shuttle",
    "xq4_153": "glider",
    "xq4_6frc": "lightweight spaceship",
    "xq4_27dee6": "middleweight spaceship",
    "xq4_27deee6": "heavyweight spaceship",
}


def common_name(apgcode: str, rule: Rule) -> str | None:
    """Return the object's name in Life, if it has one. It serves in any rule of two states."""
    return NAMES.get(apgcode) if rule.states == 2 else None


def plural(name: str) -> str:
    """Return a name's plural, such as "loaves", "half-bakeries" or "tubs with tail"."""
    noun, *rest = re.split("(?= with | on )", name)
    return "".join([re.sub("y$", "ie", re.sub("f$", "ve", noun)), "s", *rest])
