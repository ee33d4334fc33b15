"""A torch network of action values, fitted to λ-returns. Importing this imports torch."""

import copy
import itertools
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from ogrefield_ai.learning.values import Tensors, to_tensors, with_tensors
from ogrefield_ai.learning.values.lambda_returns import ExternalNetwork, Inputs
from ogrefield_ai.learning.values.perceptron import NO_COPY, Perceptron, make_perceptron

WEIGHTS_FOR_THREADS = 50_000  # below this, a second thread costs more than it saves
LEAST_BATCH = 2  # rows, for a module that normalises them


class _OwnPerceptron(nn.Sequential):
    """Made by `perceptron`, so its layers are known."""


_NEVER_RANDOM = (_OwnPerceptron, nn.Sequential, nn.Linear, nn.ReLU)

# torch has one generator for all threads, and one number of threads for each new thread to start with.
_SHARED_GENERATOR, _SHARED_THREAD_COUNT = threading.Lock(), threading.Lock()


def is_available(device: str) -> bool:
    if device == "cpu":
        return True
    cards = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    return ("cuda:0" if device == "cuda" else device) in cards


def perceptron(inputs: int, width: int, depth: int, start: float, seed: int) -> nn.Module:
    """Rectified hidden layers, and an output that begins close to `start`."""
    _threads_in_use()
    generator, layers = torch.Generator().manual_seed(seed), _OwnPerceptron()
    for fan_in, fan_out in itertools.pairwise([inputs, *[width] * depth, 1]):
        # Made blank, since torch's shared random numbers may be another thread's.
        layer = nn.Linear(fan_in, fan_out, device="meta")
        layer.weight, layer.bias = (
            nn.Parameter(torch.zeros(fan_out, fan_in)),
            nn.Parameter(torch.zeros(fan_out)),
        )
        nn.init.kaiming_normal_(layer.weight, nonlinearity="relu", generator=generator)
        layers.extend([layer, nn.ReLU(inplace=True)])
    layer.weight.data *= 0.1
    layer.bias.data += start
    return layers[:-1]


def _threads_in_use() -> int:
    """By this thread. The first time, torch fixes that from the number for new threads."""
    with _SHARED_THREAD_COUNT:
        return torch.get_num_threads()


class _Pick(nn.Module):
    """Takes those columns of its input, and zeros for a column of -1."""

    def __init__(self, columns: Sequence[int]) -> None:
        super().__init__()
        self.columns = nn.Buffer(torch.tensor(columns))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return inputs.index_select(1, self.columns.clamp(min=0)) * (self.columns >= 0)


class DeepNetwork(ExternalNetwork):
    """The module maps [row, input] to a value for each row. It is copied, so the caller's never changes.

    `columns` says where the module's inputs are among those that it will be given, if they aren't the same.
    """

    def __init__(self, module: nn.Module, device: str = "cpu", columns: Sequence[int] | None = None) -> None:
        self.module, self.device = (
            copy.deepcopy(module).to(device, torch.float32).eval(),
            torch.device(device),
        )
        self.scorer = (
            self.module if columns is None else nn.Sequential(_Pick(columns).to(device), self.module)
        )
        self._weights = {name: each for name, each in self.module.named_parameters() if each.requires_grad}
        if not self._weights:
            raise ValueError("It has no weights to learn.")
        self._is_small = sum(each.numel() for each in self.module.parameters()) < WEIGHTS_FOR_THREADS
        self._may_be_random = any(type(each) not in _NEVER_RANDOM for each in self.module.modules())
        self._shuffling = torch.Generator()
        self._adam_state = {
            name: {
                "step": torch.zeros((), device=device),
                "exp_avg": torch.zeros_like(each),
                "exp_avg_sq": torch.zeros_like(each),
            }
            for name, each in self._weights.items()
        }

    def score(self, inputs: Inputs) -> NDArray[np.float64]:
        with torch.inference_mode():
            return self.scorer(torch.from_numpy(inputs).to(self.device)).cpu().numpy().ravel()

    def copy_for_kernels(self) -> Perceptron:
        """As it stands, if it is a small one of our own."""
        if not (self._is_small and isinstance(self.scorer, _OwnPerceptron)):
            return NO_COPY
        arrays = [each.detach().cpu().numpy() for each in self.scorer.parameters()]
        return make_perceptron(list(zip(arrays[::2], arrays[1::2], strict=True)))

    def frozen(self) -> "FrozenNetwork":
        return FrozenNetwork(self.scorer)

    def fit(
        self, inputs: Inputs, targets: NDArray[np.float32], rows: NDArray[np.int64], rate: float, batch: int
    ) -> None:
        """One pass over those rows, in a shuffled order, with a step of Adam for each batch."""
        if len(rows) < LEAST_BATCH:
            return
        adam = torch.optim.Adam(self._weights.values(), rate, fused=True)
        adam.state.update({each: self._adam_state[name] for name, each in self._weights.items()})
        order = rows[torch.randperm(len(rows), generator=self._shuffling).numpy()]
        # Batches of nearly equal size, since a last one of a few rows would be all noise.
        batches = max(len(rows) // batch, 1)
        shuffled = (torch.from_numpy(each.take(order, axis=0)).to(self.device) for each in (inputs, targets))
        self.module.train()
        for seen, wanted in zip(*(each.tensor_split(batches) for each in shuffled), strict=True):
            adam.zero_grad()
            nn.functional.mse_loss(self.scorer(seen).reshape(-1), wanted).backward()
            adam.step()
        self.module.eval()

    @contextmanager
    def seeded(self, seed: int) -> Iterator[None]:
        """Within it, torch's random numbers, for shuffling or dropout, depend on the seed alone."""
        self._shuffling.manual_seed(seed)
        if not self._may_be_random:
            yield
            return
        # Dropout takes no generator of its own, so such trainings take turns with the shared one.
        with _SHARED_GENERATOR, torch.random.fork_rng([self.device] if self.device.type == "cuda" else []):
            torch.manual_seed(seed)
            yield

    @contextmanager
    def threads(self) -> Iterator[None]:
        """Within it, torch uses as many as suit the network. Other threads keep their own number."""
        usual = _threads_in_use()
        if usual == 1 or not self._is_small:
            yield
            return
        with _SHARED_THREAD_COUNT:
            torch.set_num_threads(1)
            # That also set the number for new threads. Setting it back from elsewhere leaves this one's.
            elsewhere = threading.Thread(target=torch.set_num_threads, args=(usual,))
            elsewhere.start()
            elsewhere.join()
        try:
            yield
        finally:
            torch.set_num_threads(usual)

    def state(self) -> dict[str, torch.Tensor]:
        """Everything that learning changes, by name. These are not copies."""
        return {f"network.{name}": each for name, each in self.module.state_dict().items()} | {
            f"adam.{name}.{part}": each
            for name, parts in self._adam_state.items()
            for part, each in parts.items()
        }


class FrozenNetwork(ExternalNetwork):
    """A copy for greedy play. In float32, how many rows are scored together could tip a close choice."""

    def __init__(self, module: nn.Module) -> None:
        self._module = copy.deepcopy(module).to("cpu", torch.float64)

    def score(self, inputs: Inputs) -> NDArray[np.float64]:
        with torch.inference_mode():
            return self._module(torch.from_numpy(inputs.astype(np.float64))).numpy().ravel()


@to_tensors.of(DeepNetwork)
def _to_tensors(network: DeepNetwork) -> Tensors:
    return {name: each.cpu().numpy().copy() for name, each in network.state().items()}


@with_tensors.of(DeepNetwork)
def _with_tensors(network: DeepNetwork, tensors: Tensors) -> DeepNetwork:
    state = network.state()
    given = {
        name: each.shape or (1,) for name, each in tensors.items() if name.startswith(("network.", "adam."))
    }
    if given != {name: each.shape or (1,) for name, each in state.items()}:
        raise ValueError("The tensors are another network's.")
    for name, each in state.items():
        each.copy_(torch.tensor(tensors[name]).reshape(each.shape))
    return network
