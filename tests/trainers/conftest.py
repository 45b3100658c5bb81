import pytest


@pytest.fixture
def tokenizer():
    import transformers
    from trl.chat_template_utils import qwen2_5_chat_template

    loaded = transformers.AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    loaded.chat_template = qwen2_5_chat_template
    return loaded


@pytest.fixture
def model(tokenizer):
    import torch
    import transformers

    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    return transformers.LlamaForCausalLM(transformers.LlamaConfig(vocab_size=len(tokenizer), **sizes))
