"""Whether a row looks like data or like a header, judged by what the columns hold."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from dtcore.reading.cells import MISSING, spelling
from dtcore.reading.numbers import NOT_AVAILABLE, is_number
from dtcore.reading.text import Row


@dataclass(frozen=True)
class Votes:
    """One vote for each cell that says something."""

    data: int  # a value that its column holds in other rows, or a number among numbers
    header: int  # a word among numbers, or a word seen once where the others recur

    @property
    def for_data(self) -> bool:
        return self.data > self.header


class Likeness:
    """What a sample of the rows shows about each column."""

    def __init__(self, sample: Sequence[Row]) -> None:
        self.sample = Counter(sample)
        self.values = [
            Counter(spelling(cell) for cell in column if cell not in MISSING)
            for column in zip_longest(*sample, fillvalue="")
        ]
        self.exact = [Counter(column) for column in zip_longest(*sample, fillvalue="")]
        self.numeric = [_share_of_numbers(values) >= 0.5 for values in self.values]
        self.recurring = [
            sum(n for n in values.values() if n > 1) > values.total() / 2 for values in self.values
        ]

    def belongs(self, cell: str, column: int, own: int = 0) -> bool:
        """Whether the column holds such cells, not counting the cell's `own` occurrences in the sample."""
        if column >= len(self.values) or cell in MISSING:
            return False
        if self.numeric[column] and (is_number(cell) or cell.lower() in NOT_AVAILABLE):
            return True
        return self.values[column][spelling(cell)] > own

    def votes(self, row: Row) -> Votes:
        # A header may be repeated further down, but it does not say the same thing twice.
        own = self.sample[row] if len(set(row)) == len(row) > 2 else min(self.sample[row], 1)
        data = header = 0
        for column, cell in enumerate(row[: len(self.values)]):
            if self.belongs(cell, column, own):
                # A column named A may well hold an a: that says nothing either way.
                data += self.numeric[column] or self.exact[column][cell] > own
            elif cell not in MISSING and (self.numeric[column] or self.recurring[column]):
                header += 1
        return Votes(data, header)

    def is_header(self, row: Row) -> bool:
        """For the table's first row. Where nothing speaks either way, it is a header."""
        votes = self.votes(row)
        numbers = [cell for cell in row if is_number(cell)]
        if len(numbers) >= 2 and all(number.isdecimal() and len(number) <= 4 for number in numbers):
            # Columns named 0, 1, 2 or 2021, 2022
            counting = [int(number) - int(numbers[0]) for number in numbers] == list(range(len(numbers)))
            new = sum(self.values[column][cell] == 1 for column, cell in enumerate(row) if cell in numbers)
            if counting and new > len(numbers) / 2 and votes.data <= len(numbers):
                return votes.header > 0 or (numbers[0] == "0" and len(numbers) >= 3) or len(numbers[0]) == 4
        return not votes.for_data


def _share_of_numbers(values: Counter[str]) -> float:
    return sum(n for value, n in values.items() if is_number(value)) / max(values.total(), 1)
