"""A theorem that is made from the verified checker's output is the Python verifier's."""

from pathlib import Path

import pytest
from certificates import certificate
from formula_models import stated

import certify
from certify.verifier import verify

ROOT = Path(__file__).parents[2]
SPECIMENS = sorted((ROOT / "tests" / "verifier" / "specimens").glob("*.cert"))


def described(theorem):
    steps = [
        (*step._replace(cls=step.cls.describe()), step.cls is theorem.cls) for step in theorem.steps
    ]
    names = "definition", "digest", "claims", "lemmas", "reading", "impossible", "limits"
    return {
        "steps": steps,
        "bounds": list(theorem.bounds.items()),
        **{name: getattr(theorem, name) for name in names},
    }


def assert_same_theorem(path):
    theorem = certify.check(path, checker="verified")
    assert theorem.checker == "verified"
    assert described(theorem) == described(verify(path))


@pytest.mark.parametrize("name", ["hunt", "hunt_parts", "largest", "guided_replay", "tree"])
@pytest.mark.usefixtures("stand_in")
def test_from_the_stand_in(name):
    assert_same_theorem(SPECIMENS[0].with_stem(name))


@pytest.mark.usefixtures("stand_in")
@pytest.mark.parametrize("source", ["hexagon()", "symmetric(hexagon())", {"é": {1}, "b": {1, 2}}])
def test_a_certificate_that_was_just_made(source):
    result = certify.dimension(source, "graph", checker="verified")
    expected = certify.dimension(source, "graph", checker="python")
    assert described(result.theorem) == described(expected.theorem)
    assert result.witness == expected.witness


@pytest.mark.slow
@pytest.mark.parametrize("path", SPECIMENS, ids=lambda path: path.stem)
@pytest.mark.usefixtures("checker_at_hand")
def test_from_the_verified_checker(path):
    assert_same_theorem(path)


@pytest.mark.slow
@pytest.mark.usefixtures("checker_at_hand")
def test_a_further_claim_on_a_definition_that_might_have_raised():
    path = SPECIMENS[0].with_stem("definition_error")
    theorem = certify.check(path, checker="verified")
    assert (theorem.checker, theorem.implies("farthest > 1")) == ("verified", True)


@pytest.mark.slow
@pytest.mark.usefixtures("checker_at_hand")
def test_a_true_claim_with_a_false_witness_is_rejected():
    """The verified checker evaluates the definition, and would accept it."""
    with pytest.raises(certify.Rejected, match="refute: "):
        certify.check(SPECIMENS[0].parents[1] / "forged" / "false_witness.cert", checker="verified")


@pytest.mark.slow
@pytest.mark.usefixtures("checker_at_hand")
@pytest.mark.parametrize("size", [300, 1000])
def test_a_bound_with_too_many_digits_is_left_to_python(tmp_path, size):
    cls = stated("x:0..99999", "a:0..99999", "x")
    path = tmp_path / "long.cert"
    path.write_bytes(certificate(cls, "True", {"rule": "every_trace", "size": size}))
    with pytest.raises(
        certify.InputError, match=r"a bound on growth\(\d+\) that is past the digits"
    ):
        certify.check(path, checker="verified")
    assert certify.check(path).checker == "python"
