"""Reads the data frames of pandas, Polars and any other library that Narwhals knows."""

from typing import Any

import narwhals as nw

from sememe.errors import SememeError


def as_frame(value: object, heading: str = "text") -> "nw.DataFrame[Any] | None":
    """Gives a data frame, or a series as one column under `heading`. Anything else gives None."""
    try:
        found: Any = nw.from_native(value, pass_through=True, allow_series=True)
    except nw.exceptions.DuplicateError:
        raise SememeError("The data frame has several columns of one name. Rename or drop all but one.") from None
    if isinstance(found, nw.Series):
        return found.alias(heading).to_frame()
    return found.collect() if isinstance(found, nw.LazyFrame) else found if isinstance(found, nw.DataFrame) else None


def columns_of(frame: "nw.DataFrame[Any]") -> dict[str, list[Any]]:
    """Gives each column's values, with None for every kind of missing value."""
    return {
        str(column.name): [
            None if is_null or (isinstance(value, float) and value != value) else value
            for value, is_null in zip(column.to_list(), column.is_null().to_list(), strict=True)
        ]
        for column in frame.iter_columns()
    }
