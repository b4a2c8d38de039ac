from yolonews.core.clock import DAY
from yolonews.core.environment import option

DRAFT_KARMA = option("DRAFT_KARMA", 5, "Karma needed to edit a draft without an invitation.")
LINK_LOCK = option("LINK_LOCK", 300, "Seconds a lock on a link lasts.")
PARAGRAPH_LOCK = option("PARAGRAPH_LOCK", 1200, "Seconds a lock on a paragraph lasts.")
REORGANIZE_LOCK = option("REORGANIZE_LOCK", 1800, "Seconds a lock on a whole article lasts.")
CLAIM_LIFETIME = option(
    "CLAIM_LIFETIME", 30 * DAY, "Seconds for which a lapsed lock still guards against overwriting."
)
MAX_ARTICLE_LINKS = option("MAX_ARTICLE_LINKS", 100, "Links of an article.")
MAX_INVITED = option("MAX_INVITED", 100, "People invited to one draft.")
CONTENTS_LENGTH = option(
    "CONTENTS_LENGTH",
    1500,
    "Characters from which an article with headings gets a table of contents.",
)
