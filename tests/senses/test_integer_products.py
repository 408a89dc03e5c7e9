import numba
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from senselink_spacy.senses.integer_products import TILE_COLUMNS, TILE_ROWS, multiply_tile, paired


@numba.njit
def multiply(inputs, weights, sums):
    for row in range(0, len(sums), TILE_ROWS):
        for column in range(0, sums.shape[1], TILE_COLUMNS):
            multiply_tile(inputs, weights, sums, row, column)


@given(st.integers(0, 2**32), st.integers(1, 3), st.integers(1, 3), st.integers(1, 40))
def test_tiles_make_up_the_matrix_product(seed, rows, columns, pairs):
    random = np.random.default_rng(seed)
    inputs = random.integers(-(2**15), 2**15, (rows * TILE_ROWS, 2 * pairs + 3), np.int16)
    layer = random.integers(-500, 500, (columns * TILE_COLUMNS, 2 * pairs), np.int16)
    sums = np.empty((len(inputs), len(layer)), np.int32)
    multiply(inputs, paired(layer), sums)
    assert (sums == inputs[:, : 2 * pairs].astype(np.int64) @ layer.T).all()
