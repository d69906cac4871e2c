"""A quick sample of the generated programs that `benchmarks.checking` measures."""

from tests.life.checking.harness import failure_in, program, verdict_on


def test_generated_programs_get_accurate_and_mostly_conclusive_verdicts(tmp_path):
    small = [each for each in map(program, range(30)) if len(each.start) < 25]
    faults = [failure_in(each, verdict_on(each, tmp_path)) for each in small]
    assert set(faults) <= {None, "refused"}
    assert faults.count("refused") < len(faults) / 5


def test_harness_detects_false_verdict(tmp_path):
    each = next(each for each in map(program, range(99)) if not each.mistake)
    data = verdict_on(each, tmp_path)
    assert failure_in(each, {**data, "agrees": False}) == "false verdict"
    assert failure_in(each, {**data, "field": "99x99"}) == "false size"
