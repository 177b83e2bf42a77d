import contextlib
from datetime import datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.factory import new_element
from hostobjects.dom.world import World
from hostobjects.forms import dates, input_numbers
from hostobjects.forms.input_types import NUMERIC_TYPES
from hostobjects.idl import DOMException


@given(st.datetimes())
def test_dates_agree_with_pythons_calendar(moment):
    milliseconds = (moment - datetime(1970, 1, 1)) // timedelta(milliseconds=1)
    year, week, _ = moment.isocalendar()
    assert dates.parse_local(moment.isoformat(timespec="milliseconds")) == milliseconds
    assert dates.format_date(milliseconds) == moment.date().isoformat()
    assert dates.format_week(milliseconds) == f"{year:04}-W{week:02}"


def test_dates_end_where_javascripts_do():
    assert dates.parse_date("275760-09-13") == 8.64e15
    assert dates.parse_date("275760-09-14") is None


values = st.floats().map(repr) | st.sampled_from(
    ["", "any", "0001-01-01", "275760-09", "2020-W01", "23:59", "9" * 5000]
)


@given(
    st.sampled_from(sorted(NUMERIC_TYPES)),
    st.dictionaries(st.sampled_from(["value", "min", "max", "step"]), values),
    st.integers(-(2**31), 2**31),
    st.floats(allow_infinity=False),
)
def test_any_limits_leave_a_value_that_is_empty_or_a_number(type, attrs, count, number):
    input = new_element(HTMLDocument(World()), "input", attrs={"type": type, **attrs})
    for change in lambda: input_numbers.step_up(input, count), lambda: input_numbers.set_value_as_number(input, number):
        with contextlib.suppress(DOMException):
            change()
        parsed = input_numbers.value_as_number(input)
        assert (parsed != parsed) == (input.value == "")
        assert input.value or not input.problems()
