"""Makes multi-turn rollouts affordable on a CPU. This needs the `train` extra."""

from copy import deepcopy
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import DynamicCache


def remember_turns(model: Any) -> None:
    """Have `model.generate` read only what is new in each rollout; TRL has it read all of it every turn.

    Rollouts are then sampled one at a time, which suits a CPU and wastes a GPU. Only a continuation of
    the last call's output is reused, so nothing outlives an update of the weights.
    """
    generate = model.generate
    last_turn: dict[tuple[int, ...], Any] = {}

    def generate_turn(input_ids: Any, attention_mask: Any, generation_config: Any) -> Any:
        this_turn, replies = {}, []
        for row, mask in zip(input_ids, attention_mask, strict=True):
            prompt = row[mask.bool()]
            tokens = tuple(prompt.tolist())
            read = max((r for r in last_turn if tokens[:-1][: len(r)] == r), key=len, default=None)
            cache = deepcopy(last_turn[read]) if read else DynamicCache()
            [written] = generate(
                prompt[None],
                generation_config,
                attention_mask=torch.ones_like(prompt[None]),
                cache=cache,
            )
            # The last token has been written but not yet read.
            this_turn[tuple(written[:-1].tolist())] = cache
            replies.append(written[len(prompt) :])
        last_turn.clear()
        last_turn.update(this_turn)
        padded = pad_sequence(replies, batch_first=True, padding_value=generation_config.pad_token_id)
        return torch.cat([input_ids, padded], dim=1)

    model.generate = generate_turn
