"""Writes noisy_exam.csv: made-up students who pass by a simple rule, with 15% of the results flipped."""

import random
from pathlib import Path


def lines(seed: int = 7) -> list[str]:
    chance = random.Random(seed).random
    rows = ["Study hours,Sleep hours,Result"]
    for _ in range(200):
        study, sleep = round(10 * chance(), 1), round(4 + 5 * chance(), 1)
        passed = (study > 3.5 and sleep > 5.5) != (chance() < 0.15)
        rows.append(f"{study},{sleep},{'pass' if passed else 'fail'}")
    return rows


if __name__ == "__main__":
    Path(__file__).with_name("noisy_exam.csv").write_text("\n".join(lines()) + "\n", encoding="utf-8")
