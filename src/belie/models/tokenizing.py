"""Text to token sequences. Whatever exceeds the model's limit is split into windows, never cut."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from tokenizers import Encoding, Tokenizer

from belie.core.errors import InputError, ModelError
from belie.models.batches import Tokens

_OVERLAP = 4  # windows share a quarter of their tokens, so that a sentence at an edge is whole in the next
_LOADED: dict[bytes, Tokenizer] = {}


def read_tokenizer(folder: Path) -> Tokenizer:
    """A checkpoint and its adapted copies share one, which is slow to load and large."""
    path = folder / "tokenizer.json"
    try:
        content = path.read_bytes()
        if (digest := sha256(content).digest()) not in _LOADED:
            _LOADED[digest] = _plain(Tokenizer.from_buffer(content))
    except Exception as error:  # tokenizers raises no narrower type
        raise ModelError(
            f"{path}: cannot be read ({error}). Save it there with transformers' save_pretrained."
        ) from error
    return _LOADED[digest]


def _plain(tokenizer: Tokenizer) -> Tokenizer:
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # "[SEP]" in a user's text is text
    return tokenizer


def _spaced(text: str) -> str:
    return " ".join(text.split())


class Windows:
    def __init__(self, folder: Path, limit: int) -> None:
        self._tokenizer = read_tokenizer(folder)
        self._limit = limit

    def of_texts(self, texts: Sequence[str]) -> list[list[Tokens]]:
        room = self._limit - self._tokenizer.num_special_tokens_to_add(False)
        return [[self._join(part) for part in self._split(text, room)] for text in texts]

    def of_pairs(self, pairs: Sequence[tuple[str, str]]) -> list[list[list[Tokens]]]:
        """As `of_pair` for each, in one call of the tokenizer: a GPU outruns a call for each pair."""
        try:
            encodings = self._tokenizer.encode_batch_fast(
                [(_spaced(one), _spaced(two)) for one, two in pairs]
            )
        except TypeError, AttributeError, UnicodeError:
            return [self.of_pair(*pair) for pair in pairs]  # which names the text at fault
        return [
            [[Tokens(encoding.ids, encoding.type_ids)]]
            if len(encoding) <= self._limit
            else self.of_pair(*pair)
            for pair, encoding in zip(pairs, encodings, strict=True)
        ]

    def of_pair(self, premise: str, hypothesis: str) -> list[list[Tokens]]:
        """For each window of the hypothesis, its pairing with each window of the premise."""
        room = self._limit - self._tokenizer.num_special_tokens_to_add(True)
        first, second = self._encode(premise), self._encode(hypothesis)
        if len(first) + len(second) <= room:
            return [[self._join(first, second)]]
        claims = self._split(hypothesis, max(room - len(first), room // 2))
        grounds = self._split(premise, room - len(claims[0]))
        return [[self._join(ground, claim) for ground in grounds] for claim in claims]

    def _encode(self, text: str) -> Encoding:
        try:
            return self._tokenizer.encode(_spaced(text), add_special_tokens=False)
        except (TypeError, AttributeError, UnicodeError) as error:
            raise InputError(
                f"{text!r:.60} is not valid text. Pass a string without lone surrogates."
            ) from error

    def _split(self, text: str, room: int) -> list[Encoding]:
        encoding = self._encode(text)
        encoding.truncate(room, stride=room // _OVERLAP)
        return [encoding, *encoding.overflowing]

    def _join(self, first: Encoding, second: Encoding | None = None) -> Tokens:
        joined = self._tokenizer.post_process(first, second)
        return Tokens(joined.ids, joined.type_ids)
