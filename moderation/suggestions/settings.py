from yolonews.core.environment import option

SUGGESTIONS_TO_APPLY = option(
    "SUGGESTIONS_TO_APPLY",
    3,
    "Members who must suggest the same title or tags for that to be applied.",
)
