"""The registered builders of the two papers' models."""

from spacy import registry
from thinc.api import Model

from ..models.checker import wrap
from .fusion_lattice import FusionLatticeSpelling
from .nn.fusion_lattice import FusionLatticeShape
from .nn.window_bilstm import WindowBiLSTMShape
from .window_bilstm import WindowBiLSTMGrammar


@registry.architectures(FusionLatticeSpelling.architecture)
def build_fusion_lattice_lstm_crf_v1(
    *,
    char_width: int = 50,
    pinyin_width: int = 50,
    word_width: int = 50,
    hidden_width: int = 200,
    use_pinyin: bool = True,
    use_words: bool = True,
    lexicon: str | None = None,
    min_word_count: int = 2,
    viterbi: bool = True,
) -> Model:
    """Wang et al.'s FL-LSTM-CRF: L-LSTM-CRF without pinyin, LSTM-CRF without words as well."""
    shape = FusionLatticeShape(
        char_width, pinyin_width, word_width, hidden_width, use_pinyin, use_words
    )
    return wrap(FusionLatticeSpelling(shape, lexicon, min_word_count, viterbi))


@registry.architectures(WindowBiLSTMGrammar.architecture)
def build_window_bilstm_v1(
    *,
    window_size: int = 7,
    word_width: int = 64,
    tag_width: int = 16,
    hidden_width: int = 32,
    dense_width: int = 32,
    separate_word_order: bool = False,
    positive_weight: float = 3.0,
    min_word_count: int = 2,
) -> Model:
    """Huang and Wang's Bi-LSTM taggers. They read the words and tags of earlier components."""
    shape = WindowBiLSTMShape(
        window_size, word_width, tag_width, hidden_width, dense_width, separate_word_order
    )
    return wrap(WindowBiLSTMGrammar(shape, positive_weight, min_word_count))
