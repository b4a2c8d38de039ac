from yolonews.core.environment import option

TWO_FACTOR_RATE = option("TWO_FACTOR_RATE", "10/hour", "Wrong two-factor codes for one account.")
