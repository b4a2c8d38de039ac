from yolonews.core.environment import option

REPORT_RATE = option("REPORT_RATE", "30/hour", "Reports by one member.")
REPORTS_TO_HIDE = option(
    "REPORTS_TO_HIDE",
    4,
    "Established members whose reports hide an item until staff look. 0 is never.",
)
DISMISSALS_ALLOWED = option(
    "DISMISSALS_ALLOWED",
    3,
    "After this many dismissed reports in a row, a member's no longer count for that.",
)
