from django.urls import path

from .content import api as content_api
from .content import views as content_views
from .desk import views as desk_views
from .domains import api as domain_api
from .domains import views as domain_views
from .images import api as image_api
from .images import views as image_views
from .log import api as log_api
from .log import views as log_views
from .polls import api as poll_api
from .polls import views as poll_views
from .reports import api as report_api
from .reports import views as report_views
from .review import api as review_api
from .review import views as review_views
from .sanctions import api as sanction_api
from .sanctions import views as sanction_views
from .site import api as site_api
from .site import views as site_views
from .stats import api as stats_api
from .stats import views as stats_views

pages = [
    path("moderation", desk_views.desk),
    path("moderation/news/<id:news_id>/vote", review_views.vote),
    path("moderation/news/<id:news_id>/urgent", review_views.set_urgent),
    path("moderation/news/<id:news_id>/decide", review_views.decide),
    path("moderation/polls/<id:poll_id>", poll_views.decide),
    path("moderation/<content:kind>s/<id:item_id>", content_views.item),
    path("moderation/reports", report_views.cases),
    path("moderation/reports/<kind:kind>/<id:item_id>", report_views.resolve),
    path("moderation/users", sanction_views.people),
    path("moderation/users/<str:name>", sanction_views.dossier),
    path("moderation/domains", domain_views.domains),
    path("moderation/images", image_views.images),
    path("moderation/site", site_views.general),
    path("moderation/site/look", site_views.look),
    path("moderation/site/banners", site_views.banners),
    path("moderation/site/languages", site_views.languages),
    path("report/<kind:kind>/<id:item_id>", report_views.report),
    path("modlog", log_views.log),
    path("stats", stats_views.stats),
    path("about", site_views.about),
    path("logo/<str:name>", site_views.logo),
    path("site.css", site_views.stylesheet),
]

endpoints = [
    path("moderation/news/", review_api.Candidates.as_view()),
    path("moderation/news/<id:news_id>/vote/", review_api.ReviewVote.as_view()),
    path("moderation/news/<id:news_id>/urgent/", review_api.Urgency.as_view()),
    path("moderation/news/<id:news_id>/accept/", review_api.AcceptArticle.as_view()),
    path("moderation/news/<id:news_id>/refuse/", review_api.RefuseArticle.as_view()),
    path("moderation/news/<id:news_id>/rewrite/", review_api.SendArticleBack.as_view()),
    path("moderation/polls/<id:poll_id>/accept/", poll_api.AcceptPoll.as_view()),
    path("moderation/polls/<id:poll_id>/refuse/", poll_api.RefusePoll.as_view()),
    path("moderation/posts/<id:item_id>/", content_api.ModeratedPost.as_view()),
    path("moderation/posts/<id:post_id>/lock/", content_api.ThreadLock.as_view()),
    path("moderation/posts/<id:post_id>/headline/", content_api.Headline.as_view()),
    path("moderation/<content:kind>s/<id:item_id>/", content_api.ModeratedItem.as_view()),
    path("moderation/<content:kind>s/<id:item_id>/remove/", content_api.Removal.as_view()),
    path("moderation/<content:kind>s/<id:item_id>/restore/", content_api.Restoration.as_view()),
    path("moderation/reports/", report_api.Cases.as_view()),
    path("moderation/reports/<kind:kind>/<id:item_id>/", report_api.CaseResolution.as_view()),
    path("moderation/users/", sanction_api.SanctionedUsers.as_view()),
    path("moderation/users/<str:name>/", sanction_api.UserDossier.as_view()),
    path("moderation/users/<str:name>/history/", sanction_api.UserHistory.as_view()),
    path("moderation/users/<str:name>/notes/", sanction_api.UserNotes.as_view()),
    path("moderation/users/<str:name>/block/", sanction_api.Block.as_view()),
    path("moderation/users/<str:name>/plonk/", sanction_api.Plonk.as_view()),
    path("moderation/users/<str:name>/ban/", sanction_api.Ban.as_view()),
    path("moderation/users/<str:name>/clear-profile/", sanction_api.ProfileClearing.as_view()),
    path("moderation/users/<str:name>/purge/", sanction_api.Purge.as_view()),
    path("moderation/domains/", domain_api.BannedDomains.as_view()),
    path("moderation/domains/<str:domain>/", domain_api.DomainBan.as_view()),
    path("moderation/images/", image_api.Images.as_view()),
    path("moderation/images/block/", image_api.BlockImage.as_view()),
    path("moderation/images/unblock/", image_api.UnblockImage.as_view()),
    path("moderation/log/", log_api.Log.as_view()),
    path("reports/", report_api.Reports.as_view()),
    path("stats/", stats_api.Stats.as_view()),
    path("site/", site_api.SiteDetail.as_view()),
    path("site/logo/", site_api.Logo.as_view()),
    path("site/banners/", site_api.Banners.as_view()),
    path("site/banners/<id:banner_id>/", site_api.BannerDetail.as_view()),
]
