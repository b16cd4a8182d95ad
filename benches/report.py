"""The two tables that the sections fill."""

from timing import duration

figures: list[tuple[str, str]] = []


def row(job: str, seconds: float, baseline: str, baseline_seconds: float) -> None:
    """Every ratio is the job's time divided by that of a baseline which ran alternately with it."""
    ratio = seconds / baseline_seconds
    shown = f"{ratio:.2f}" if ratio < 10 else f"{ratio:.0f}"
    print(f"| {job} | {duration(seconds)} | {baseline} | {shown}× |", flush=True)
