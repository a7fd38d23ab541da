from weakspot.material.text import sentence_ends


def test_a_text_of_many_pages_is_cut_where_a_short_one_is():
    sentence = "The tide at St. Ives turns twice a day. "
    assert sentence_ends(sentence * 1000) == tuple(len(sentence) * n for n in range(1, 1000))
