import pytest

from termgrid import InputError
from termgrid.frogger import read_moves, read_traffic

LANES = ["<=]  o", "[=> 8", "<oo)", "o  o", "[##|>  (o)"]
CLEAN = "\n".join(LANES)
LABELLED = "\n".join(f"Traffic Lane {n}:    {lane}" for n, lane in enumerate(LANES, 1))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN + "\n",
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        f"\n \n\t\n{CLEAN}\n\n\n",
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace(" ", "\xa0"),
        "    " + CLEAN.replace("\n", "   \n    "),
        LABELLED,
        LABELLED.replace(":", "").replace("Lane ", "Lane #"),
        LABELLED.replace("Traffic Lane ", ""),
        f"My road\n\n{LABELLED.lower().replace('traffic ', '')}\n",
        "\n".join(reversed(LABELLED.split("\n"))),
    ],
)
def test_traffic_parser_tolerates_labels_whitespace_and_bom(saved):
    assert list(read_traffic(saved.encode()).lines.values()) == LANES


@pytest.mark.parametrize(
    ("text", "lanes"),
    [
        ("a\n\nc\n\ne", "a,,c,,e"),
        ("\nb\nc\nd\n\n", ",b,c,d,"),
        ("\n\na\n\n\n\ne\n\n", "a,,,,e"),
        ("a\nb\nc\nd\n\n\n\n", "a,b,c,d,"),
        ("Lane 1:\nLane 2: b\nLane 3:\nLane 4:\nLane 5:", ",b,,,"),
    ],
)
def test_empty_line_is_empty_lane(text, lanes):
    assert ",".join(read_traffic(text).lines.values()) == lanes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\nb\nc\nd\n", "line 4, column 1: the file ends here, but a road has 5 lanes"),
        ("\na\nb\nc\nd\ne\nf", "line 7, column 1: this would be lane 6"),
        ("\nb\nc\nd\ne\n\n", "line 2, column 1: only 4 lanes have traffic"),
        ("a\nb\tb\nc\nd\ne", "line 2, column 2: a tab"),
        (LABELLED.replace("o  o", "o\to"), "line 4, column 21: a tab"),
        (LABELLED.replace("Lane 3", "Lane 2"), "line 3, column 14: lane 2 is here twice"),
        (LABELLED.rpartition("\n")[0], "line 4, column 1: lane 5 is missing"),
        (LABELLED.replace("<oo)", "<o\no)"), "line 4, column 1: this line has no label"),
        ("a\n" + "b" * 49_978 + "\nc\nd\ne", "line 2: lane 2 lasts 100,002 frames"),
    ],
    ids=lambda value: value[:25],
)
def test_traffic_errors_report_position_and_cause(text, message):
    with pytest.raises(InputError) as refusal:
        read_traffic(text)
    assert str(refusal.value).startswith(message)


def test_moves_parser_ignores_whitespace_and_reports_invalid_character():
    assert read_moves("\ufeff^^ <\r\n\t>v\xa0.".encode()) == "^^<>v."
    with pytest.raises(InputError, match="line 2, column 3: 'V' is not a move"):
        read_moves("^^\n..V")
