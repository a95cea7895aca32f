"""What the Boss Key shows: a build that nobody will want to read."""

TITLE = "make: quarterly-reports"
_PARTS = ("ledger", "accruals", "payables", "receivables", "inventory", "payroll", "forecast", "audit_trail")
_STAGES = ("Checking", "Reconciling", "Summarising", "Archiving")


def work_log(lines: int) -> list[str]:
    jobs = [f"{_STAGES[n // len(_PARTS) % len(_STAGES)]} {_PARTS[n % len(_PARTS)]}.csv" for n in range(lines - 2)]
    done = [f"[{90 * number // len(jobs):3}%] {job}" for number, job in enumerate(jobs, 1)]
    return ["$ make quarterly-reports", *done, "Waiting for the ledger lock..."]
