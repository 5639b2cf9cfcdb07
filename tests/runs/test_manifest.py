import shutil
import tomllib
from pathlib import Path

import pytest
from certificates import run

ROOT = Path(__file__).parents[2]
MANIFEST = """
[[proof]]
certificate = "path.cert"
class = "../examples/path.txt"
as = "closed-neighborhoods"
claim = "vc == 1"

[[proof]]
certificate = "deep/hexagon.cert.gz"
class = "hexagon()"
claim = "ds <= natarajan"
expect = "refuted"
engine = "sat"

[[proof]]
certificate = "hunt.cert"
points = 2
labels = 3
assume = "natarajan <= 1"
claim = "ds <= 1"
expect = "refuted"
"""


@pytest.fixture
def proofs(tmp_path):
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples" / "path.txt").write_text("0 1\n1 2\n")
    (tmp_path / "proofs").mkdir()
    (tmp_path / "proofs" / "claims.toml").write_text(MANIFEST)
    assert build(tmp_path / "proofs") == ["built"] * 3
    assert run("check", tmp_path / "proofs").code == 0
    return tmp_path / "proofs"


def build(proofs):
    return [
        c["action"] for c in run("prove", proofs / "claims.toml", "--json").json["certificates"]
    ]


def edit(proofs, old, new):
    assert old in MANIFEST
    (proofs / "claims.toml").write_text(MANIFEST.replace(old, new))


def fails(proofs, reason):
    result = run("check", proofs)
    assert result.code == 1
    assert reason in result.out


def test_only_missing_and_stale_certificates_are_built(proofs):
    assert build(proofs) == ["up to date"] * 3
    (proofs / "hunt.cert").unlink()
    fails(proofs, "hunt.cert: cannot be read")
    (proofs.parent / "examples" / "path.txt").write_text("0 1\n1 2\n3 4\n")
    fails(proofs, "another class")
    edit(proofs, "vc == 1", "vc >= 1")
    assert build(proofs) == ["built", "up to date", "built"]


def test_an_invalid_certificate(proofs):
    (proofs / "path.cert").write_text("{}\n")
    fails(proofs, "not a certificate")


def test_an_unlisted_certificate(proofs):
    shutil.copy(proofs / "path.cert", proofs / "deep" / "extra.cert")
    fails(proofs, "is not listed")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("vc == 1", "vc == 2", "does not prove 'vc == 2'"),
        ("points = 2", "points = 3", "not of the listed size"),
        ("labels = 3", "labels = 4", "not of the listed size"),
        ("natarajan <= 1", "natarajan <= 0", "does not prove 'natarajan <= 0'"),
        ('"ds <= 1"\nexpect = "refuted"', '"ds > 1"', "another class"),
    ],
)
def test_another_statement(proofs, old, new, reason):
    edit(proofs, old, new)
    fails(proofs, reason)


def test_another_spelling_of_the_assumption_is_named(proofs):
    refuted = '"natarajan <= 1"\nclaim = "ds <= 1"\nexpect = "refuted"'
    edit(proofs, refuted, '"ds<=1"\nclaim = "ds <= 2"')
    build(proofs)
    edit(proofs, refuted, '"ds <= 1"\nclaim = "ds <= 2"')
    fails(proofs, "it assumes 'ds<=1', not 'ds <= 1'")


def test_a_false_claim_leaves_the_old_certificate(proofs):
    before = (proofs / "path.cert").read_bytes()
    edit(proofs, "vc == 1", "vc == 2")
    assert run("prove", proofs / "claims.toml").code == 4
    assert (proofs / "path.cert").read_bytes() == before


def test_no_certificates(tmp_path):
    fails(tmp_path, "there are no certificates")
    (tmp_path / "claims.toml").write_text("")
    fails(tmp_path, "there are no certificates")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"path.cert"', '"../path.cert"', "outside the manifest's folder"),
        ('"path.cert"', '"claims.toml"', "End it in .cert"),
        ('"path.cert"', '"hunt.cert"', "listed twice"),
        ("../examples/path.txt", "../path.txt", "outside the manifest's folder and ../examples"),
        ("../examples/path.txt", "symmetric('/etc/hostname')", "outside the manifest's folder"),
        ('claim = "vc == 1"', "", "proof 1: claim is missing"),
        ('claim = "vc == 1"', 'claim = "vc =="', "proof 1: claim 'vc =='"),
        ("as =", "form =", "unknown key 'form'"),
        ("points = 2", 'points = "2"', "points must be a whole number"),
        ('"sat"', '"fast"', "engine is 'fast'"),
        ("points = 2", "points = ", "is not TOML"),
        (
            '\n[[proof]]\ncertificate = "path',
            'version = 2\n[[proof]]\ncertificate = "path',
            "version 2",
        ),
    ],
)
def test_bad_manifests(tmp_path, old, new, message):
    edit(tmp_path, old, new)
    result = run("prove", tmp_path / "claims.toml")
    assert result.code == 2
    assert message in result.err


def test_sources_admit_another_folder(proofs):
    (proofs.parent / "examples").rename(proofs.parent / "data")
    text = 'sources = ["../data"]\n' + MANIFEST.replace("../examples", "../data")
    (proofs / "claims.toml").write_text(text)
    assert run("check", proofs).code == 0


def test_the_projects_own_proofs_stay_small_and_keep_refutations():
    manifest = tomllib.loads((ROOT / "proofs" / "claims.toml").read_text())
    assert "sources" not in manifest
    assert any(proof.get("engine") == "sat" for proof in manifest["proof"])
    assert sum(path.stat().st_size for path in (ROOT / "proofs").rglob("*")) < 20 * 10**6


def test_the_frozen_version_1_files_still_open():
    """Never regenerate tests/data/version1: later releases must read these very bytes."""
    folder = ROOT / "tests" / "data" / "version1"
    result = run("check", folder, "--json")
    assert result.code == 0, result.out
    assert len(result.json["certificates"]) == len(list(folder.glob("*.cert*"))) > 0
