import gzip
import io

import pytest
from certificates import END, accept, certificate, definition, reject, spell

from certify.verifier import Limits, Rejected, verify
from certify.verifier.checker import verify_stream

CLASS = definition([(0, 0), (0, 1), (1, 1)])
WITNESS = {"rule": "shatter", "dimension": "vc", "points": [0], "hypotheses": [0, 2]}
GOOD = certificate(CLASS, "vc >= 1", WITNESS)
SPARSE = {**CLASS, "kind": "sparse", "default": 0, "rows": [[], [1], [0, 1]]}


def test_the_good_certificate():
    theorem = accept(GOOD)
    assert (theorem.claims, theorem.cls.size) == (["vc >= 1"], 3)
    assert theorem.implies("vc > 0")
    assert not theorem.implies("vc == 1")


def test_the_digest_is_of_the_class_alone():
    assert accept(GOOD).digest == accept(certificate(CLASS, "size == 3")).digest
    assert accept(GOOD).digest != accept(certificate(SPARSE, "size == 3")).digest


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (b'"certify": 1', b'"certify": 2', "version 2 is unknown"),
        (b'"certify": 1', b'"certify": true', "not a certificate"),
        (b'"certify": 1', b'"certify": 1.0', "1.0 is a float"),
        (b'"certify": 1', b'"certify": NaN', "NaN is a float"),
        (b'"certify": 1', b'"certify": 1, "certify": 1', "duplicate key"),
        (b'"certify": 1', b'"certify": 1, "title": "x"', "unexpected keyword argument 'title'"),
        (b'"certify": 1', b'"certify": 1, "reading": [1]', "reading must be strings"),
        (b'["vc >= 1"]', b"[]", "must claim something"),
        (b'["vc >= 1"]', b'"vc >= 1"', "claims must be a list"),
        (b'["vc >= 1"]', b'["vc >= 1", "vc >= 2"]', "'vc >= 2' does not follow"),
        (b'"table"', b'"oracle"', "the kind of class cannot be 'oracle'"),
        (b'"shatter"', b'"trust_me"', "test.cert:2: the rule cannot be 'trust_me'"),
        (b'"shatter"', b"3", "the rule must be a string"),
        (b'"points": [0]', b'"points": [-2]', "a point must be an integer from 0 to 1"),
        (b'"points": [0]', b'"points": [2]', "a point must be an integer from 0 to 1"),
        (b'"points": [0]', b'"points": [false]', "a point must be an integer"),
        (b'"points": [0]', b'"points": ["0"]', "a point must be an integer"),
        (b'"points": [0]', b'"points": [0_0]', "not a line of JSON"),
        (b'"points": [0]', b'"points": [+0]', "not a line of JSON"),
        (b'"points": [0]', '"points": [٠]'.encode(), "not a line of JSON"),
        (b'"points": [0], ', b"", "missing a required"),
        (b'"points": [0]', b'"points": [0], "proof": 1', "wrong keys"),
        (b'"h0"', b'"\xff"', "not a line of JSON"),
        (b'{"end": true}\n', b"", "stops before its end line"),
        (b'{"end": true}\n', b'{"end": 1}\n', "the rule must be a string"),
        (b'{"end": true}\n', b'{"end": true, "a": 1}\n', "the rule must be a string"),
        (b'{"end": true}\n', b'{"done": true}\n', "the rule must be a string"),
        (b'{"end": true}\n', b"[]\n", "a line must be an object"),
        (b'{"end": true}\n', b'{"end": true}\n\n', "data after the end line"),
        (b'{"end": true}\n', b'{"end": true} {}\n', "not a line of JSON"),
    ],
)
def test_malformed(old, new, reason):
    assert GOOD.count(old) == 1
    reject(GOOD.replace(old, new), reason)


def test_every_truncation_is_rejected():
    for length in range(len(GOOD) - 1):
        with pytest.raises(Rejected):
            accept(GOOD[:length])


@pytest.mark.parametrize(
    ("cls", "reason"),
    [
        ({**CLASS, "rows": [[0, 0], [0, 1], [0, 1]]}, "rows must be distinct"),
        ({**CLASS, "rows": [[0, 0], [0, 1], [1]]}, "a row must have 2 entries"),
        ({**CLASS, "rows": [[0, 0], [0, 1]]}, "rows must have 3 entries"),
        ({**CLASS, "rows": [[0, 0], [0, 1], [1, 2]]}, "cells must be integers from 0 to 1"),
        ({**CLASS, "rows": [[0, 0], [0, 1], [1, -1]]}, "cells must be integers from 0 to 1"),
        ({**CLASS, "rows": [[0, 0], [0, 1], [1, True]]}, "cells must be integers"),
        ({**CLASS, "rows": [], "hypotheses": []}, "needs a hypothesis"),
        ({**CLASS, "labels": [], "rows": [[None] * 2], "hypotheses": ["h"]}, "and a label"),
        ({**CLASS, "points": ["a", "a"]}, "points must be distinct"),
        ({**CLASS, "labels": ["0", "0"]}, "labels must be distinct"),
        ({**CLASS, "labels": [0, 1]}, "labels must be strings"),
        ({**SPARSE, "rows": [[], [1], [1, 0]]}, "must increase"),
        ({**SPARSE, "rows": [[], [1], [1, 1]]}, "must increase"),
        ({**SPARSE, "rows": [[], [1], [1]]}, "rows must be distinct"),
        ({**SPARSE, "rows": [[], [1], [2]]}, "integers from 0 to 1"),
        ({**SPARSE, "default": 2}, "the default must be"),
        ({**SPARSE, "default": None}, "need their cells"),
        ({**SPARSE, "labels": ["a", "b", "c"]}, "need their cells"),
        ({**SPARSE, "cells": [[], [0], [1, 1]]}, "must differ from the default"),
        ({**SPARSE, "cells": [[], [2], [1, 1]]}, "cells must be integers"),
        ({**SPARSE, "cells": [[], [1], [1]]}, "must have 2 entries"),
        ({**SPARSE, "rows": [[], [1], [1]], "cells": [[], [1], [1]]}, "rows must be distinct"),
        (None, "a class must be an object"),
    ],
)
def test_malformed_classes(cls, reason):
    reject(certificate(cls, "True"), reason)


@pytest.mark.parametrize(
    ("extra", "rows"),
    [
        ({}, [(0, 0), (0, 1), (1, 1)]),
        ({"default": 1}, [(1, 1), (1, 0), (0, 0)]),
        ({"cells": [[], [None], [1, 1]]}, [(0, 0), (0, None), (1, 1)]),
        ({"default": None, "cells": [[], [0], [1, 0]]}, [(None, None), (None, 0), (1, 0)]),
    ],
)
def test_sparse_tables_mean_their_dense_rows(extra, rows):
    table = accept(certificate({**SPARSE, **extra}, "True")).cls
    assert table.rows == rows
    assert table.has_gaps == any(None in row for row in rows)
    assert table.columns == accept(certificate(definition(rows, 2), "True")).cls.columns


@pytest.mark.parametrize(
    ("limit", "amount"),
    [("line", GOOD.index(b"\n") + 1), ("total", len(GOOD)), ("depth", 2)],
)
def test_limits_are_exact(limit, amount):
    assert accept(GOOD, **{limit: amount}).claims
    reject(GOOD, f"--limit {limit}=N raises it", **{limit: amount - 1})


def test_long_numbers():
    step = {"rule": "few_traces", "size": 1, "most": 10**1000}
    reject(certificate(CLASS, "True", step), "a number is past the digits limit")
    assert accept(certificate(CLASS, "True", step), digits=1001).claims


def test_deep_nesting():
    reject(b'{"certify":1,"class":' + b"[" * 10**5 + b"\n", "too deeply nested")
    reject(certificate(CLASS, "True", *[{"rule": "expand"}] * 101), "the nesting of proofs")


def test_a_bomb_is_refused_without_being_unpacked():
    packed = io.BytesIO(gzip.compress(b" " * 2**24))
    with gzip.open(packed) as stream:
        with pytest.raises(Rejected, match="line limit"):
            verify_stream(stream, "bomb", Limits(line=1000))
        assert stream.tell() == 1001


def test_gzip_follows_the_name(tmp_path):
    (path := tmp_path / "a.cert.gz").write_bytes(gzip.compress(GOOD))
    assert verify(path).claims == ["vc >= 1"]
    for damaged in GOOD, gzip.compress(GOOD)[:-4], gzip.compress(GOOD)[:-8] + bytes(8):
        path.write_bytes(damaged)
        with pytest.raises(Rejected, match="damaged"):
            verify(path)
    with pytest.raises(Rejected, match="cannot be read"):
        verify(tmp_path / "absent.cert")


def test_the_reading_is_passed_on():
    data = spell({"certify": 1, "class": CLASS, "claims": ["True"], "reading": ["a note"]}, END)
    assert accept(data).reading == ["a note"]
