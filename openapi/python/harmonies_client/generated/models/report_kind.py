from typing import Literal, cast

ReportKind = Literal["cheating", "name", "other", "stalling"]


def check_report_kind(value: object) -> ReportKind:
    return cast(ReportKind, value)
