from yolonews.core.environment import option

MAX_FOLLOWING = option("MAX_FOLLOWING", 5000, "People one user can follow.")
