"""Has llama-cpp-python read one prompt and write one reply. Takes a JSON file that describes the job."""

import json
import sys
import time
from pathlib import Path
from typing import Any

# The linters do without it, since it takes minutes to compile.
import llama_cpp  # type: ignore[import-not-found]

# As Passlight has them for the SmolLM2 models.
CONTEXT_TOKENS = 4096
LONGEST_REPLY = 512


def answer(gguf: str, threads: int, prompt: str, schema: dict[str, Any] | None) -> dict[str, object]:
    # Without mmap the weights are read now, and not while the prompt is being timed.
    model = llama_cpp.Llama(
        gguf, n_ctx=CONTEXT_TOKENS, n_threads=threads, n_threads_batch=threads, use_mmap=False, verbose=False
    )
    vocabulary = llama_cpp.llama_model_get_vocab(model.model)
    grammar = llama_cpp.LlamaGrammar.from_json_schema(json.dumps(schema), verbose=False) if schema else None
    prompt_tokens = model.tokenize(prompt.encode(), add_bos=False, special=True)

    began = time.perf_counter()
    model.eval(prompt_tokens)
    has_read = time.perf_counter()
    written = []
    for token in model.generate([], reset=False, temp=0, grammar=grammar):
        written.append(token)
        if llama_cpp.llama_vocab_is_eog(vocabulary, token) or len(written) == LONGEST_REPLY:
            break
    has_written = time.perf_counter()

    return {
        "prompt_tokens": len(prompt_tokens),
        "prompt_ms": (has_read - began) * 1000,
        "output_tokens": len(written),
        "output_ms": (has_written - has_read) * 1000,
        "text": model.detokenize(written).decode(errors="replace"),
    }


if __name__ == "__main__":
    print(json.dumps(answer(**json.loads(Path(sys.argv[1]).read_text()))))
