import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from nutgraf.models import load_model, save_model
from nutgraf.models.lookup import look_up, lookup_arrays
from nutgraf.models.network import ROWS_AT_ONCE, forward

CODES = st.lists(st.integers(0, 2**32 - 1) | st.integers(0, 9), unique=True)


@given(CODES, CODES)
@example([2**32 - 1], [0])
@example([0], [2**32 - 1])
def test_a_table_gives_its_values_and_zero_for_other_codes(tmp_path_factory, keys, others):
    folder, values = tmp_path_factory.mktemp("models"), np.arange(1, len(keys) + 1)
    save_model(folder, "table", lookup_arrays("t", np.array(keys, np.uint64), values))
    expected = dict.fromkeys(others, 0) | dict(zip(keys, values, strict=True))
    found = look_up(load_model("table", folder), "t", np.array([*expected], np.uint64))
    assert found.tolist() == [*expected.values()]


def test_a_network_gives_each_of_many_rows_its_value(tmp_path):
    layers = {"n.weights0": [[1.0, -1.0]], "n.biases0": [0.0, 0.0]}
    save_model(tmp_path, "absolute", layers | {"n.weights1": [[1.0], [1.0]], "n.biases1": [0.5]})
    rows = np.arange(-ROWS_AT_ONCE, ROWS_AT_ONCE + 7)[:, None]
    assert (forward(load_model("absolute", tmp_path), "n", rows) == abs(rows) + 0.5).all()
