import pytest
import torch
from torch import nn

from spacy_cscerr.nn.adversary import adversarial_loss


def test_each_row_is_pushed_uphill_by_a_part_of_its_norm():
    torch.manual_seed(0)
    layer, x, slope = nn.Linear(4, 4), torch.randn(5, 3, 4), torch.randn(5, 3, 4)

    def loss():
        return (layer(x) * slope).sum()

    clean = loss().item()
    rise = 0.1 * (layer(x).norm(dim=(0, 2)) * slope.norm(dim=(0, 2))).sum().item()
    pushed = adversarial_loss(loss, [layer], 0.1)
    assert pushed.item() == pytest.approx(clean + rise, rel=1e-4)
    pushed.backward()
    assert torch.allclose(layer.bias.grad, 2 * slope.sum(dim=(0, 1)), atol=1e-5)
    assert loss().item() == clean
