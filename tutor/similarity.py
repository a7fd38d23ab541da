"""How alike two texts are in meaning, by a small embedding model. It is a hint, and never a mark."""

from functools import cache
from typing import Any

from weakspot.home.errors import Refusal

_MODEL, _FILES = "Xenova/all-MiniLM-L6-v2", ("onnx/model.onnx", "tokenizer.json")
_MOST_TOKENS = 256


def fetch_model() -> None:
    """The only use of the network, when the learner turns similarity on."""
    _files(offline=False)


def similarity(one: str, other: str) -> float:
    """The cosine of the two texts' embeddings. Raises Refusal if the extra or the model is missing."""
    return max(float(_embedding(one) @ _embedding(other)), 0)


def _embedding(text: str) -> Any:
    session, tokenizer = _model()
    import numpy

    ids = numpy.array([tokenizer.encode(text).ids[:_MOST_TOKENS]], dtype=numpy.int64)
    inputs = {
        "input_ids": ids,
        "attention_mask": numpy.ones_like(ids),
        "token_type_ids": numpy.zeros_like(ids),
    }
    mean = session.run(None, inputs)[0][0].mean(axis=0)
    return mean / numpy.linalg.norm(mean)


@cache
def _model() -> tuple[Any, Any]:
    weights, vocabulary = _files(offline=True)
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(vocabulary)
    tokenizer.padding = None
    return InferenceSession(weights, providers=["CPUExecutionProvider"]), tokenizer.compile()


def _files(*, offline: bool) -> list[str]:
    try:
        import onnxruntime  # noqa: F401
        import tokenizers  # noqa: F401
        from huggingface_hub import hf_hub_download
    except ImportError:
        fix = "in Weakspot's folder, run `pip install '.[similarity]'`"
        raise Refusal("no-similarity", f"similarity needs libraries that are not installed; {fix}") from None
    try:
        return [hf_hub_download(_MODEL, name, local_files_only=offline) for name in _FILES]
    except Exception as error:  # the hub's client raises its own errors, and its HTTP library's
        fix = "run `weakspot config similarity on` with the network up"
        raise Refusal(
            "no-similarity", f"the similarity model, {_MODEL}, is not on this machine; {fix}"
        ) from error
