"""How large a table may be."""

from dtcore.messages import InputError

MB = 1024 * 1024
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_BYTES = 50 * MB
MAX_WORKBOOK_BYTES = 100 * MB  # unpacked: a workbook spends some 35 bytes of XML on each cell
MAX_SHEET_CELLS = 10_000_000  # rows × columns, the empty cells included


def check_shape(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise InputError("reading.too_many_rows", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise InputError("reading.too_many_columns", limit=MAX_COLUMNS)
