import pytest

from belie.core.verdicts import LABELS, Label, Reading
from belie.corpus.pairs import Pair
from belie.language.knowledge import Language
from belie.workbench.auditing.calibration import calibrate
from belie.workbench.auditing.convention import guess_reading
from belie.workbench.auditing.opinions import Opinion

E, N, C = Label
SURE = {label: [0.98 if other is label else 0.01 for other in LABELS] for label in LABELS}
GENEROUS = [0.6, 0.39, 0.01]


def english(_):
    return Language.ENGLISH


def estimates(rows):
    pairs = [Pair("1", "A lamp glows.", "A lamp glows.", label) for label, _ in rows]
    return calibrate(pairs, [(Opinion(chances, ""),) * 2 for _, chances in rows], english)


def test_where_the_judge_always_draws_the_line_elsewhere_it_yields():
    rows = [*SURE.items(), (N, SURE[N]), (N, GENEROUS)]
    assert estimates(rows * 100)[-1].label is N
    assert estimates(rows)[-1].probabilities == GENEROUS


def test_swapped_labels_are_not_explained_away():
    assert estimates([(E, SURE[C]), (N, SURE[N]), (C, SURE[E])] * 100)[0].label is C


@pytest.mark.parametrize(("label", "reading"), [(C, Reading.SCENE), (N, Reading.STRICT)])
def test_unrelated_pairs_show_the_reading(label, reading):
    unrelated = [Pair("1", "A lamp glows.", "Geese cross the road.", label)] * 12
    denied = [Pair("2", "A lamp glows.", "Nothing shines.", C)] * 12
    assert guess_reading(unrelated + denied, english) is reading
