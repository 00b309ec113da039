"""Running the translation model over sentences."""

from collections.abc import Iterator, Sequence

from belie.language.knowledge import Language, knowledge
from belie.models.seq2seq import MOST_TOKENS, load_seq2seq


def translate_sentences(
    sentences: Sequence[str], *, model: str, language: Language, prompt: str | None, beams: int
) -> list[str]:
    runner = load_seq2seq(model)
    if runner.family == "marian":  # its prompt, such as ">>ces<<", is a token of its own
        lead = (prompt or "").split()
    else:
        task = f"translate English to {knowledge(language, 'translating')['name']}:"
        lead = runner.tokens(task if prompt is None else prompt.strip())
    # A model invents text for a sentence that has no letters.
    parts = [list(_parts(runner.tokens(text))) if any(map(str.isalpha, text)) else [] for text in sentences]
    written = iter(runner.write([[*lead, *part] for whole in parts for part in whole], beams=beams))
    return [
        " ".join(next(written) for _ in whole) if whole else text
        for text, whole in zip(sentences, parts, strict=True)
    ]


def _parts(tokens: list[str]) -> Iterator[list[str]]:
    """An overlong sentence goes in parts, cut after a comma or else between words."""
    start = 0
    while len(tokens) - start > MOST_TOKENS:
        ends = range(start + MOST_TOKENS // 2, start + MOST_TOKENS + 1)
        end = max(ends, key=lambda at: (tokens[at].startswith("▁"), tokens[at - 1][-1] in ",;:", at))
        yield tokens[start:end]
        start = end
    yield tokens[start:]
