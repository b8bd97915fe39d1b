"""Tables that are already in memory, from pandas, polars or Arrow; and Parquet files."""

import io
from typing import Any

import pandas as pd

from footy.arrays import Array
from footy.errors import FootyError
from footy.reading.formats.damage import damage_reported
from footy.reading.formats.records import read_records
from footy.reading.table import SAMPLE_ROWS, Table, cell_text, cells_of, check_cells, check_size

_NAME = "the DataFrame"
_BATCH_ROWS = 8_192


def is_frame(source: object) -> bool:
    """By what it can do, so that neither polars nor Arrow has to be installed."""
    return hasattr(source, "__arrow_c_stream__") or hasattr(source, "collect_schema")


def read_frame(frame: Any, name: str = _NAME) -> Table:
    if isinstance(frame, pd.DataFrame):
        return _from_pandas(frame, name)
    if hasattr(frame, "collect_schema"):  # polars, whose own `to_pandas` would need Arrow
        frame = frame.lazy().collect()
        if any(dtype.is_nested() for dtype in frame.dtypes):
            return read_records(name, frame.to_dicts())
        columns = {column.name: _from_polars(column) for column in frame}
        return _from_pandas(pd.DataFrame(columns), name)
    import pyarrow as pa

    arrow = pa.table(frame)
    if _is_nested(arrow.schema):
        return read_records(name, arrow.to_pylist())
    return _from_pandas(arrow.to_pandas(), name)


def _from_polars(column: Any) -> Any:
    """A match keeps its local date, which NumPy would move to UTC."""
    has_zone = getattr(column.dtype, "time_zone", None)
    return (column.dt.replace_time_zone(None) if has_zone else column).to_numpy()


def read_parquet(name: str, data: bytes, most_bytes: int) -> Table:
    try:
        import pyarrow as pa
        from pyarrow import parquet
    except ImportError:
        raise FootyError(
            f'{name} is a Parquet file. To read those, run pip install ".[parquet]" in footy\'s '
            "folder, or pip install pyarrow."
        ) from None
    too_large = FootyError(f"{name} is past the limit of 1 GB when unpacked.")
    with damage_reported(f"{name} is not a readable Parquet file"):
        file = parquet.ParquetFile(io.BytesIO(data))
        about = file.metadata
        check_size(name, about.num_rows, about.num_columns)
        groups = [about.row_group(at) for at in range(about.num_row_groups)]
        if sum(group.total_byte_size for group in groups) > most_bytes:
            raise too_large
        if _is_nested(file.schema_arrow):
            chunks = (group.column(at) for group in groups for at in range(group.num_columns))
            check_cells(name, sum(chunk.num_values for chunk in chunks))
        # A value that repeats is stored once, so the true size shows only in the reading.
        batches, size = [], 0
        for batch in file.iter_batches(_BATCH_ROWS):
            size += batch.get_total_buffer_size()
            if size > most_bytes:
                raise too_large
            batch.validate(full=True)
            batches.append(batch)
        return read_frame(pa.Table.from_batches(batches, file.schema_arrow), name)


def _is_nested(schema: Any) -> bool:
    import pyarrow as pa

    return any(map(pa.types.is_nested, schema.types))


def _from_pandas(frame: pd.DataFrame, name: str) -> Table:
    if any(label is not None for label in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    check_size(name, *frame.shape)
    labels, is_unique = frame.columns.tolist(), frame.columns.is_unique
    texts = [str(label) for label in labels]
    # pandas renames a repeated header to "xG.1", which would read as the first side's.
    headers = tuple(
        text[:-2] if text.endswith(".1") and text[:-2] in texts else text for text in texts
    )

    def column(position: int) -> Array:
        series = frame[labels[position]] if is_unique else frame.iloc[:, position]
        if isinstance(series.dtype, pd.DatetimeTZDtype):
            series = series.dt.tz_localize(None)
        return cells_of(series)

    def sample(position: int) -> list[str]:
        cells = table.values(position)[:SAMPLE_ROWS]
        is_dates = cells.dtype.kind == "M"
        return [cell_text(cell) for cell in (cells.astype("M8[D]") if is_dates else cells).tolist()]

    def loader(texts: set[int], numbers: set[int]) -> dict[int, Array]:
        return {position: column(position) for position in texts | numbers}

    table = Table(name, headers, sample, loader, lambda row: f"row {frame.index[row]}")
    return table
