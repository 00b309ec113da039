"""Text-to-text models of the Marian (Opus-MT) and T5 families, run in int8 on CTranslate2."""

import os
import shutil
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from belie.core.cores import allowed_cores
from belie.core.errors import ModelError, needs_extra
from belie.models.cache import build_folder, build_once
from belie.models.checkpoints import download, read_config
from belie.models.recipes import Recipe

MOST_TOKENS = 200  # of one input: these models leave out parts of longer ones

_TOKENIZERS = {"marian": "source.spm", "t5": "tokenizer.json", "mt5": "tokenizer.json"}
_BATCH_TOKENS = 1024
_END = "</s>"


class Seq2Seq:
    def __init__(self, folder: Path) -> None:
        import ctranslate2

        self.family: str = (folder / "family.txt").read_text()
        self.tokens = _tokenizer(folder / _TOKENIZERS[self.family])
        # A batch on each core is faster than all cores on one batch, and gives the same text.
        self._translator = ctranslate2.Translator(
            str(folder), compute_type="int8", inter_threads=allowed_cores(), intra_threads=1
        )

    def write(self, sources: Sequence[Sequence[str]], *, beams: int = 1) -> list[str]:
        """The likeliest text for each tokenised source."""
        longest = max(map(len, sources), default=0)
        return self._run(sources, beam_size=beams, max_decoding_length=2 * longest + 10)

    def finish(self, sources: Sequence[Sequence[str]], openings: Sequence[str], *, longest: int) -> list[str]:
        """For each source, the likeliest text that begins with its opening and repeats no phrase."""
        return self._run(
            sources,
            target_prefix=[self.tokens(opening) for opening in openings],
            beam_size=3,  # with fewer, a small model strays into rare words
            max_decoding_length=longest,
            no_repeat_ngram_size=3,
            disable_unk=True,
        )

    def _run(self, sources: Sequence[Sequence[str]], **options: Any) -> list[str]:
        results = self._translator.translate_batch(
            [[*tokens, _END] for tokens in sources],
            max_batch_size=_BATCH_TOKENS,
            batch_type="tokens",
            max_input_length=0,  # never cut
            **options,
        )
        return [" ".join("".join(result.hypotheses[0]).replace("▁", " ").split()) for result in results]


def load_seq2seq(name: str) -> Seq2Seq:
    """Load a model by its hub name or folder. It is converted on first use."""
    return _load(name, seq2seq_folder(name))


def seq2seq_folder(name: str) -> Path:
    """Its name changes when a model folder's files do."""
    return Path(f"{build_folder(Recipe(name, classify=False))}-seq2seq")


@lru_cache(maxsize=2)
def _load(name: str, built: Path) -> Seq2Seq:
    with needs_extra("translate", name):
        import ctranslate2  # noqa: F401  (before a download, which would be in vain)

        if not built.exists():
            source = _fetch(name)
            build_once(built, lambda target: _convert(name, source, target))
        return Seq2Seq(built)


def _fetch(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name)
    folder = download(name, ["*.json", "*.spm", "spiece.model", "model*.safetensors"], ["model.safetensors"])
    # Most Opus-MT models are published only in torch's format.
    if read_config(folder).get("model_type") == "marian" and not any(folder.glob("model*.safetensors")):
        return download(name, ["pytorch_model.bin"], ["pytorch_model.bin"])
    return folder


def _convert(name: str, source: Path, target: Path) -> None:
    family = read_config(source).get("model_type")
    if family not in _TOKENIZERS:
        raise ModelError(f"{name}: is a {family} model. Use one of the Marian (Opus-MT) or T5 families.")
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import sentencepiece  # noqa: F401  (the converter needs both, and would fail obscurely)
    import torch  # noqa: F401
    import transformers
    from ctranslate2.converters import TransformersConverter

    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    try:
        with warnings.catch_warnings(action="ignore"):  # Marian's tokenizer recommends what is not used
            # transformers reads torch's format with `weights_only`, which admits tensors and no code.
            converter = TransformersConverter(str(source), trust_remote_code=False)
            converter.convert(str(target), quantization="int8", force=True)
        shutil.copyfile(source / _TOKENIZERS[family], target / _TOKENIZERS[family])
    except Exception as error:  # three libraries read the files, each with errors of its own
        cause = str(error).strip().partition("\n")[0].partition(". ")[0]
        raise ModelError(
            f"{name}: cannot be converted ({cause}). Name a whole checkpoint that holds only weights."
        ) from error
    (target / "family.txt").write_text(family)


def _tokenizer(path: Path) -> Callable[[str], list[str]]:
    """transformers would do, but takes longer to import than a thousand sentences take to translate."""
    if path.suffix == ".spm":
        from sentencepiece import SentencePieceProcessor

        pieces = SentencePieceProcessor(model_file=str(path))
        return lambda text: pieces.encode(text, out_type=str)
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_truncation()
    return lambda text: tokenizer.encode(text, add_special_tokens=False).tokens
