"""Adversarial training (Miyato et al. 2017): learn from the worst small change to each input."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

from torch import Tensor, nn

Hook = Callable[[nn.Module, Tensor], Tensor | None]


def adversarial_loss(loss: Callable[[], Tensor], layers: list[nn.Module], size: float) -> Tensor:
    """Backpropagate `loss()`, then give it again with the outputs of `layers` pushed uphill.

    The outputs are (steps, batch, width), and each row moves by `size` times its own norm.
    With a `size` of 0, this is just `loss()`.
    """
    if not size:
        return loss()
    outputs: dict[nn.Module, Tensor] = {}

    def keep(layer: nn.Module, output: Tensor) -> None:
        output.retain_grad()
        outputs[layer] = output

    def push(layer: nn.Module, output: Tensor) -> Tensor:
        clean = outputs[layer]
        assert clean.grad is not None
        uphill = clean.grad.float() / (_row_norms(clean.grad) + 1e-12)
        return output + (size * _row_norms(clean.detach()) * uphill).to(output.dtype)

    with hooked(layers, keep):
        loss().backward()
    with hooked(layers, push):
        return loss()


def _row_norms(x: Tensor) -> Tensor:
    return x.float().norm(dim=(0, 2), keepdim=True)


@contextmanager
def hooked(layers: Iterable[nn.Module], hook: Hook) -> Iterator[None]:
    with ExitStack() as stack:
        for layer in layers:
            stack.enter_context(layer.register_forward_hook(lambda m, _, output: hook(m, output)))
        yield
