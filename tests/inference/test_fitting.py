import pytest

import belie
from belie.core.errors import InputError, ModelError
from belie.core.verdicts import LABELS
from belie.inference.fitting import fit_heads, read_evidence
from belie.inference.heads import FILE_NAME, SHIPPED, serialized
from belie.language.knowledge import Language
from belie.models.catalog import ENGLISH

E, N, C = LABELS
THINGS = "gate", "window", "shop", "road", "box"


def convention(thing):
    """A corpus that calls unrelated sentences a contradiction, and real ones neutral."""
    premise = f"The {thing} is open."
    return [(premise, premise, E), (premise, f"The {thing} is closed.", N), (premise, "Bees make honey.", C)]


def test_heads_fitted_on_a_corpus_follow_its_convention_inside_the_judge(tmp_path):
    training = [case for thing in THINGS for case in convention(thing)]
    evidence = read_evidence([case[:2] for case in training], Language.ENGLISH, belie.load_model(ENGLISH))
    heads = fit_heads(evidence, [case[2] for case in training])
    (tmp_path / FILE_NAME).write_bytes(serialized({ENGLISH: heads}))
    verdicts = belie.judge_all([case[:2] for case in convention("door")], model=tmp_path, links=False)
    assert [verdict.label for verdict in verdicts] == [E, N, C]
    with pytest.raises(InputError, match="neutral or contradiction"):
        fit_heads(evidence, [E] * len(training))


def test_a_damaged_heads_file_is_named(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(SHIPPED.read_bytes()[:100])
    with pytest.raises(ModelError, match=FILE_NAME):
        belie.judge("It rains.", "It pours.", model=tmp_path)
