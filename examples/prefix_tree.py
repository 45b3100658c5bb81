"""Has a causal language model read many sequences, and what they share only once.

All the sequences become one tree of tokens, in which each token attends to its ancestors alone. So a group of
rollouts costs its prompt once, plus its distinct replies.
"""

import torch
from transformers import DynamicCache

ROOT = -1


class PrefixTree:
    def __init__(self, model):
        self.model, self.cache = model, DynamicCache()
        self.nodes = {}  # (parent, token) -> node
        self.tokens, self.paths, self.states = [], [], []

    def grow(self, tokens):
        """The node at which this sequence ends."""
        node = ROOT
        for token in tokens:
            if (node, token) not in self.nodes:
                self.nodes[node, token] = len(self.tokens)
                self.paths.append([*(self.paths[node] if node != ROOT else []), len(self.tokens)])
                self.tokens.append(token)
            node = self.nodes[node, token]
        return node

    def sample(self, nodes):
        """A token to follow each node, from the whole vocabulary."""
        logprobs, rows = self._next_token(nodes)
        draws = torch.multinomial(logprobs.exp(), len(nodes), replacement=True)
        return draws[rows, range(len(nodes))].tolist()

    def logprobs(self, nodes, tokens):
        """Of each token, after its node."""
        logprobs, rows = self._next_token(nodes)
        return logprobs[rows, list(tokens)]

    def _next_token(self, nodes):
        """A row of log-probabilities for each distinct node, and each node's row."""
        device = self.model.device
        with torch.autocast(device.type, torch.bfloat16):
            if unread := self.paths[len(self.states) :]:
                visible = torch.zeros(len(unread), len(self.tokens), dtype=torch.bool)
                for row, path in enumerate(unread):
                    visible[row, path] = True
                read = self.model.get_decoder()(
                    input_ids=torch.tensor([self.tokens[len(self.states) :]], device=device),
                    position_ids=torch.tensor([[len(path) - 1 for path in unread]], device=device),
                    attention_mask=visible[None, None].to(device),
                    cache=self.cache,
                )
                self.states += read.last_hidden_state[0].unbind()
            distinct, rows = torch.tensor(nodes).unique(return_inverse=True)
            logits = self.model.get_output_embeddings()(torch.stack([self.states[node] for node in distinct]))
        return logits.float().log_softmax(-1), rows
