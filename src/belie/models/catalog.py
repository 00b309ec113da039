"""The checkpoints that belie uses by default. Each is fetched on first need."""

ENGLISH = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
ENGLISH_LARGE = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
SCENE = "cross-encoder/nli-deberta-v3-base"
MULTILINGUAL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
