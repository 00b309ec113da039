import shutil

import pytest

from belie.models.catalog import ENGLISH
from belie.models.checkpoints import fetch


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BELIE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def tiny(tmp_path, own_cache):
    """Saves a small checkpoint with random weights, and returns its folder and the transformers model."""
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")

    def save(model_type="bert", labels=("entailment", "neutral", "contradiction"), edit=None, **settings):
        defaults = {
            "vocab_size": 128100,
            "hidden_size": 32,
            "num_hidden_layers": 2,
            "num_attention_heads": 4,
            "intermediate_size": 64,
            "initializer_range": 0.3,
            "id2label": dict(enumerate(labels)),
        }
        torch.manual_seed(0)
        config = transformers.AutoConfig.for_model(model_type, **defaults | settings)
        model = transformers.AutoModelForSequenceClassification.from_config(config).eval()
        if edit:
            with torch.no_grad():
                edit(model)
        folder = tmp_path / f"model-{len(list(tmp_path.iterdir()))}"
        model.save_pretrained(folder)
        shutil.copy(fetch(ENGLISH) / "tokenizer.json", folder)
        return folder, model

    return save
