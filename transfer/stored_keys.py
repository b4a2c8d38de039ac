"""Which keys an export holds as they are. A new feature's keys do, unless they are listed here."""

from yolonews.core.store.keyspace import Declaration

# An import makes these from the other records.
FROM_RECORDS = """
    last_user_id user user_id_by_name usernames role_holders invitees email_owners
    former_names former_feed_tokens following followers mutes followed_tags
    last_item_id post post_by_url latest top rank_instant user_posts tag_posts domain_posts link_posts
    user_unlisted tag_counts kind_posts queue credited active best short_ids saved_posts
    comment replies post_comments user_comments latest_comments comment_hours sealed_comments sealed_texts
    saved_comments saved_by_post
    poll_answers answer answer_voters tag_details tag_weights uploads
    ledger post_upvotes post_downvotes open_vote upvoted downvoted
    comment_votes_for comment_votes_against voted_comments
    last_private_id conversation conversation_messages private_message user_conversations
    left_conversations staff_conversations audit_log user_history banned_domains
    last_section_id section section_names section_rules section_members section_moderators followed_sections
    section_posts section_latest section_active section_best restricted_links scheduled
    pending_counts daily_counts yearly_comments monthly_comments weekday_comments first_year
"""
# Caches, and work that is under way on the old host.
TEMPORARY = """
    schema_version site_version posts_version top_version users_version sections_version timeline timeline_size
    unsettled next_top reranking search_changes events failed_events outside_tasks
    loose_threads replaced_texts memory_history job_runs job_counts idempotency push_log mail_error mail_turn setup_link
    letters dispatched_letter lane due_lanes parked parked_due waiting_bytes awaited seen_activities last_activity_number
    closed_actor findings unflushed stream_copy
    export_wanted refused_mail settings_used untrusted_proxy image_failure image_updated image_requested
"""
NOT_STORED = frozenset((FROM_RECORDS + TEMPORARY).split())


def is_exported(declaration: Declaration) -> bool:
    return declaration.name not in NOT_STORED
