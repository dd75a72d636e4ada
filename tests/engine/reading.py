"""Reading a record, for the tests of its format."""

import pytest

from tressette_tui.engine import RecordError, read_records


def read(data):
    [record] = read_records(data)
    return record


def error_in(data):
    with pytest.raises(RecordError) as caught:
        read_records(data)
    return caught.value


def refusal(data):
    return str(error_in(data))
