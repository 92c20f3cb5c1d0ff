"""Writes the Granite model in the current folder as model.gguf, since Ollama cannot import its safetensors."""

import json
from pathlib import Path

import gguf
import numpy


def tensors():
    for path in sorted(Path().glob("*.safetensors")):
        raw = numpy.memmap(path, mode="r")
        start = 8 + int.from_bytes(raw[:8], "little")
        for name, entry in json.loads(bytes(raw[8:start])).items():
            if name != "__metadata__":
                begin, end = entry["data_offsets"]
                # A bfloat16 is the upper half of a float32.
                halves = raw[start + begin : start + end].view(numpy.uint16)
                yield name, (halves.astype(numpy.uint32) << 16).view(numpy.float32).reshape(entry["shape"])


config = json.loads(Path("config.json").read_text())
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
writer = gguf.GGUFWriter("model.gguf", "granite")
writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads["q_proj"])
writer.add_head_count_kv(heads["k_proj"])
writer.add_rope_freq_base(config["rope_theta"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
writer.add_attention_scale(config["attention_multiplier"])
writer.add_embedding_scale(config["embedding_multiplier"])
writer.add_residual_scale(config["residual_multiplier"])
writer.add_logit_scale(config["logits_scaling"])

tokenizer = json.loads(Path("tokenizer.json").read_text())
added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
tokens = [text for text, _ in sorted((tokenizer["model"]["vocab"] | added).items(), key=lambda item: item[1])]
# A control token is left out of the answer, and Ollama must see the one that starts a tool call.
kinds = dict.fromkeys(added, gguf.TokenType.CONTROL) | {"<|tool_call|>": gguf.TokenType.USER_DEFINED}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("refact")
writer.add_token_list(tokens)
writer.add_token_types([kinds.get(text, gguf.TokenType.NORMAL) for text in tokens])
gguf.SpecialVocab(".", load_merges=True).add_to_gguf(writer, quiet=True)

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.GRANITE, config["num_hidden_layers"])
for name, weights in tensors():
    if count := heads.get(name.split(".")[-2]):
        # GGUF rotates neighbouring dimensions of a head, where Transformers rotates its two halves.
        weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
    writer.add_tensor(names.get_name(name, [".weight"]), weights if weights.ndim == 1 else weights.astype("float16"))
writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
