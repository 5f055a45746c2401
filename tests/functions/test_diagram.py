"""A function stays whole when work on it is interrupted, or shared by threads."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from exactdt import BooleanFunction, certify, optimum


def random_table():
    return BooleanFunction.from_table(8, random.Random(1).getrandbits(256))


def test_an_interrupt_while_a_node_is_added():
    class Interrupting(list):
        def append(self, item):
            if len(self) == 500 and not vars(self):
                self.done = True
                raise KeyboardInterrupt
            super().append(item)

    f = random_table()
    f.space.low = Interrupting(f.space.low)
    with pytest.raises(KeyboardInterrupt):
        optimum(f, engine="search")
    result = certify(f, engine="search")
    assert (result.optimum.leaves, result.checked) == (104, True)


def test_threads_that_share_a_function():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        f = random_table()
        with ThreadPoolExecutor(4) as threads:
            found = set(threads.map(lambda _: optimum(f, engine="search").leaves, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert found == {104}
    assert certify(f, engine="search").checked
