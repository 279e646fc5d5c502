from random import Random

from spacy_cscerr.server.waiting import Waiting


def waiting_with(lengths):
    waiting = Waiting()
    for length in lengths:
        waiting.add(length, length)
    return waiting


def test_texts_of_like_length_share_a_batch():
    waiting = waiting_with([120, 20, 22, 1500, 21, 118])
    assert [waiting.take_batch(), waiting.take_batch()] == [[20, 21, 22], [118, 120, 1500]]
    assert not waiting


def test_each_text_is_taken_once():
    random = Random(0)
    for _ in range(50):
        lengths = [random.randrange(300) for _ in range(random.randint(1, 64))]
        waiting, taken = waiting_with(lengths), []
        while waiting:
            taken += waiting.take_batch()
        assert sorted(taken) == sorted(lengths)


def test_an_odd_length_gets_its_turn_while_others_keep_coming():
    waiting, taken = waiting_with([126]), []
    for _ in range(80):
        for _ in range(8):
            waiting.add(20, 20)
        taken += waiting.take_batch()
    assert 126 in taken
