"""Any ordinary file, pasted text or DataFrame, read as a Table.

bytes -> rows of cells (text, workbook) -> named columns (layout) -> kinds and a target (kinds, tables)
"""

from dtcore.reading.cases import read_cases
from dtcore.reading.tables import Reading, read, read_table
from dtcore.reading.text import SEPARATORS

__all__ = ["SEPARATORS", "Reading", "read", "read_cases", "read_table"]
