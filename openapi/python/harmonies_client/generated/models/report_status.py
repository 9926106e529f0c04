from typing import Literal, cast

ReportStatus = Literal["closed", "open"]


def check_report_status(value: object) -> ReportStatus:
    return cast(ReportStatus, value)
