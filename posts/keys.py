from yolonews.core.store.keyspace import Key

last_item_id = Key(
    "items.last_id", "string", "The last id given to a post, comment or poll answer."
)
post = Key(
    "post:<id>",
    "hash",
    "`id`, `kind`, `firstKind`, `title`, `slug`, `url`, `canonical`, `domain`, `text`, `mentions`, `tags`, `language`, "
    "`userId`, `author`, `bot`, `commentCount`; `createdTime`, `modifiedTime`, `publishedTime`, `stateTime`, "
    "`editedTime`, `commentedTime`. "
    "Who sees it: `state`, `deleted` (by its author), `removed` (by staff), `threadRemoved`, `publishAt`, "
    "`section` (its id), and `reach` (how it is listed: `aside` from the front page, or `restricted` to its section). "
    "Votes: `score`, `rank`, `upvotes`, `downvotes`, and `baseScore`, which has what is `inherited` from duplicates "
    "and offsets what is `uncounted`. "
    "Moderation: `heldFor` (the last cause), `approved`, `removalReason`, `removalEntry` (in the log), `locked`, "
    "`removedBy` and `lockedBy` (in a section: whether `staff`, the `section`, or its `origin` on another server "
    "last decided that), `removedThere` (the moderators on another server whose removal stands there), "
    "`slowSeconds`, `pinned`, `pinLabel`, `corrected` (the fields that staff set), `corrections` (JSON). "
    "Merging: `mergedInto`; or `merged` (ids), `mergedLinks` and `mergedComments`. "
    "Of an article: `writers` and `credited` (ids), `creditedNames`, `byline` (ids to add, or with a minus to leave out), "
    "`modifiedBy` (who alone has changed it since the time `modifiedFrom`), `reason` (of a refusal), "
    "`removedWith` (the diary that it was made from). `erased` (by an admin). "
    "If imported: `shortId`, `byAuthor`. From another server: `federatedId`, `federatedUrl`, `federatedTime` (of its "
    "last edit there), and `activityId` (which brought it, for passing it on), `bytes` (counted against its host), "
    "`wasHeld` (when its author deleted it), `pinnedBy`. `sentTo` (the group, or the mirrored community, that has it). "
    "`sealedParts` (how many there have been). For caches: `version`, `threadVersion`.",
)
post_by_url = Key(
    "url:<canonical URL>",
    "string",
    "Id of the listed or held post that has this link.",
    expires="DUPLICATE_WINDOW",
    derived=True,
)
submitted_recently = Key(
    "user:<id>:submitted_recently",
    "string",
    "While present, the user can't submit.",
    expires="SUBMIT_INTERVAL",
)
latest = Key(
    "posts.latest", "sorted set", "Public listed posts by time of publication.", derived=True
)
scheduled = Key("posts.scheduled", "sorted set", "Scheduled posts, by their time.", derived=True)
top = Key("posts.top", "sorted set", "The newest `TOP_SIZE` listed posts, by rank.", derived=True)
rank_instant = Key(
    "posts.top.instant", "string", "The time for which every rank is computed.", derived=True
)
next_top = Key(
    "posts.top.next", "sorted set", "The next `posts.top`, while it is being made.", derived=True
)
reranking = Key(
    "posts.top.progress",
    "hash",
    "That ranking's `instant`, and the `cursor` it has reached.",
    derived=True,
)
user_posts = Key(
    "user:<id>:posts",
    "sorted set",
    "The user's public posts by time, merged ones too.",
    derived=True,
)
tag_posts = Key(
    "posts.tag:<tag>", "sorted set", "Listed posts with this tag, by time.", derived=True
)
domain_posts = Key(
    "posts.domain:<host>",
    "sorted set",
    "Public posts that link to this host, by time, merged ones too.",
    derived=True,
)
link_posts = Key(
    "posts.link:<canonical URL>",
    "sorted set",
    "Listed posts with this link, by time.",
    derived=True,
)
user_unlisted = Key(
    "user:<id>:unlisted",
    "sorted set",
    "The user's posts and comments that are not public.",
    derived=True,
)
changed_items = Key("items.changed", "sorted set", "The 100 posts and comments that changed last.")
removed_link = Key(
    "url.removed:<canonical URL>",
    "string",
    "Id of the post with this link that staff removed. While present, it can't be submitted.",
    expires="REMOVED_LINK_WINDOW",
)
tag_counts = Key("posts.tags", "sorted set", "Tags by their number of listed posts.", derived=True)
kind_posts = Key(
    "posts.kind:<kind>",
    "sorted set",
    "Listed `news`, `poll`s, or those marked `ask` or `show`, by time.",
    derived=True,
)
queue = Key(
    "posts.queue:<kind>:<state>",
    "sorted set",
    "Drafts and candidates, by the time they became so.",
    derived=True,
)
short_ids = Key(
    "short_ids:<kind>", "hash", "By the `shortId` of an imported `post`, or `comment`, its id."
)
