"""The library's theorems, and its definitions against brute force."""

import json
import re
from random import Random

import brute_force
import pytest
from records import VOCABULARY

from certify.lean.claims import proposition
from certify.lean.process import STANDARD_AXIOMS
from certify.lean.source import LIBRARY, bundle, module

MODULES = sorted(file.stem for file in LIBRARY.iterdir())
CHECKERS = [name for name in MODULES if name != "CheckRefutation"]


@pytest.mark.parametrize("name", MODULES)
def test_nothing_is_assumed(name):
    words = set(re.findall(r"\w+", module(name)))
    assert not words & {"sorry", "admit", "axiom", "unsafe", "implemented_by", "extern", "csimp"}


def test_the_definitions_stand_alone():
    assert not re.search(r"^(import|theorem|macro|notation)\b", module("Definitions"), re.MULTILINE)


ALL_SIZES = """
open Certify
theorem all_sizes :
    (∀ H n k d r, Symmetric k H → Over n k H → HasNatarajanDimension H d → HasRange H r →
      r ≤ 2 * d + 1 ∧ r ≤ if k ≤ 2 * d + 1 then min n k else min n d) ∧
    (∀ h n k r, Over n k (· = h) → HasRange (· = h) r →
      HasNatarajanDimension (symmetricClosure k (· = h)) (min r (k / 2))) ∧
    (∀ n k d, ∃ H, Symmetric k H ∧ Over n k H ∧ (∀ e, SomeSet (NShatters H) e → e ≤ d) ∧
      TakesLabels H (if k ≤ 2 * d + 1 then min n k else min n d)) ∧
    ∀ H d size, HasSize H size →
      (HasVCDimension H d ∨ HasNatarajanDimension H d ∨ HasGraphDimension H d ∨
        HasPseudoDimension H d ∨ HasDSDimension H d ∨ HasLittlestoneDimension H d) →
      2 ^ d ≤ size := by
  refine ⟨fun _ _ _ _ _ s o d r => ⟨lemma18 s o d r, lemma18_sharp s o d.2 r.1⟩,
    fun _ _ _ _ => orbit_natarajan,
    fun n k d => (lemma18_reached n k d).imp fun _ ⟨a, b, c, e, _⟩ => ⟨a, b, c, e⟩, ?_⟩
  rintro H d size counted (h | h | h | h | h | h)
  · exact Kind.vc.two_pow_le_size h.1 counted
  · exact Kind.natarajan.two_pow_le_size h.1 counted
  · exact Kind.graph.two_pow_le_size h.1 counted
  · exact Kind.pseudo.two_pow_le_size h.1 counted
  · exact DSShatters.two_pow_le_size h.1 counted
  · exact h.1.two_pow_le_size counted
#print axioms all_sizes
"""


@pytest.mark.slow
def test_lemma_18_and_the_counting_lemma_hold_for_all_sizes(lean):
    result = lean(bundle(CHECKERS) + ALL_SIZES)
    assert (result.status, len(result.messages)) == (0, 1)
    assert result.axioms("all_sizes") == STANDARD_AXIOMS


# For each size: whether the witness checker accepts, and whether the search fails to refute it.
# Each is proved sound, so where the two agree they give the value that the definition has.
MEASURE = """
open Certify
def values (n k : Nat) (rows : List Row) : List (List Nat) :=
  let count (p : Nat → Bool) := (List.range (n + 2)).countP p - 1
  let split (kind : Kind) := [count fun d => (kind.find n k rows d).isSome,
    count fun d => kind.witnesses rows d ((kind.find n k rows d).getD [])]
  [split .vc, split .natarajan, split .graph, split .pseudo,
    [count fun d => (findCube n rows d).isSome,
      count fun d => holdsCube rows d ((findCube n rows d).getD [])],
    [count (hasTree n k rows)], [(distinct rows).length], [(closedUnderSwaps k rows).toNat]]
"""
MEASURED = ("vc", "natarajan", "graph", "pseudo", "ds", "littlestone", "size", "symmetric")


def literal(rows):
    return json.dumps(rows).replace("null", "none")


def random_classes():
    """Each class as (labels, its rows in Python, its rows in Lean)."""
    random = Random(8)
    for number in range(60):
        n, k, gaps = random.randint(1, 4), random.randint(2, 4), 0.15 * (number % 4 == 0)
        rows = brute_force.random_class(random, n, k, random.randint(1, 24), gaps)
        yield k, rows, literal(rows)
    for k in (2, 3, 3, 4, 4):
        rows = brute_force.random_class(random, 3, k, 2)
        yield k, brute_force.closure(rows, k), f"(orbits {k} {literal(rows)})"
    for _ in range(5):
        rows = brute_force.random_class(random, 3, 2, 3)
        listed = f"((Shape.node (.leaf 1) (.node (.leaf 2) (.leaf 0))).list 3 {literal(rows)})"
        yield 3, brute_force.reduction_tree((1, (2, 0)), rows), listed


@pytest.mark.slow
def test_the_definitions_agree_with_brute_force(lean):
    classes = list(random_classes())
    asked = [f"#eval values {len(rows[0])} {k} {listed}\n" for k, rows, listed in classes]
    result = lean(bundle(CHECKERS) + MEASURE + "".join(asked))
    assert not result.errors
    for (k, rows, _), message in zip(classes, result.messages, strict=True):
        gaps = any(None in row for row in rows)
        for name, values in zip(MEASURED, json.loads(message.text), strict=True):
            if not (name == "vc" and k > 2) and not (gaps and name in ("ds", "symmetric")):
                assert set(values) == {brute_force.value(rows, k, name)}, (name, rows)


def random_term(random, depth):
    if not depth or random.random() < 0.2:
        return random.choice(["ds", "size", "symmetric", str(random.randrange(5))])
    a, b = random_term(random, depth - 1), random_term(random, depth - 1)
    forms = ["({} + {})", "({} - {})", "({} * {})", "min({}, {}, 2)", "max({}, {})", "(-{})"]
    return random.choice([*forms, "({} // 3)", "({} % 4)", "({} ** ds)", "(+{})"]).format(a, b)


def random_claim(random, depth):
    if not depth or random.random() < 0.4:
        relation = random.choice(["<", "<=", ">", ">=", "==", "!=", "< 3 <="])
        return f"{random_term(random, 3)} {relation} {random_term(random, 2)}"
    a, b = random_claim(random, depth - 1), random_claim(random, depth - 1)
    forms = ["({} and {})", "({} or {})", "(not {})", "(symmetric and {})", "({} or False)"]
    return random.choice(forms).format(a, b)


@pytest.mark.slow
def test_a_claim_means_in_lean_what_it_means_in_python(lean):
    random, values = Random(8), {"ds": 3, "size": 7, "symmetric": True}
    claims = [random_claim(random, 2) for _ in range(100)]
    lines = ["def ds := 3", "def size := 7", "def symmetric := true"]
    for claim in claims:
        stated, truth = proposition(VOCABULARY.claim(claim)), bool(eval(claim, {}, values))
        lines.append(f"example : ({stated}) ↔ {truth} := by decide +kernel")
    result = lean("\n".join(lines))
    assert (result.status, result.messages) == (0, [])
