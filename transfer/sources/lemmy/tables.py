"""What is read of a dump. Version 1.0 has merged many tables, so those of 0.19 are merged in the same way."""

from ..postgres import Columns, Dump

MADE, CHANGED = "published=published_at", "updated=updated_at"
ACTOR = "ap_id=actor_id public_key private_key inbox_url shared_inbox_url"
# Of 0.19: what each is in 1.0, and whether a row undoes that.
LOGS = {
    "mod_remove_post": ("ModRemovePost", "NOT removed"),
    "mod_lock_post": ("ModLockPost", "NOT locked"),
    "mod_feature_post": ("ModFeaturePostCommunity", "NOT featured"),
    "mod_remove_comment": ("ModRemoveComment", "NOT removed"),
    "mod_remove_community": ("AdminRemoveCommunity", "NOT removed"),
    "mod_ban": ("AdminBan", "NOT banned"),
    "mod_ban_from_community": ("ModBanFromCommunity", "NOT banned"),
    "mod_add": ("AdminAdd", "removed"),
    "mod_add_community": ("ModAddToCommunity", "removed"),
}
TABLES = {
    "local_site": Columns(
        "site_id",
        "registration_mode",
        "private_instance require_email_verification=email_verification_required",
        needed="private_instance",
    ),
    "site": Columns("id instance_id", "ap_id=actor_id"),
    "language": Columns("id", "code", indexes="id"),
    "person": Columns(
        "id post_score comment_score",
        f"name bio avatar {ACTOR}",
        "local deleted banned bot_account",
        f"{MADE} ban_expires",
        "id",
        "id name local deleted",
    ),
    "local_user": Columns(
        "id person_id",
        "password_encrypted email totp_2fa_secret",
        "admin email_verified accepted_application totp_2fa_enabled",
        indexes="person_id",
        needed="person_id totp_2fa_enabled",
    ),
    "local_user_keyword_block": Columns("local_user_id", "keyword"),
    "community": Columns(
        "id",
        f"name title description=sidebar summary visibility {ACTOR}",
        "local removed local_removed deleted hidden nsfw posting_restricted_to_mods",
        needed="id name local removed deleted",
    ),
    "post": Columns(
        "id creator_id community_id language_id score",
        "name url body alt_text ap_id",
        "removed deleted locked nsfw featured_community featured_local",
        f"{MADE} {CHANGED} scheduled=scheduled_publish_time_at",
        "id community_id",
        "id community_id removed deleted",
    ),
    "comment": Columns(
        "id creator_id post_id score",
        "content path ap_id",
        "removed deleted distinguished",
        f"{MADE} {CHANGED}",
        "id post_id",
        "id post_id path removed deleted",
    ),
    "private_message": Columns(
        "id creator_id recipient_id", "content", "deleted removed deleted_by_recipient", MADE
    ),
    "community_tag": Columns("id", "name", "deleted"),
    "post_community_tag": Columns("post_id community_tag_id", indexes="post_id"),
    "post_actions": Columns(
        "post_id person_id",
        flags="vote_is_upvote",
        times="voted_at saved_at hidden_at",
        indexes="post_id person_id",
    ),
    "comment_actions": Columns(
        "comment_id person_id",
        flags="vote_is_upvote",
        times="voted_at saved_at",
        indexes="comment_id person_id",
    ),
    "community_actions": Columns(
        "community_id person_id",
        "follow_state",
        times="blocked_at became_moderator_at received_ban_at ban_expires_at",
        indexes="community_id person_id",
    ),
    "person_actions": Columns(
        "person_id target_id",
        flags="follow_pending",
        times="followed_at blocked_at",
        indexes="person_id target_id",
    ),
    "instance_actions": Columns(
        "person_id instance_id", times="received_ban_at ban_expires_at", indexes="person_id"
    ),
    "modlog": Columns(
        "id target_person_id target_community_id target_post_id target_comment_id",
        "kind reason",
        "is_revert",
        MADE,
        indexes="target_person_id",
    ),
    # Only in 0.19.
    "person_aggregates": Columns("person_id post_score comment_score", indexes="person_id"),
    "post_aggregates": Columns("post_id score", indexes="post_id"),
    "comment_aggregates": Columns("comment_id score", indexes="comment_id"),
    **dict.fromkeys(
        ("post_like", "post_saved", "post_hide"), Columns("post_id person_id score", times=MADE)
    ),
    **dict.fromkeys(
        ("comment_like", "comment_saved"), Columns("comment_id person_id score", times=MADE)
    ),
    **dict.fromkeys(
        ("community_follower", "community_moderator", "community_block", "community_person_ban"),
        Columns("community_id person_id", flags="pending", times=f"{MADE} expires"),
    ),
    "person_block": Columns("person_id target_id", times=MADE),
    "person_follower": Columns("person_id follower_id", flags="pending", times=MADE),
    **dict.fromkeys(
        LOGS,
        Columns(
            "id post_id comment_id community_id other_person_id",
            "reason",
            "removed locked featured banned",
            "when_",
        ),
    ),
    # pict-rs's, where it shares the database.
    "aliases": Columns(texts="alias hash", indexes="alias"),
    "hashes": Columns(texts="hash identifier", indexes="hash"),
}
AS_IN_1_0 = """
    INSERT INTO post_actions (post_id, person_id, vote_is_upvote, voted_at)
        SELECT post_id, person_id, score > 0, published FROM post_like WHERE score;
    INSERT INTO post_actions (post_id, person_id, saved_at) SELECT post_id, person_id, published FROM post_saved;
    INSERT INTO post_actions (post_id, person_id, hidden_at) SELECT post_id, person_id, published FROM post_hide;
    INSERT INTO comment_actions (comment_id, person_id, vote_is_upvote, voted_at)
        SELECT comment_id, person_id, score > 0, published FROM comment_like WHERE score;
    INSERT INTO comment_actions (comment_id, person_id, saved_at) SELECT comment_id, person_id, published FROM comment_saved;
    INSERT INTO community_actions (community_id, person_id, follow_state)
        SELECT community_id, person_id, 'Accepted' FROM community_follower WHERE NOT coalesce(pending, 0);
    INSERT INTO community_actions (community_id, person_id, became_moderator_at)
        SELECT community_id, person_id, published FROM community_moderator;
    INSERT INTO community_actions (community_id, person_id, blocked_at) SELECT community_id, person_id, published
        FROM community_block;
    INSERT INTO community_actions (community_id, person_id, received_ban_at, ban_expires_at)
        SELECT community_id, person_id, published, expires FROM community_person_ban;
    INSERT INTO person_actions (person_id, target_id, blocked_at) SELECT person_id, target_id, published FROM person_block;
    INSERT INTO person_actions (person_id, target_id, followed_at, follow_pending)
        SELECT follower_id, person_id, published, pending FROM person_follower;
    INSERT INTO instance_actions SELECT id, (SELECT instance_id FROM site JOIN local_site ON id = site_id), 1, ban_expires
        FROM person WHERE banned;
    UPDATE person SET (post_score, comment_score) = (SELECT post_score, comment_score FROM person_aggregates
        WHERE person_id = id)
        WHERE post_score IS NULL;
    UPDATE post SET score = (SELECT score FROM post_aggregates WHERE post_id = id) WHERE score IS NULL;
    UPDATE comment SET score = (SELECT score FROM comment_aggregates WHERE comment_id = id) WHERE score IS NULL;
"""


def merge_versions(dump: Dump) -> None:
    dump.database.executescript(AS_IN_1_0)
    for table, (kind, is_revert) in LOGS.items():
        dump.database.execute(
            f"""INSERT INTO modlog (id, kind, is_revert, target_person_id, target_community_id, target_post_id,
                target_comment_id, reason, published)
            SELECT id, ?, {is_revert}, other_person_id, community_id, post_id, comment_id, reason, when_ FROM {table}""",
            [kind],
        )
