from yolonews.core.environment import option

REPORT_RATE = option("REPORT_RATE", "30/hour", "Reports by one member.")
