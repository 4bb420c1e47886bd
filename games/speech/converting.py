"""Whisper as OpenAI publishes it, to CTranslate2's format with 8-bit weights.

CTranslate2's own converter needs PyTorch, which is several gigabytes. This one fills in the same
specification from the weights' file. See https://opennmt.net/CTranslate2/conversion.html.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import safe_open
from tokenizers import Tokenizer

__all__: list[str] = []

_COPIED = ("tokenizer.json", "preprocessor_config.json")
FILES = ("config.json", "generation_config.json", *_COPIED, "model.safetensors")


def convert(source: Path, target: Path) -> None:
    sizes = json.loads((source / "config.json").read_bytes())
    spec = WhisperSpec(
        sizes["encoder_layers"],
        sizes["encoder_attention_heads"],
        sizes["decoder_layers"],
        sizes["decoder_attention_heads"],
    )
    with safe_open(source / "model.safetensors", "numpy") as weights:
        _Filler(weights).whisper(spec)

    generation = json.loads((source / "generation_config.json").read_bytes())
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    tokens = sorted(ids, key=ids.get)
    times = [f"<|{step * 0.02:.2f}|>" for step in range(sizes["vocab_size"] - len(tokens))]
    spec.register_vocabulary(tokens + times)

    spec.validate()
    spec.optimize(quantization="int8_float32")
    spec.save(str(target))
    for name in _COPIED:
        shutil.copyfile(source / name, target / name)


class _Filler:
    def __init__(self, weights: Any) -> None:
        self.weights, self.names = weights, set(weights.keys())

    def get(self, name: str) -> Any:
        # Whisper was trained in half precision, so this halves the memory and loses nothing.
        return self.weights.get_tensor(f"model.{name}").astype(np.float16)

    def linear(self, spec: Any, *names: str) -> None:
        """Several layers become one, with their rows stacked."""
        spec.weight = np.concatenate([self.get(f"{name}.weight") for name in names])
        nothing = np.zeros(len(spec.weight) // len(names), spec.weight.dtype)
        spec.bias = np.concatenate(
            [self.get(f"{n}.bias") if f"model.{n}.bias" in self.names else nothing for n in names]
        )

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self.get(f"{name}.weight"), self.get(f"{name}.bias")

    def attention(self, spec: Any, name: str, *stacks: str) -> None:
        for linear, stack in zip(spec.linear, (*stacks, "out"), strict=True):
            self.linear(linear, *(f"{name}.{part}_proj" for part in stack.split()))
        self.norm(spec.layer_norm, f"{name}_layer_norm")

    def half(self, spec: Any, name: str) -> None:
        spec.position_encodings.encodings = self.get(f"{name}.embed_positions.weight")
        self.norm(spec.layer_norm, f"{name}.layer_norm")
        for number, layer in enumerate(spec.layer):
            at = f"{name}.layers.{number}"
            self.attention(layer.self_attention, f"{at}.self_attn", "q k v")
            if name == "decoder":
                self.attention(layer.attention, f"{at}.encoder_attn", "q", "k v")
            self.linear(layer.ffn.linear_0, f"{at}.fc1")
            self.linear(layer.ffn.linear_1, f"{at}.fc2")
            self.norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")

    def whisper(self, spec: Any) -> None:
        self.linear(spec.encoder.conv1, "encoder.conv1")
        self.linear(spec.encoder.conv2, "encoder.conv2")
        self.half(spec.encoder, "encoder")
        self.half(spec.decoder, "decoder")
        embeddings = self.get("decoder.embed_tokens.weight")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings
