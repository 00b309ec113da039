"""belie corpus translate"""

import logging
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from belie.core.errors import InputError, ModelError
from belie.core.files import StrPath
from belie.core.verdicts import Reading
from belie.corpus.writing import Written, write_corpus
from belie.jobs.chunks import Cluster, Job, job
from belie.language.detection import detect_language
from belie.language.knowledge import Language, knowledge
from belie.language.sentences import split_sentences
from belie.models.seq2seq import seq2seq_folder
from belie.workbench.sources import Corpus, Source, originals
from belie.workbench.translating.checking import check_translations
from belie.workbench.translating.flags import Fault
from belie.workbench.translating.sentences import translate_sentences

_TARGETS = [language for language in Language if language is not Language.ENGLISH]
_CHUNK = 512
_TRIAL_SENTENCES, _TRIAL_WORDS = 16, 8

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Translation(Written):
    model: str
    sentences: int  # distinct ones, each translated once
    flagged: int  # pairs with at least one flag
    flags: Mapping[str, int]  # pairs by kind of flag


def translate(
    corpus: Corpus,
    output: StrPath,
    *,
    to: Language | str,
    model: StrPath | None = None,
    prompt: str | None = None,
    beams: int = 2,
    quick: bool = False,
    reading: Reading | str = Reading.STRICT,
    language: Language | str | None = None,
    cluster: Cluster | None = None,
) -> Translation:
    """Translate an English corpus, keep its originals, and flag the pairs that may have been damaged.

    ``prompt`` stands before each sentence and tells a multilingual model which language to write.
    ``quick`` leaves out the checks that need a model. Nothing is random, so there is no seed.
    """
    if to not in _TARGETS:
        raise InputError(f"--to {to}: corpora are translated from English. Choose {' or '.join(_TARGETS)}.")
    if reading not in tuple(Reading):
        raise InputError(f"reading={reading!r} is unknown. Choose from {', '.join(Reading)}.")
    if beams < 1:
        raise InputError(f"beams={beams} is too few. Give 1 or more.")
    target = Language(to)
    name = str(model or knowledge(target, "translating")["model"])
    source = Source.read(corpus, output)
    if (spoken := source.language(language)) is not Language.ENGLISH:
        raise InputError(
            f"{source.name}: its language is {spoken}, and only English is translated. "
            "If it is English, add --language en."
        )
    if linked := sum(any(vote.links for vote in pair.votes) for pair in source.pairs):
        log.warning("Annotators' links mark English words, so they are left out (pairs: %s).", linked)
    texts = {text: _sentences(text) for text in dict.fromkeys(t for pair in source.pairs for t in pair.texts)}
    # Longest first: a chunk of one length wastes no time on padding.
    sentences = sorted({part for parts in texts.values() for part in parts}, key=lambda s: (-len(s), s))
    settings = [seq2seq_folder(name).name, target, prompt, beams]
    with job("translate", settings, cluster=cluster) as running:
        write = partial(
            translate_sentences, model=running.sent(name), language=target, prompt=prompt, beams=beams
        )
        written = _translated(running, write, sentences, name, target)
        translated = {text: " ".join(written[part] for part in parts) for text, parts in texts.items()}
        items = [(pair.texts, [translated[text] for text in pair.texts], pair.label) for pair in source.pairs]
        check = partial(check_translations, language=target, reading=Reading(reading), quick=quick)
        flags = running.map("Checking" if quick else f"Checking ({reading})", check, items, size=_CHUNK)
        pairs = (
            source.derive(
                pair,
                f"translate {target}",
                {
                    **originals(pair),
                    "translator": name,
                    "flagged": "yes" if found else "no",
                    "flags": ", ".join(dict.fromkeys(fault for fault, _ in found)),
                    "flag_reasons": "; ".join(reason for _, reason in found),
                },
                premise=translated[pair.premise],
                hypothesis=translated[pair.hypothesis],
                votes=tuple(replace(vote, links=()) for vote in pair.votes),
            )
            for pair, found in zip(source.pairs, flags, strict=True)
        )
        result = write_corpus(pairs, output, inputs=source.inputs)
    counts = Counter(fault for found in flags for fault in {fault for fault, _ in found})
    return Translation(
        result.file,
        result.pairs,
        result.notes,
        model=name,
        sentences=len(sentences),
        flagged=sum(map(bool, flags)),
        flags={fault: counts[fault] for fault in Fault},
    )


def _sentences(text: str) -> list[str]:
    """Models trained on single sentences drop some of a longer text, so they get one at a time."""
    spans = split_sentences(unicodedata.normalize("NFC", text), Language.ENGLISH)
    return [" ".join(span.text.split()) for span in spans]


def _translated(
    running: Job, write: Callable[[Sequence[str]], list[str]], sentences: list[str], model: str, to: Language
) -> dict[str, str]:
    """A few go first, since a model that lacks the language writes another without complaint."""
    trial = running.map("Trying the model", write, sentences[:_TRIAL_SENTENCES], size=_CHUNK)
    sample = " ".join(trial)
    if len(sample.split()) >= _TRIAL_WORDS and detect_language(sample) is not to:
        raise ModelError(
            f"{model}: does not write {knowledge(to, 'translating')['name']}: it gave “{trial[0][:80]}”. "
            "Choose another --model, or give a multilingual one its --prompt."
        )
    rest = running.map("Translating", write, sentences[_TRIAL_SENTENCES:], size=_CHUNK)
    return dict(zip(sentences, trial + rest, strict=True))
