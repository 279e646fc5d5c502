import pytest
import transformers
from typer.testing import CliRunner

from spacy_cscerr.cli.main import app
from spacy_cscerr.corpus.jsonl import write_passages
from spacy_cscerr.noise import ErrorGenerator

LINES = [
    f"{who}{when}{what}。"
    for who in ("我们", "老师", "我的朋友", "这些学生", "他的父母", "那个孩子")
    for when in ("今天", "昨天下午", "每个星期", "经常", "已经")
    for what in ("在图书馆认真地看书", "去医院检查身体", "坐火车到北京旅行", "给家里人写信")
]
SIZES = "--char-width 16 --pinyin-width 8 --word-width 8 --tower-width 16 --top-width 32"
CONFIG = """
[{name}]
task = "{task}"
positions = 3000
batch_positions = 256
learn_rate = 0.003

[{name}.sources]

[{name}.sources.made]
files = ["*.txt"]
share = 1
noise = {{"typo_rate": 0.05, "grammar_rate": 0.03}}
"""


@pytest.fixture(scope="session")
def run():
    def invoke(*arguments, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return invoke


@pytest.fixture(scope="session")
def project(tmp_path_factory, run):
    """A corpus, configs, and a tiny encoder with a tiny BERT on it as `teacher`."""
    folder = tmp_path_factory.mktemp("distillation")
    text = folder / "corpus/train"
    text.mkdir(parents=True)
    (text / "text.txt").write_text("\n".join(LINES), "utf-8")
    for task in ("spelling", "grammar"):
        passages = ErrorGenerator(typo_rate=0.05, grammar_rate=0).corrupt(LINES[:20])
        (folder / "corpus/dev" / task).mkdir(parents=True)
        write_passages(folder / f"corpus/dev/{task}/made.jsonl", passages)
        sections = (CONFIG.format(name=name, task=task) for name in ("teacher", "student"))
        (folder / f"{task}.cfg").write_text("".join(sections))
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set("".join(LINES)))]
    tokenizer = transformers.BertTokenizer(vocab={token: i for i, token in enumerate(tokens)})
    tokenizer.save_pretrained(folder / "bert")
    config = transformers.BertConfig(
        vocab_size=len(tokens),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
    )
    transformers.BertModel(config).save_pretrained(folder / "bert")
    brief = "--positions", 3000, "--batch-positions", 256
    run("pretrain", text, folder / "encoder", *brief, *SIZES.split())
    models = "--encoder", folder / "encoder", "--bert", folder / "bert"
    run("pretrain-teacher", text, folder / "teacher", *models, *brief, "--learn-rate", 0.003)
    (folder / "bert").rename(folder / "moved")  # a teacher's folder stands alone
    return folder
